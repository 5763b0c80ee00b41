"""Every reason's words. The site translates the templates and fills them in itself."""

from collections.abc import Mapping
from dataclasses import dataclass

from daily.spades import Card, Seat, Suit

Fact = Seat | Card | Suit | int


def N_(template: str) -> str:  # noqa: N802 - the name that Babel looks for
    return template


TEMPLATES = {
    "only_card": N_("The {card} is the only card that can be played."),
    "best_on_balance": N_("On balance this looks like the best choice."),
}


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a move makes sense: a kind of reason, and the facts that its sentence names."""

    kind: str
    facts: Mapping[str, Fact]

    @property
    def template(self) -> str:
        """The English sentence, with a ``{name}`` for each fact."""
        return TEMPLATES[self.kind]

    def sentence(self) -> str:
        return self.template.format_map({name: _in_words(fact) for name, fact in self.facts.items()})


def _in_words(fact: Fact) -> str:
    if isinstance(fact, Card):
        return fact.suit.symbol + fact.face
    if isinstance(fact, Seat):
        return fact.name.title()
    return fact.name.lower() if isinstance(fact, Suit) else str(fact)
