"""A reason, as clauses and their facts. The site translates each clause and fills it in itself."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from string import Formatter
from typing import NamedTuple, Self, cast

from daily.bots.reasons.goals import Goal, Idea
from daily.bots.reasons.templates import JOKER_NAMES, TEMPLATES
from daily.spades import Card, Hand, Seat, Suit


class Share(int):
    """So many in a hundred."""

    @classmethod
    def of(cls, share: float) -> Self:
        """Never rounded to always or never."""
        return cls(min(max(round(100 * share), 1), 99) if 0 < share < 1 else round(100 * share))


Fact = Seat | Card | Hand | Suit | Share | int | float


class Clause(NamedTuple):
    kind: str
    facts: Mapping[str, Fact]

    @property
    def has_figures(self) -> bool:
        return any(isinstance(fact, Share | float) for fact in self.facts.values())


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a move makes sense: a kind of reason, the facts that its sentences name, and what the move is for."""

    kind: str
    facts: Mapping[str, Fact]
    goal: Goal = Goal.TRICKS
    counted: Hand = ()
    """For a bid, the cards that it counts as tricks."""
    clauses: tuple[str, ...] = ()
    """Internal: the kinds of all that it says, in order, ``kind`` among them."""
    idea: Idea | None = None

    @property
    def templates(self) -> list[str]:
        """Internal: the parts of `template`, which are translated one by one."""
        return [TEMPLATES[kind] for kind in self.clauses or (self.kind,)]

    @property
    def template(self) -> str:
        """The English text, with a ``{name}`` for each fact."""
        return " ".join(self.templates)

    @property
    def alike(self) -> bool:
        """Internal: it says only that two moves are alike."""
        return self.kind.startswith("alike")

    def followed_by(self, more: Clause) -> Self:  # internal
        return replace(self, facts={**self.facts, **more.facts}, clauses=(*self.clauses, more.kind))

    def sentence(self) -> str:
        return self.template.format_map({name: _in_words(fact) for name, fact in self.facts.items()})


def clause(kind: str, **facts: object) -> Clause:
    """Of the facts, it keeps those that its words name."""
    return Clause(kind, {name: cast(Fact, facts[name]) for name in _names(kind)})


def reason(
    goal: Goal, aim: Clause | None, plan: Clause, *more: Clause | None, counted: Hand = (), idea: Idea | None = None
) -> Reason:
    said = [each for each in (aim, plan, *more) if each]
    facts = {name: fact for each in said for name, fact in each.facts.items()}
    return Reason(plan.kind, facts, goal, counted, tuple(each.kind for each in said), idea)


@cache
def _names(kind: str) -> list[str]:
    return [name for _, name, _, _ in Formatter().parse(TEMPLATES[kind]) if name]


def _in_words(fact: Fact) -> str:
    if isinstance(fact, tuple):
        *first, last = (_in_words(card) for card in fact)
        return f"{', '.join(first)} and {last}" if first else last
    if isinstance(fact, Card):
        return JOKER_NAMES[fact.code] if fact.printed_suit is None else fact.printed_suit.symbol + fact.face
    if isinstance(fact, Seat):
        return fact.name.title()
    if isinstance(fact, Suit):
        return fact.name.lower()
    return f"{fact}%" if isinstance(fact, Share) else str(fact)
