"""A player's matches and their outcomes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from daily.features.matches.service.history import deal_to_json, under_way
from daily.features.matches.service.line import out_of_line
from daily.features.matches.service.records import change
from daily.features.matches.service.seating import unseated
from daily.features.matches.store import outcomes
from daily.features.matches.store.matches import MATCHES
from daily.features.matches.values.match_record import MatchRecord, without
from daily.features.matches.values.seat_history import Event, Mover, Role, seats_held
from daily.features.players.service.players import Player
from daily.refusals import NotFound
from daily.site import Site
from daily.spades import Seat, codes, rules_to_json
from daily.storage.together import each


def export(site: Site, player: str) -> dict[str, Any]:
    """What is kept of the player's matches, less the cards of deals in progress and who else was there."""
    under_way(site, player)  # This counts any outcome that a crash left owed.
    kept = [
        {
            "table": record.id,
            "seat": int(seats[0]),
            "with_friends": record.with_friends,
            "level": record.level.value,
            "target": record.match.target,
            "length": record.match.length,
            "rules": rules_to_json(record.match.rules),
            "blind_nil": record.match.blind_nil,
            "take_backs": record.take_backs,
            "winner": record.match.winner,
            "deals": [
                deal_to_json(deal) | _credits(record, number, player)
                for number, deal in enumerate(record.match.finished_deals, 1)
            ],
        }
        for record in MATCHES.load_all(site, MATCHES.listed(site, player))
        if (seats := [seat for seat in Seat if record.players[seat] == player] or seats_held(record.history, player))
    ]
    ended = [
        {"table": match_id.partition("+")[0], "against": outcome.against, "won": outcome.won, "drawn": outcome.drawn}
        for match_id, outcome in outcomes.load(site, player).items()
    ]
    return {"tables": {"tables": kept, "outcomes": ended}}


def forget(site: Site, player: str) -> None:
    """Take the player out of each match and its history, and remove their outcomes. The others play on with a bot."""
    _at_each_table(site, player, lambda record: _renamed(unseated(site, record, player, Event.LEFT), player, None))
    MATCHES.forget_list(site, player)
    outcomes.forget(site, player)


def merge(site: Site, kept: str, gone: str) -> None:
    _at_each_table(site, gone, partial(_handed_over, site, kept, gone))
    own, theirs = each(site, partial(outcomes.load, site), (kept, gone))

    def add(match_id: str) -> None:
        # Two records that played against each other keep both the win and the loss.
        same = own.get(match_id, outcome := theirs[match_id]) == outcome
        outcomes.add(site, kept, match_id if same else f"{match_id}+{Player(gone).handle}", outcome)

    each(site, add, theirs)


def _at_each_table(site: Site, player: str, edit: Callable[[MatchRecord], MatchRecord]) -> None:
    def if_there(match_id: str) -> None:
        with suppress(NotFound):
            change(site, match_id, edit)

    each(site, if_there, MATCHES.listed(site, player))


def _handed_over(site: Site, kept: str, gone: str, record: MatchRecord) -> MatchRecord:
    """One player takes the other's place throughout, and ends up with at most one seat or one place in line."""
    if kept in record.players:
        record = unseated(site, record, gone, Event.LEFT)
    if kept in record.kept_for:
        record = replace(record, kept_for=without(record.kept_for, gone))
    record = _renamed(record, gone, kept)
    if kept in record.players:
        return out_of_line(record, kept)
    line = (one for one in dict.fromkeys(record.line) if one != kept or kept not in record.kept_for)
    return replace(record, line=tuple(line))


def _renamed(record: MatchRecord, old: str, new: str | None) -> MatchRecord:
    """With no new id, the player's moves are still shown as made by a person."""

    def name(player: str | None) -> str | None:
        return new if player == old else player

    return replace(
        record,
        players=tuple(map(name, record.players)),
        kept_for=tuple(map(name, record.kept_for)),
        line=tuple(filter(None, map(name, record.line))),
        calls=tuple(call._replace(player=caller) for call in record.calls if (caller := name(call.player))),
        host=name(record.host),
        history=tuple(s._replace(mover=Mover(s.mover.role, name(s.mover.player))) for s in record.history),
        news=tuple(news._replace(player=name(news.player)) for news in record.news),
    )


def _credits(record: MatchRecord, number: int, player: str) -> dict[str, list[str]]:
    """Who made each of a deal's ``bids``, by seat, and each of its ``plays``; and what the player discarded."""
    own = {Mover(Role.PERSON, player): "you", Mover(Role.STAND_IN, player): "your stand-in"}
    deal, movers = record.match.deals[number - 1], record.movers(number)
    made = [(seat, own.get(mover, mover.role.value)) for seat, mover in movers]
    bidders = dict(made[: -len(deal.plays) - len(deal.passes)])
    drew = next((seat for seat, mover in movers[: len(deal.draws)] if mover in own), None)
    return {
        "bids_by": [bidders[seat] for seat in deal.seating.seats],
        "plays_by": [who for _seat, who in made[-len(deal.plays) :]],
        **({} if drew is None else {"discarded": codes(deal.view(drew).discarded)}),
    }
