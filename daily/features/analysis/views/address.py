"""A position in an address's fields. The visitor is South."""

from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import urlencode

from flask import request, url_for

from daily.deals.match_options import Options
from daily.features.analysis.service import typed
from daily.features.analysis.service.stepping import own_plays, with_passer
from daily.features.analysis.views import blueprint
from daily.refusals import N_, Refusal
from daily.spades import BLIND, NIL, SEATINGS, Bid, Hand, Rules, Seat, Seating, View, codes, match_winner, sorted_hand
from daily.spades.notation import MAX_SCORE
from daily.table.views.card_table import Sitter
from daily.web.house_rules import read_rules, rules_as_fields
from daily.web.languages import _
from daily.web.match_options import read_options

_SEAT_NAMES = (N_("You"), N_("West"), N_("North"), N_("East"))
_BID_WORDS: dict[Bid, str] = {NIL: "nil", BLIND: "blind-nil"}
_SWITCHES = {"true": "on", "false": "off"}


def sitters(seating: Seating = SEATINGS["partners"]) -> list[Sitter]:
    return [Sitter(_(name)) for name in _SEAT_NAMES[: seating.size]]


def sent_fields() -> dict[str, str]:
    """Those that are not blank. The cards that were tapped are the hand, unless one was typed."""
    sent = {name: text.strip() for name, text in request.args.items() if text.strip()}
    tapped = " ".join(request.args.getlist("card"))
    return {"hand": tapped} | sent if tapped else sent


def options_in(sent: Mapping[str, str]) -> Options:
    """The house rules, and how the match ends. Raises `Refusal`."""
    plain = {name: _SWITCHES.get(text.lower(), text.lower()) for name, text in sent.items()}
    ending = read_options({name: plain[name] for name in plain.keys() & {"target", "deals"}})
    return replace(ending, rules=read_rules(plain))


def read_position(sent: Mapping[str, str]) -> View:
    """Raises `Refusal` for a field that cannot be read. `faults` checks whether the position is possible."""
    options = options_in(sent)
    rules, seating = options.rules, SEATINGS[options.rules.seating]
    scores = _by_side(sent, "scores", seating, -MAX_SCORE, MAX_SCORE)
    bags = _by_side(sent if rules.bag_limit else {}, "bags", seating, 0, rules.most_bags)
    target = options.target if not options.length and (any(scores) or "target" in sent) else None
    if target and match_winner(scores, target) is not None:
        raise Refusal(N_("With those scores, a match to {target} is already over."), target=target)
    bids = typed.read_bids(sent.get("bids", ""))
    for bid in (bid for bid in bids if bid != BLIND and bid not in seating.bids):
        raise Refusal(N_("{bid} is not a bid. Bid Nil or 1 to {most}."), bid=bid, most=seating.tricks)
    if len(bids) > seating.size:
        raise Refusal(N_("There are {count} bids for {size} players."), count=len(bids), size=seating.size)
    hand, offered = sorted_hand(rules.as_played(typed.read_hand(sent.get("hand", "")))), _cards(sent, "drawing", rules)
    if offered and (offered[1:] or not seating.draws or bids or len(hand) >= seating.tricks):
        raise Refusal(N_("One card is on offer only while two players draw their hands, before any bid."))
    undealt = View(
        seat=Seat.SOUTH,
        dealer=Seat.SOUTH,
        hand=hand,
        bids=(None,) * seating.size,
        plays=_cards(sent, "plays", rules),
        scores=scores,
        bags=bags,
        target=target,
        deals_left=options.length,
        rules=rules,
        gave=sorted_hand(_cards(sent, "gave", rules)),
        received=sorted_hand(_cards(sent, "received", rules)),
        discarded=_cards(sent, "discarded", rules) if seating.draws else (),
    )

    def dealt_by(dealer: Seat) -> View:
        made = dict(zip(seating.in_turn(dealer), bids, strict=False))
        view = replace(undealt, dealer=dealer, bids=tuple(map(made.get, seating.seats)))
        if offered:
            return replace(view, drawing=offered[0], draws_left=seating.draws - 2 * len(hand) - (dealer is Seat.SOUTH))
        unseen = not hand and Seat.SOUTH not in made and view.allows_blind_nil(Seat.SOUTH)
        return replace(view, hand=None) if unseen else with_passer(view)

    if "dealer" not in sent:
        return min(map(dealt_by, reversed(seating.seats)), key=_unlikeliness)
    if (dealer := typed.read_seat(sent["dealer"])) is None or dealer not in seating.seats:
        raise Refusal(N_("The dealer is a seat from 0, which is yours, to {last}."), last=seating.size - 1)
    return dealt_by(dealer)


def fields_of(view: View) -> dict[str, str]:
    """Any seat's view, turned so that it is South's. The hand is last, since its reader ignores what a chat adds."""
    size, side = view.seating.size, view.side
    bids = [view.bids[seat] for seat in view.seating.in_turn(view.dealer)]
    fields = {
        **rules_as_fields(view.rules),
        "target": str(view.target or ""),
        "deals": str(view.deals_left or ""),
        **{
            name: " ".join(map(str, counts[side:] + counts[:side]))
            for name, counts in (("scores", view.scores), ("bags", view.bags))
            if any(counts)
        },
        "dealer": str((view.dealer - view.seat) % size),
        "bids": " ".join(_BID_WORDS.get(bid, str(bid)) for bid in bids if bid is not None),
        **{name: " ".join(codes(getattr(view, name))) for name in ("discarded", "gave", "received", "plays")},
        "drawing": view.drawing.code if view.drawing else "",
        "hand": " ".join(codes(sorted_hand(view.hand or ())[::-1])),
    }
    return {name: text for name, text in fields.items() if text}


@blueprint.app_template_filter("board_address")
def address_of(view: View, endpoint: str = "analysis.board", **more: object) -> str:
    return f"{url_for(endpoint)}?{urlencode(more | fields_of(view))}"


def _unlikeliness(view: View) -> tuple[bool, bool]:
    """With no dealer named, it is the one who leaves the visitor the right number of cards, and the turn."""
    whole = view.hand is None or len(view.hand) + len(own_plays(view)) == view.seating.tricks
    return not whole, view.turn is not view.seat


def _cards(sent: Mapping[str, str], name: str, rules: Rules) -> Hand:
    return rules.as_played(typed.read_cards(sent.get(name, "")))


def _by_side(sent: Mapping[str, str], name: str, seating: Seating, least: int, most: int) -> tuple[int, ...]:
    sides = len(seating.sides)
    counts = typed.read_numbers(sent.get(name, "")) or [0] * sides
    if len(counts) != sides or not all(least <= count <= most for count in counts):
        message = N_("“{field}” takes {count} numbers from {least} to {most}, your own first.")
        raise Refusal(message, field=name, count=sides, least=least, most=most)
    return tuple(counts)
