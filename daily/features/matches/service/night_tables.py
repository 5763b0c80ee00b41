"""A match as one of a game night's tables: what it tells the room, and who may look at it."""

from collections import Counter

from daily.features.matches.values.match_record import MatchRecord
from daily.features.nights.service.records import open_night
from daily.features.nights.values import Report, Result
from daily.refusals import N_, NotAllowed
from daily.site import Site
from daily.spades import Seat
from daily.table.codec import pack_moves


def report_of(record: MatchRecord) -> Report:
    away = tuple(player for seat, player in record.people.items() if seat in record.away)
    return Report(record.revision, record.players, away, results_of(record), record.over or not record.people)


def results_of(record: MatchRecord) -> tuple[Result, ...]:
    """A deal counts for whoever held the seat for most of it. A stand-in's moves count for the absent person."""

    def holders(number: int) -> tuple[str | None, ...]:
        moves = record.movers(number)
        return tuple(Counter(by.player for at, by in moves if at is seat).most_common(1)[0][0] for seat in Seat)

    finished = enumerate(record.match.finished_deals, 1)
    return tuple(Result(deal.margin(), pack_moves(deal.moves), holders(number)) for number, deal in finished)


def check_may_look(site: Site, record: MatchRecord, player: str) -> None:
    if record.night and player not in record.players:
        night = open_night(site, record.night)
        if not ((place := night.place_of(record.id)) and night.rounds[place[0]].shows(player)):
            raise NotAllowed(N_("Every table has the same cards, so you can watch only once you have played them."))
