"""``daily moderate``: find a player on a date's leaderboard, then hide their name or strike their result."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path

import click

from daily.cli._options import data_dir_option
from daily.deals import calendar
from daily.features.accounts.service.merging import before_change, between_backups
from daily.features.contests.service.results import shown_in_event
from daily.features.players.service import players
from daily.features.players.service.players import Player
from daily.features.standings.service import standings
from daily.ops.opening import open_existing_site
from daily.site import Site

_MOST_LISTED = 50


@click.group()
def command() -> None:
    """Hide a name or strike a result.

    PLAYER is a name as the date's leaderboard or its week's event shows it in English, a tag,
    or a handle that `find` printed.
    """


def _on_a_board(function: Callable[..., None]) -> Callable[..., None]:
    dated = click.option("--date", "on", type=click.DateTime(["%Y-%m-%d"]), help="The leaderboard.  [default: today]")
    return dated(data_dir_option(function))


@command.command()
@click.argument("text")
@_on_a_board
def find(text: str, on: datetime | None, data_dir: Path) -> None:
    """List the players whose name or tag contains TEXT."""
    with _board(data_dir, on) as (site, day):
        wanted = _plain(text)
        found = [one for one in _everyone(site, day) if wanted in _plain(f"{_name(one)} #{one.tag}")]
        if not found:
            raise click.ClickException(f"Nobody on the leaderboard of {day} matches {text!r}.")
        click.echo(_listed(site, day, found))


@command.command("hide-name")
@click.argument("player")
@click.option("--undo", is_flag=True, help="Show the chosen name again.")
@_on_a_board
def hide_name(player: str, undo: bool, on: datetime | None, data_dir: Path) -> None:
    """Show PLAYER under a generated name everywhere, and refuse them a new one."""
    with _board(data_dir, on) as (site, day):
        found = _the_one(site, day, player)
        players.hide_name(site, found.id, hidden=not undo)
        click.echo(f"{found.handle} is now shown as {_name(players.player_of(site, found.id))}.")


@command.command()
@click.argument("player")
@_on_a_board
def strike(player: str, on: datetime | None, data_dir: Path) -> None:
    """Turn PLAYER's ranked game of the date into practice. This cannot be undone."""
    with _board(data_dir, on) as (site, day), between_backups(site):
        found = _the_one(site, day, player)
        before_change(site, found.id)
        if not standings.strike(site, day, found.id):
            raise click.ClickException(f"{_name(found)} has no game that counts on {day}.")
        click.echo(f"Struck the result of {_name(found)} on {day}.")


@contextmanager
def _board(data_dir: Path, on: datetime | None) -> Iterator[tuple[Site, date]]:
    with open_existing_site(data_dir) as site:
        yield site, on.date() if on else calendar.today(site.now(), site.settings.timezone)


def _everyone(site: Site, on: date) -> Iterator[Player]:
    in_event = {player.id: player for player in shown_in_event(site, on)}
    yield from in_event.values()
    yield from (player for player in standings.everyone_on(site, on) if player.id not in in_event)


def _the_one(site: Site, on: date, typed: str) -> Player:
    found = []
    for player in _everyone(site, on):
        # A handle wins, so that nobody can shelter behind someone else's by taking it as a name.
        if player.handle == typed:
            return player
        if _composed(typed) in (_composed(_name(player)), player.tag, f"#{player.tag}"):
            found.append(player)
    if not found:
        raise click.ClickException(f"{typed!r} is not on the leaderboard of {on}; try `daily moderate find` or --date.")
    if len(found) > 1:
        raise click.ClickException(f"{len(found)} players match; give one's handle.\n{_listed(site, on, found)}")
    return found[0]


def _listed(site: Site, on: date, found: list[Player]) -> str:
    rows = [f"{'Handle':16}  Tag    Score  Name"]
    for player in found[:_MOST_LISTED]:
        score = standings.ranked_score(site, on, player.id)
        rows.append(f"{player.handle}  #{player.tag}  {score!s:>5}  {_name(player)}")
    if len(found) > _MOST_LISTED:
        rows.append(f"and {len(found) - _MOST_LISTED} more")
    return "\n".join(rows)


def _name(player: Player) -> str:
    return player.chosen_name or " ".join(player.generated_name)


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _plain(text: str) -> str:
    """Without case or accents, and with Turkish's four i's as one."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ı", "i"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
