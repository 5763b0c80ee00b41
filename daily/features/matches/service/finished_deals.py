"""Adding a match's finished deals to its players' progress."""

from daily.bots import DAILY_VERSION
from daily.features.matches.store.matches import MATCHES
from daily.features.matches.values.match_record import MatchRecord
from daily.features.matches.values.seat_history import Role
from daily.features.puzzles.service import counting
from daily.jobs import Lane, job
from daily.site import Site
from daily.spades import Seat


@job("count-deal", Lane.LATER)
def count_deal(site: Site, match_id: str, number: int) -> None:
    if record := MATCHES.load(site, match_id):
        for seat, player in _sole_players(record, number):
            deal, settled = record.match.deals[number - 1], record.with_friends
            counting.count_deal(site, player, match_id, number, deal, seat, DAILY_VERSION, settled=settled)
            settle_progress(site, player)


def settle_progress(site: Site, player: str) -> None:
    """Drop the deals of the player's matches that have had a take-back, and keep those of any that no longer can."""
    for match_id in counting.unsettled_matches(site, player):
        record = MATCHES.load(site, match_id)
        if record is None or record.take_backs or record.over:
            counting.settle_match(site, player, match_id, keep=not (record and record.take_backs))


def ask_for_owed(site: Site, record: MatchRecord) -> None:
    if record.take_backs:
        settle_progress(site, *record.people.values())
    for number in range(1, len(record.match.finished_deals) + 1):
        if any(counting.deal_is_owed(site, who, record.id, number) for _, who in _sole_players(record, number)):
            count_deal.ask(site, record.id, number, rank=counting.BACKLOG_RANK)


def _sole_players(record: MatchRecord, number: int) -> list[tuple[Seat, str]]:
    """The people who made all their seat's moves in that deal, unless a take-back has left the match out."""
    if record.take_backs:
        return []
    made = set(record.movers(number))
    return [
        (seat, player)
        for seat, (role, player) in made
        if role is Role.PERSON and player and sum(at is seat for at, _ in made) == 1
    ]
