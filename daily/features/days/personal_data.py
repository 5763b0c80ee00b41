"""A player's daily games. Practice games are in no list of the player's, so every date is asked."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import Any

from daily.deals import calendar
from daily.features.days.service.days import every_date, played_day, stored_days
from daily.features.days.service.stars import Rater, rater
from daily.features.days.store import games
from daily.features.days.values import Kind, Record
from daily.features.players.service.players import Player
from daily.site import Site
from daily.storage.together import each, together


def export(site: Site, player: str) -> dict[str, Any]:
    """A game holds only the moves that the player has seen."""
    dates = every_date(site)
    with together(site) as start:
        firsts, replays = start(games.load_firsts, site, dates, player), start(games.load_replays, site, dates, player)
        set_aside = start(games.load_aside, site, player)
    practice = [(on, replace(record, kind=Kind.PRACTICE)) for on, record in set_aside.value]
    played = [*firsts.value.items(), *replays.value.items(), *practice]
    stored_days(site, {on for on, _ in played})
    rate = rater(site, {on for on, record in played if record.finished})

    def written(records: Iterable[tuple[date, Record]]) -> list[dict[str, Any]]:
        return [_game_to_json(site, on, record, rate) for on, record in records]

    again, aside = written(replays.value.items()), written(practice)
    return {"games": written(firsts.value.items()), "replays": [*(one for one in again if one not in aside), *aside]}


def forget(site: Site, player: str) -> None:
    games.forget(site, every_date(site), player)


def merge(site: Site, kept: str, gone: str) -> None:
    """Move the replays. First games are moved by the standings feature, together with their rows."""

    replays = games.load_replays(site, every_date(site), gone)

    def move_replay(on: date) -> None:
        games.save_replay(site, on, kept, None, replays[on])
        if games.load_replay(site, on, kept) != replays[on]:
            games.set_aside(site, on, kept, f"{Player(gone).handle} replay", replays[on])

    each(site, move_replay, replays)


def _game_to_json(site: Site, on: date, record: Record, rate: Rater) -> dict[str, Any]:
    deal = played_day(site, on).deal.after(*record.moves)
    verdict = rate(on, deal.margin()) if deal.over else None
    too_late = not record.finished and site.has_closed(on)
    return {
        "date": on.isoformat(),
        "number": calendar.number(on),
        "kind": (Kind.PRACTICE if too_late else record.kind).name.lower(),
        "dealer": int(deal.dealer),
        "bids": list(deal.bids),
        "plays": [card.code for card in deal.plays],
        "take_backs": record.take_backs,
        "score": deal.margin() if deal.over else None,
        "stars": verdict and verdict.stars,
    }
