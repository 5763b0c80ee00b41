"""``daily verify``: recheck a downloaded game."""

from typing import BinaryIO

import click

from daily.puzzle import calendar, game_file
from daily.puzzle.game_file import Flaw
from daily.puzzle.verifying import verify


def _digits(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    digits = game_file.SALT_DIGITS if option.name == "salt" else game_file.COMMITMENT_DIGITS
    try:
        return None if value is None else game_file.hexadecimal("it", value, digits)
    except Flaw as flaw:
        raise click.BadParameter(str(flaw)) from None


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--seal", callback=_digits, metavar="HASH", help="The day's seal as you noted it before playing.")
@click.option("--salt", callback=_digits, metavar="SALT", help="The day's salt, for a file saved before it was out.")
def command(file: BinaryIO, seal: str | None, salt: str | None) -> None:
    """Check a downloaded game against the rules, the bots and its day's seal.

    Works offline. Names the first thing wrong and exits with 1, or exits with 0.
    """
    try:
        game = game_file.read(file.read(game_file.MAX_BYTES + 1))
        sealed = verify(game, salt=salt, seal=seal)
    except (Flaw, OSError) as flaw:
        raise click.ClickException(f"Not verified: {flaw}.") from None
    day = game.day
    click.echo(f"Daily Spades #{day.number}, {day.date}")
    click.echo("Rules  ok: every bid and card is legal")
    click.echo(f"Bots   ok: every move of West, North and East is that of daily bot version {day.bot_version}")
    click.echo(f"Score  ok: {game.score:+} ({game.points[0]} against {game.points[1]})")
    if sealed:
        click.echo(f"Seal   ok: the deal and its salt hash to {game.commitment}")
    else:
        click.echo(
            f"Seal   NOT CHECKED: the file has no salt, which is published at"
            f" {calendar.closes_at(day.date):%H:%M UTC on %Y-%m-%d}. Then download the game again, or pass --salt."
        )
