"""A reviewed deal in three sentences: what it was about, where it turned, and what to carry forward."""

from collections.abc import Mapping
from typing import NamedTuple

from daily.bots import Goal, Idea
from daily.bots.reasons.templates import N_
from daily.coach.decision import LEAST_COST, Decision, Mark
from daily.coach.review import Review
from daily.spades import NIL, Deal, Move, Seat, is_nil

MAXIMS = {
    Idea.DRAWING_TRUMPS: N_("Draw trumps when you hold winners that could be trumped."),
    Idea.SHORTENING: N_("Make an opponent trump your losers, and your own trumps grow stronger."),
    Idea.LONG_SUIT: N_("In a long suit, even small cards win once the others have run out."),
    Idea.VOID: N_("Empty a short suit, and you may play what you like when it is led."),
    Idea.FINESSE: N_("With a gap between two high cards, try the lower one first."),
    Idea.UNBLOCKING: N_("Get a high card out of the way when someone else should win that suit."),
    Idea.THROW_IN: N_("Late in a deal, give the lead to an opponent who must lead up to your high card."),
    Idea.EXIT_CARD: N_("When you want no more tricks, keep a low card to give up the lead with."),
    Idea.DANGEROUS_CARD: N_("When you want no tricks, throw a high card at the first safe moment."),
    Idea.THROUGH_NIL: N_("Against a Nil, your lowest cards are your best leads."),
    Idea.COUNTING: N_("Read the bids: they say who has the high cards, and how many tricks are spare."),
}
_FOR_THE_GOAL = {
    Goal.CONTRACT: N_("Before each card, count where the tricks for your contract will come from."),
    Goal.NIL: N_("On Nil, look for the card that could be forced to win later."),
    Goal.COVER: N_("Beside a Nil, ask which of your cards your partner will need as cover."),
    Goal.SET: N_("Keep count of the tricks that the opponents need: one fewer may set them."),
    Goal.BREAK: N_("Against a Nil, ask of every card whether it helps the bidder to duck."),
    Goal.BAGS: N_("Near the bag limit, plan how to lose the tricks that you do not need."),
    Goal.THEIR_BAGS: N_("When the opponents are near the bag limit, let them have the spare tricks."),
    Goal.MATCH: N_("Near the end of a match, work out what everyone needs before you choose."),
}
_MANY_BAGS = 3
"""Or fewer, to the limit."""
_TIGHT = 12
_BIG_LUCK = 15


class Sentence(NamedTuple):
    template: str
    facts: Mapping[str, int] = {}
    move: Move | None = None
    """For ``{move}``."""


def story(deal: Deal, seat: Seat, review: Review) -> list[Sentence]:
    """It never names the better move, which the review asks the player to find."""
    return [_nil(deal, seat) or _contracts(deal, seat), _turning_point(deal, review), Sentence(_to_carry(review))]


def _nil(deal: Deal, seat: Seat) -> Sentence | None:
    ours = deal.seating.sides[deal.seating.side(seat)]
    in_order = sorted(deal.seating.in_turn(seat), key=lambda each: (each is not seat, each not in ours))
    bidders = [each for each in in_order if is_nil(deal.bids[each])]
    if not bidders:
        return None
    if bidders[0] is seat:
        made = N_("This hand was about your Nil, which you made.")
        fell = N_("This hand was about your Nil, which fell at trick {trick}.")
    elif bidders[0] in ours:
        made = N_("This hand was about covering your partner’s Nil, which survived.")
        fell = N_("This hand was about covering your partner’s Nil, which fell at trick {trick}.")
    else:
        made = N_("This hand was about breaking an opponent’s Nil, which survived.")
        fell = N_("This hand was about breaking an opponent’s Nil, which fell at trick {trick}.")
    watched = bidders[:1] if bidders[0] in ours else bidders
    trick = next((number for number, trick in enumerate(deal.tricks, 1) if trick.winner in watched), 0)
    return Sentence(fell if trick else made, {"trick": trick})


def _lone_contracts(deal: Deal, seat: Seat) -> Sentence:
    short, total = [*map(deal.needs, deal.seating.seats)], sum(map(deal.contract, deal.seating.seats))
    if short[seat]:
        words = N_("The bids added up to {total}, and you fell {short} short of yours.")
    elif deal.score(seat).bag_penalty:
        words = N_("This hand was about bags, and you paid the penalty.")
    elif any(short):
        words = N_("The bids added up to {total}, and you made yours while an opponent was set.")
    else:
        words = N_("The bids added up to {total}, and everyone made theirs.")
    return Sentence(words, {"total": total, "short": short[seat]})


