"""The coach's reasons in the visitor's language, with the names of those at the table."""

from collections.abc import Iterator, Sequence

from flask import url_for
from markupsafe import Markup

from daily.bots import Idea, Reason
from daily.bots.reasons.wording import Fact, Share
from daily.coach.story import Sentence
from daily.refusals import N_
from daily.spades import Card, Seat, Suit
from daily.web.formats import listed, move_label, number, percent, suit_name
from daily.web.languages import ENGLISH, _, language, on_page

IDEA_NAMES = {
    Idea.DRAWING_TRUMPS: N_("Drawing trumps"),
    Idea.SHORTENING: N_("Shortening their trumps"),
    Idea.LONG_SUIT: N_("Setting up a long suit"),
    Idea.VOID: N_("Making a void"),
    Idea.FINESSE: N_("The finesse"),
    Idea.UNBLOCKING: N_("Unblocking"),
    Idea.THROW_IN: N_("The throw-in"),
    Idea.EXIT_CARD: N_("Keeping an exit card"),
    Idea.DANGEROUS_CARD: N_("Shedding a dangerous card"),
    Idea.THROUGH_NIL: N_("Leading through a Nil"),
    Idea.COUNTING: N_("Counting from the bids"),
}

# English verbs agree with "you". Other languages put the name where nothing has to agree with it.
_SECOND_PERSON = {
    "{}’s": "your",
    "{} is": "you are",
    "{} has": "you have",
    "{} already has": "you already have",
    "{} faces": "you face",
    "{} plays last and ducks": "you play last and duck",
    "{}, who is": "you, who are",
    "{}": "you",
}


def reason_in_words(reason: Reason, names: Sequence[str]) -> str:
    """``names`` are by seat."""
    facts = _in_words(reason, names)
    return " ".join(_(template, **facts) for template in reason.templates)


def reason_on_page(reason: Reason, names: Sequence[str], reader: Seat | None = None, *, linked: bool = False) -> Markup:
    """``reader`` is the seat to speak to, when another's reason names it. ``linked`` adds a link to its idea."""
    facts, templates = _in_words(reason, list(map(name_on_page, names))), reason.templates
    if language() is ENGLISH:
        for name in (name for name, fact in reason.facts.items() if fact is reader):
            templates = list(_to_reader(templates, f"{{{name}}}"))
    said = [on_page(template, **facts) for template in templates]
    if linked and reason.idea:
        guide = url_for("learning.tactics", _anchor=reason.idea)
        said.append(Markup('<a class="idea" href="{}">{}</a>').format(guide, _(IDEA_NAMES[reason.idea])))
    return Markup(" ").join(said)


def story_in_words(story: Sequence[Sentence]) -> list[str]:
    return [_(template, **facts, move="" if move is None else move_label(move)) for template, facts, move in story]


def _to_reader(templates: Sequence[str], placeholder: str) -> Iterator[str]:
    opens_sentence = True
    for template in templates:
        for third, second in _SECOND_PERSON.items():
            template = template.replace(third.replace("{}", placeholder), second)
        yield template[0].upper() + template[1:] if opens_sentence else template
        opens_sentence = template.endswith(".")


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
