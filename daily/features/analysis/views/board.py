"""The board, the form that sets it up, and the picture that its link unfurls into."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

import msgspec
from flask import Response, jsonify, request

from daily.bots import DAILY_VERSION
from daily.features.analysis.service import stepping, typed
from daily.features.analysis.service.chances import chances_of
from daily.features.analysis.views import blueprint
from daily.features.analysis.views.address import address_of, fields_of, options_in, read_position, sent_fields, sitters
from daily.features.analysis.views.faults import check_position
from daily.features.analysis.views.waiting import check_may_ask
from daily.features.friends.service.share_image import Caption
from daily.features.friends.views.links import picture
from daily.features.review.service import positions
from daily.refusals import Refusal
from daily.spades import DECK, JOKERS, STANDARD, Card, Move, Pass, Suit, View, codes, move_to_json, sorted_hand
from daily.table.views.card_table import Table
from daily.table.views.sheets import trick_rows
from daily.web import current, limits
from daily.web.current import site
from daily.web.errors import in_words
from daily.web.formats import move_label, number
from daily.web.forms import named_move
from daily.web.house_rules import rules_name
from daily.web.languages import _, language, ngettext
from daily.web.match_options import form_fields
from daily.web.responses import page, see_other, wants_json

_DAY = 86_400


@blueprint.get("/analyse")
@limits.limited(limits.TEACH)
def board() -> Response:
    sent = sent_fields()
    if not wants_json() and ("edit" in sent or not sent.keys() & {"hand", "plays", "scores", "drawing", "form"}):
        return _form(sent)
    try:
        view = _after_passing(check_position(read_position(sent)))
    except Refusal as refusal:
        if wants_json():
            raise
        return _form(sent, in_words(refusal))
    check_may_ask(view)
    # A form sends every rule and a field for each card, which makes a poor link.
    if sent.keys() & {"form", "pass"} and not wants_json():
        return see_other(address_of(view))
    return _board(view)


@blueprint.get("/analyse.png")
@limits.limited(limits.IMAGES)
def image() -> Response:
    """It shows only what its address says, so a hand that is still being played is not refused."""
    view = check_position(read_position(sent_fields()))
    hand = tuple(codes(sorted_hand(view.hand or ())[::-1]))
    return picture(Caption(heading=_situation(view), score="", question=_question(view), footnote="", hand=hand), _DAY)


def _board(view: View) -> Response:
    advice = positions.teach(site(), view, named_move("about"), DAILY_VERSION) if view.legal else None
    chances, moves = advice and chances_of(site(), advice), stepping.next_moves(view)
    table = Table(view=view, sitters=sitters(view.seating), action=address_of(view), move_number=0, advice=advice)
    if wants_json():
        more = {"turn": view.turn, "next": list(map(move_to_json, moves)), "chances": msgspec.to_builtins(chances)}
        return jsonify({"advice": None} | table.as_json() | more | {"url": table.action})
    earlier = stepping.undone(view)
    return page(
        "analysis/board.html",
        table=table,
        chances=chances,
        prices=advice and sorted(advice.costs.items(), key=lambda price: (price[0] != advice.best, price[1])),
        onward={move: _address_after(view, move) for move in moves},
        offered=_by_suit(moves if view.passer is None else view.hand or () if view.passing else stepping.unseen(view)),
        back=earlier and address_of(earlier[0]),
        fields=fields_of(view),
        edit=address_of(view, edit=1),
        rows=trick_rows(view),
        situation=_situation(view),
        terms=list(_terms(view)),
        question=_question(view),
        whole=stepping.has_its_hand(view),
        origin=current.origin(),
        picture=address_of(view, "analysis.image", lang=language().code),
    )


def _address_after(view: View, move: Move) -> str:
    """The form, if the move brings the visitor cards that they must name."""
    if view.turn is view.seat and not stepping.has_its_hand(view):
        return address_of(stepping.with_cards_to_come(view, move), edit=1)
    return address_of(stepping.after(view, move))


def _form(sent: Mapping[str, str], error: str | None = None) -> Response:
    """What was sent comes back, with a hand that can be read as tapped cards."""
    sent, held, options = dict(sent), set[Card](), options_in({})
    with suppress(Refusal):
        hand = typed.read_hand(sent.get("hand", ""))
        if len(set(hand)) == len(hand):
            held, sent["hand"] = set(hand), ""
    with suppress(Refusal):
        options = options_in(sent)
    sent.setdefault("dealer", "")
    with suppress(Refusal):
        seat = typed.read_seat(sent["dealer"])
        # Until there are bids, the dealer is left open, so that those typed next come before the visitor's.
        is_open = seat is None or ("edit" in sent and "bids" not in sent)
        sent["dealer"] = "" if is_open else f"{seat:d}"
    sent["target"] = f"{sent['deals']}d" if "deals" in sent else sent.get("target", "")
    fields = sent | form_fields(options, sent)
    shown = {"suits": _by_suit(DECK), "jokers": JOKERS[::-1], "sitters": sitters(), "rules": options.rules}
    return page("analysis/form.html", 400 if error else 200, fields=fields, held=held, error=error, **shown)


def _after_passing(view: View) -> View:
    """With the cards that were ticked to be passed, if any were."""
    if view.passer is None or not (ticked := " ".join(request.args.getlist("pass"))):
        return view
    return check_position(stepping.after(view, Pass(view.rules.as_played(typed.read_cards(ticked)))))


def _by_suit(moves: Iterable[Move]) -> list[list[Card]]:
    cards = sorted_hand(move for move in moves if isinstance(move, Card))[::-1]
    return [row for suit in reversed(Suit) if (row := [card for card in cards if card.suit is suit])]


def _situation(view: View) -> str:
    if view.over:
        return _("This deal is over.")
    if view.draws_left:
        return _("The draw")
    if view.bidding or view.passer is not None:
        return _("The bidding")
    return _("Trick {number}", number=len(view.tricks) + 1)


def _terms(view: View) -> Iterator[str]:
    """What the advice rests on, beyond the cards."""
    if view.rules != STANDARD:
        yield rules_name(view.rules)
    if view.in_match:
        yield _("Scores {scores}", scores=" / ".join(map(number, view.scores)))
    if view.target:
        yield _("Match to {target}", target=number(view.target))
    if view.deals_left:
        yield ngettext("{count} deal left", "{count} deals left", view.deals_left)
    if any(view.bags):
        yield _("Bags {bags}", bags=" / ".join(map(number, view.bags)))


def _question(view: View) -> str:
    if view.hand is None:
        return _("Would you bid Blind Nil?")
    if view.drawing:
        return _("Would you keep {card}?", card=move_label(view.drawing))
    if view.turn is not view.seat or view.passing:
        return _("What would you do with this hand?")
    return _("What would you bid?") if view.bidding else _("What would you play?")
