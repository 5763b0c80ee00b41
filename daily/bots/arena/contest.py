"""Two sides play the same cards twice, changing seats, so that the luck of the deal mostly cancels."""

import hashlib
import math
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from daily.bots.arena.blunders import KINDS, blunder_chances
from daily.bots.arena.players import BotFailure, Player
from daily.spades import Card, Deal, Hand, Match, Seat, is_nil, shuffled_hands

MAX_DEALS_IN_A_MATCH = 500

Figures = dict[str, float | None]


@dataclass
class Team:
    """Two partners, and the tally of what they have done."""

    players: tuple[Player, Player]
    tally: Counter[str] = field(default_factory=Counter)
    seconds: float = 0

    def figures(self) -> Figures:
        tally = self.tally
        return {
            "bid_per_deal": _ratio(tally["bid"], tally["deals"]),
            "sets_per_deal": _ratio(tally["sets"], tally["deals"]),
            "bags_per_deal": _ratio(tally["bags"], tally["deals"]),
            "nils_per_deal": _ratio(tally["nils"], tally["deals"]),
            "nils_made": _ratio(tally["nils_made"], tally["nils"]),
            "ms_per_unforced_move": _ratio(1000 * self.seconds, tally["unforced"]),
            **{kind: _ratio(tally[kind], tally[f"{kind} chances"]) for kind in KINDS},
        }


def _ratio(part: float, whole: int) -> float | None:
    return round(part / whole, 3) if whole else None


def seeded_hands(*seed: int) -> tuple[Hand, ...]:
    """The same cards for the same numbers, on every machine."""
    return shuffled_hands(lambda limit: int.from_bytes(hashlib.sha256(f"{seed} {limit}".encode()).digest()) % limit)


def play_deal(deal: Deal, teams: Sequence[Team]) -> Deal:
    """Finish the deal; ``teams`` is by side."""
    while not deal.over:
        view = deal.view()
        team, unforced = teams[view.seat.side], len(view.legal) > 1
        started = time.perf_counter()
        move = team.players[view.seat // 2](view)
        if unforced:
            team.seconds += time.perf_counter() - started
            team.tally["unforced"] += 1
            for kind, blundered in blunder_chances(view, move) if isinstance(move, Card) else ():
                team.tally.update({kind: blundered, f"{kind} chances": 1})
        deal = deal.after(move)
    for side, team in enumerate(teams):
        score = deal.score(side)
        nils = [deal.taken[seat] == 0 for seat in (side, side + 2) if is_nil(deal.bids[seat])]
        team.tally.update(deals=1, bid=score.contract, sets=int(not score.made), bags=score.new_bags)
        team.tally.update(nils=len(nils), nils_made=sum(nils))
    return deal


def pair_of_deals(first: Team, second: Team, seed: int, number: int) -> float:
    """The first team's mean margin."""
    deal = Deal.start(seeded_hands(seed, number), dealer=number % 4)
    return (play_deal(deal, (first, second)).margin(0) + play_deal(deal, (second, first)).margin(1)) / 2


def pair_of_matches(first: Team, second: Team, seed: int, number: int, match: Match) -> float:
    """The share of the two that the first team wins; ``match`` holds the options."""
    match = Match(target=match.target, blind_nil=match.blind_nil, first_dealer=Seat(number % 4))
    wins = _winner(match, (first, second), seed, number) == 0, _winner(match, (second, first), seed, number) == 1
    return sum(wins) / 2


def _winner(match: Match, teams: Sequence[Team], seed: int, number: int) -> int:
    for deal_number in range(MAX_DEALS_IN_A_MATCH):
        match = match.dealt(seeded_hands(seed, number, deal_number))
        match = match.after(*play_deal(match.deals[-1], teams).moves)
        if (winner := match.winner) is not None:
            return winner
    raise BotFailure(f"neither side had won a match after {MAX_DEALS_IN_A_MATCH} deals")


def mean_and_interval(results: Sequence[float]) -> tuple[float, float | None]:
    """The mean, and half the width of its 95% confidence interval, which one result cannot give."""
    if len(results) < 2:
        return results[0], None
    # Student's t, by its expansion about the normal: within 3% from five pairs up.
    freedom = len(results) - 1
    t_value = 1.96 + 2.37 / freedom + 2.82 / freedom**2 + 2.56 / freedom**3
    return statistics.fmean(results), t_value * statistics.stdev(results) / math.sqrt(len(results))