def _contracts(deal: Deal, seat: Seat) -> Sentence:
    if not deal.seating.has_partners:
        return _lone_contracts(deal, seat)
    side, other, limit = seat.side, 1 - seat.side, deal.rules.bag_limit
    ours, theirs, total = deal.score(side), deal.score(other), deal.contract(side) + deal.contract(other)
    if not ours.made:
        words = N_("The bids added up to {total}, and your side fell {short} short of its contract.")
    elif not theirs.made:
        words = N_("The bids added up to {total}, and you set the opponents by {short}.")
    elif ours.bag_penalty:
        words = N_("This hand was about bags, and your side paid the penalty.")
    elif theirs.bag_penalty:
        words = N_("This hand was about bags, and the opponents paid the penalty.")
    elif limit and limit - deal.bags[side] <= _MANY_BAGS:
        words = N_("This hand was about bags: your side began with {bags}, and escaped the penalty.")
    elif total >= _TIGHT:
        words = N_("The bids added up to {total}, so every trick mattered, and both sides made their contracts.")
    else:
        words = N_("The bids added up to {total}, which left tricks to spare, and both sides made their contracts.")
    return Sentence(words, {"total": total, "short": deal.needs(side) or deal.needs(other), "bags": deal.bags[side]})


def _got_away(deal: Deal, mistake: Decision) -> bool:
    """Whether the Nil or the contract that the mistake put at risk was made all the same."""
    seat, played, best = mistake.view.seat, mistake.played, mistake.best
    if played == NIL or (mistake.trick and mistake.goal is Goal.NIL):
        return not deal.taken[seat]
    if mistake.trick and mistake.goal is Goal.COVER:
        return not deal.taken[seat.partner]
    overbid = isinstance(played, int) and isinstance(best, int) and played > best > NIL
    return bool(mistake.trick or overbid) and mistake.goal is Goal.CONTRACT and not deal.needs(mistake.view.side)


def _turning_point(deal: Deal, review: Review) -> Sentence:
    worst, finest, swings = next(iter(review.mistakes), None), review.best_decision, review.swings
    swing = max(swings, key=abs)
    if worst and worst.mark is not Mark.SLIP and _got_away(deal, worst):
        bid = N_("You got away with your bid, which costs about {points} points on average.")
        card = N_("You got away with your {move} at trick {trick}, which costs about {points} points on average.")
        return _at(worst, bid, card, worst.cost)
    if worst and worst.mark is not Mark.SLIP:
        bid = N_("The turning point was your bid, which cost about {points} points.")
        card = N_("The turning point was your {move} at trick {trick}, which cost about {points} points.")
        return _at(worst, bid, card, worst.cost)
    if finest and finest.merit >= max(LEAST_COST[Mark.MISTAKE], abs(swing) / 2):
        bid = N_("The turning point was your bid, about {points} points better than any other.")
        card = N_("The turning point was your {move} at trick {trick}, about {points} points better than any other.")
        return _at(finest, bid, card, finest.merit)
    if swing >= _BIG_LUCK:
        bid = N_("The turning point was luck: what followed your bid gave you about {points} points.")
        card = N_(
            "The turning point was luck: what followed your card at trick {trick} gave you about {points} points."
        )
    elif swing <= -_BIG_LUCK:
        bid = N_("The turning point was luck: what followed your bid cost about {points} points.")
        card = N_("The turning point was luck: what followed your card at trick {trick} cost about {points} points.")
    else:
        return Sentence(N_("No one choice of yours decided it."))
    return _at(review.decisions[swings.index(swing)], bid, card, abs(swing))


def _at(decision: Decision, bid: str, card: str, points: float) -> Sentence:
    return Sentence(
        card if decision.trick else bid, {"trick": decision.trick, "points": round(points)}, decision.played
    )


def _to_carry(review: Review) -> str:
    if not review.mistakes:
        return N_("No mistakes were found, so play the next one the same way.")
    worst = review.mistakes[0]
    if worst.reason.idea:
        return MAXIMS[worst.reason.idea]
    if worst.goal is Goal.MATCH or not (isinstance(worst.played, int) and isinstance(worst.best, int)):
        return _FOR_THE_GOAL.get(
            worst.goal, N_("Spend each high card where it wins a trick that a lower one would not.")
        )
    if worst.played == NIL:
        return N_("Before you bid Nil, find the card that is hardest to lose.")
    if worst.best == NIL:
        return N_("With a weak hand, think of Nil before you bid a number.")
    if worst.played > worst.best:
        return N_("Bid only the tricks that you can count: a missed contract costs far more than a bag.")
    return N_("Bid every trick that you can count: each is worth ten points in a contract, and one outside it.")
