"""The queue of a player's own mistakes. One that is missed again comes back, later each time, until it is solved."""

from collections.abc import Callable, Iterable
from datetime import timedelta

from daily.bots.reasons.choices import stand_ins
from daily.coach import Decision, Mark
from daily.coach.decision import LEAST_COST
from daily.features.puzzles.store import mistakes
from daily.features.puzzles.values import Mistake, Queue
from daily.refusals import N_, NotFound
from daily.site import Site
from daily.spades import Deal
from daily.storage.connection import if_there_is_room
from daily.trainer.puzzle import Attempt, Puzzle
from daily.trainer.themes import theme_of

MOST_KEPT = 100
WAITS = tuple(timedelta(days) for days in (1, 3, 7, 14, 30))
_DEAL_BYTES, _MISTAKE_BYTES = 350, 35

Pay = Callable[[int], bool]
"""Whether that many more bytes may be stored. If not, the mistakes are collected when the review is next opened."""


def is_worth_retrying(decision: Decision) -> bool:
    """A puzzle is always for four in pairs."""
    view = decision.view
    return decision.mark in (Mark.MISTAKE, Mark.BLUNDER) and view.hand is not None and view.seating.has_partners


def collect(site: Site, player: str, deal: Deal, decisions: Iterable[Decision], pay: Pay) -> None:
    """Keep a review's mistakes as puzzles to retry. Collecting one again changes nothing."""
    views, found = [view for view, _ in deal.history()], {}
    for decision in filter(is_worth_retrying, decisions):
        choices = dict.fromkeys(stand_ins(decision.view).values())
        puzzle = Puzzle(
            deal=deal.rewound(views.index(decision.view)),
            theme=theme_of(decision.view, decision.goal, decision.best, decision.played),
            goal=None,
            line=(decision.best,),
            right=(tuple(move for move in choices if decision.cost_of(move) < LEAST_COST[Mark.SLIP]),),
        )
        found[puzzle.id] = Mistake.of(puzzle, decision.played, site.now())
    with if_there_is_room():
        add(site, player, found, pay)


def add(site: Site, player: str, found: dict[str, Mistake], pay: Pay = lambda size: True) -> None:
    """Room is made by dropping those that are solved, and then those that have waited longest."""
    kept = mistakes.names(site, player) if found else []
    new = {name: mistake for name, mistake in found.items() if name not in kept}
    dropped = kept[: min(len(new), max(0, len(kept) + len(new) - MOST_KEPT))]

    def with_new(some: dict[str, Mistake]) -> dict[str, Mistake]:
        return new | {name: mistake for name, mistake in some.items() if name not in dropped}

    if new and pay(_DEAL_BYTES + _MISTAKE_BYTES * len(new)):
        mistakes.change(site, player, [*new, *dropped], with_new)


def join_mistakes(site: Site, kept: str, gone: str) -> None:
    """Join two players' mistakes, ignoring the limit. One that either has solved counts as solved."""
    theirs = mistakes.load_all(site, gone)

    def joined(own: dict[str, Mistake]) -> dict[str, Mistake]:
        return own | {name: each for name, each in theirs.items() if name not in own or each.solved > own[name].solved}

    mistakes.change(site, kept, theirs, joined)


def queue_of(site: Site, player: str) -> Queue:
    return mistakes.queue(site, player)


def mistake_named(site: Site, player: str, name: str) -> tuple[Mistake, Puzzle]:
    if (mistake := mistakes.load(site, player, name)) is None:
        raise NotFound(N_("That is not among your mistakes."))
    return mistake, mistake.puzzle


def note_try(site: Site, player: str, name: str, mistake: Mistake, attempt: Attempt) -> Mistake:
    """Only a try that is due counts, so a second one straight after the answer does not."""
    now = site.now()
    if mistake.solved or mistake.due > now:
        return mistake
    if attempt.solved:
        after = mistake._replace(due=now, solved=True)
    else:
        after = mistake._replace(due=now + WAITS[min(mistake.misses, len(WAITS) - 1)], misses=mistake.misses + 1)
    mistakes.change(site, player, [name], lambda kept: kept | {name: after} if kept.get(name) == mistake else kept)
    return after
