"""The coach's reasons in the visitor's language, with the names of those at the table."""

from collections.abc import Sequence

from markupsafe import Markup

from daily.bots import Reason
from daily.bots.reasons.wording import Fact, Share
from daily.spades import Card, Seat, Suit
from daily.web.formats import listed, move_label, number, percent, suit_name
from daily.web.languages import _, on_page


def reason_in_words(reason: Reason, names: Sequence[str]) -> str:
    """``names`` are by seat."""
    facts = _in_words(reason, names)
    return " ".join(_(template, **facts) for template in reason.templates)


def reason_on_page(reason: Reason, names: Sequence[str]) -> Markup:
    facts = _in_words(reason, list(map(name_on_page, names)))
    return Markup(" ").join(on_page(template, **facts) for template in reason.templates)


def name_on_page(name: str) -> Markup:
    """The stylesheet keeps what is in a ``bdi`` within bounds, whatever a person has typed."""
    return Markup("<bdi>{}</bdi>").format(name)


def _in_words(reason: Reason, names: Sequence[str]) -> dict[str, str]:
    def written(fact: Fact) -> str:
        if isinstance(fact, Seat):
            return names[fact]
        if isinstance(fact, Suit):
            return suit_name(fact)
        if isinstance(fact, Card):
            return move_label(fact)
        if isinstance(fact, tuple):
            return listed(list(map(move_label, fact)))
        return percent(fact / 100) if isinstance(fact, Share) else number(fact)

    return {name: written(fact) for name, fact in reason.facts.items()}
