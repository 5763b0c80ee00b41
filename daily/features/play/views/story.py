"""A finished deal in one true sentence, for South: its most striking event, and how the contract went."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from daily.refusals import N_
from daily.spades import Deal, Seat, SideScore, is_nil
from daily.web.card_table import Sitter
from daily.web.languages import _


class _Event(NamedTuple):
    words: str
    welcome: bool


def story_of(deal: Deal, sitters: Sequence[Sitter]) -> str:
    event, ours = next(_events(deal, sitters), None), deal.score(0)
    if not ours.contract:
        return _both_nils(ours)
    alone, following = _contract(ours)
    facts = {"bid": ours.contract, "taken": ours.tricks, "short": ours.contract - ours.tricks}
    if event is None:
        return _(alone, **facts, points=-ours.bag_penalty)
    went_well = ours.made and not ours.bag_penalty
    frame = N_("{event}, and {contract}.") if event.welcome == went_well else N_("{event}, but {contract}.")
    return _(frame, event=event.words, contract=_(following, **facts, points=-ours.bag_penalty))


def _events(deal: Deal, sitters: Sequence[Sitter]) -> Iterator[_Event]:
    """The most striking first."""
    failed = {seat: deal.taken[seat] > 0 for seat in Seat if is_nil(deal.bids[seat])}
    theirs = [seat for seat in failed if seat.side]
    if Seat.SOUTH in failed:
        yield _Event(_("Your Nil failed") if failed[Seat.SOUTH] else _("You made your Nil"), not failed[Seat.SOUTH])
    for seat in theirs:
        if failed[seat]:
            yield _Event(_("You broke {name}’s Nil", name=sitters[seat].name), True)
    if Seat.NORTH in failed:
        words = N_("{name}’s Nil failed") if failed[Seat.NORTH] else N_("You covered {name}’s Nil")
        yield _Event(_(words, name=sitters[Seat.NORTH].name), not failed[Seat.NORTH])
    if not deal.score(1).made:
        yield _Event(_("You set the opponents"), True)
    for seat in theirs:
        yield _Event(_("{name} made Nil", name=sitters[seat].name), False)
    if deal.score(1).bag_penalty:
        yield _Event(_("The opponents paid for their bags"), True)


def _contract(ours: SideScore) -> tuple[str, str]:
    """As a sentence, and as the end of one."""
    if not ours.made:
        return N_("Your side fell {short} short of its {bid}."), N_("your side fell {short} short of its {bid}")
    if ours.bag_penalty:
        return N_("Your side made its {bid}, but bags cost {points}."), N_("bags cost your side {points}")
    if ours.tricks == ours.contract:
        return N_("Your side made exactly {bid}."), N_("your side made exactly {bid}")
    return N_("Your side bid {bid} and took {taken}."), N_("your side took {taken} for its {bid}")


def _both_nils(ours: SideScore) -> str:
    made = sum(points > 0 for points in ours.nils)
    if made == 1:
        return _("One of your side’s two Nils was made.")
    return _("Your side made both its Nils.") if made else _("Both your side’s Nils failed.")
