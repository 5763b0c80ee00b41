"""The week's event and private challenges: their pages, tables and reviews."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from flask import Response, jsonify, make_response, request, url_for

from daily.deals.contest import CHALLENGE_DEALS, Contest
from daily.deals.split import first_split
from daily.features.contests.mode import ContestGame, open_game
from daily.features.contests.service import contests, playing, results
from daily.features.contests.values import Entry
from daily.features.contests.views import blueprint
from daily.features.friends.views.home import refused
from daily.features.players.views.names import is_nameless, player_name, take_name
from daily.features.review.views.finished_deal import FinishedDeal, review_page
from daily.refusals import N_, NotAllowed, NotReady, Refusal
from daily.spades import Seat, codes
from daily.table.views.card_table import Table, solo_sitters
from daily.table.views.moves import answer_move
from daily.table.views.sheets import SHEETS
from daily.web import current, limits
from daily.web.current import site
from daily.web.errors import in_words
from daily.web.forms import chosen
from daily.web.identity import player_id
from daily.web.languages import _
from daily.web.responses import page, see_other, wants_json

_CONTEST = "/<any(events, challenges):kind>/<name>"
_DEAL = f"{_CONTEST}/<int:number>"
_LOOK_AGAIN_SECONDS = 10


@dataclass(frozen=True, kw_only=True)
class Summary:
    """What a page shows of a contest and the visitor's progress in it. It holds no card."""

    id: str
    address: str
    monday: date | None
    """None for a challenge."""
    deals: int
    versions: int
    field: int
    closes: datetime
    closed: bool
    scores: list[int]
    percents: list[float]
    total: float | None
    next: int | None
    """The deal that the visitor may play now."""
    begun: bool


@blueprint.app_template_global()
def challenge_lengths() -> range:
    return CHALLENGE_DEALS


@blueprint.get("/events")
@limits.limited(limits.STUDY)
def index() -> Response:
    player, event, earlier = player_id(), None, None
    try:
        week = contests.this_week(site())
        event, earlier = _summary(week, contests.entry_of(site(), week, player)), contests.earlier_event(site(), week)
    except NotReady:
        if wants_json():
            raise
    if wants_json():
        own = [_json(_summary(challenge, entry)) for challenge, entry in contests.challenges_of(site(), player)]
        return jsonify(events=[_json(event)] if event else [], challenges=own)
    return page("contests/index.html", event=event, earlier=earlier, again=_LOOK_AGAIN_SECONDS)


@blueprint.get("/challenges")
def challenges() -> Response:
    return see_other(url_for("friends.index", start="challenge"))


@blueprint.post("/challenges")
@limits.limited(limits.TABLES)
def make_challenge() -> Response:
    try:
        deals = chosen("deals", {str(count): count for count in CHALLENGE_DEALS})
        take_name("own_name")
        return see_other(_address(contests.make_challenge(site(), player_id(), deals, request.form.get("league"))))
    except Refusal as refusal:
        return refused("challenge", refusal)


@blueprint.get(_CONTEST)
@limits.limited(limits.STUDY)
def show(kind: str, name: str, error: str | None = None) -> Response:
    contest, player = _contest(kind, name), player_id()
    entry = contests.entry_of(site(), contest, player)
    summary, ranking = _summary(contest, entry), results.ranking_of(site(), contest, player, entry)
    if wants_json():
        rows = [{"rank": row.rank, "name": player_name(row.player), "score": row.score} for row in ranking.rows]
        return jsonify(
            _json(summary) | {"players": ranking.players, "entries": rows, "rank": ranking.own and ranking.own.rank}
        )
    link = current.public_url("contests.show", kind=kind, name=name)
    earlier = contests.earlier_event(site(), contest) if contest.is_event else None
    shown = {"link": link, "earlier": earlier, "maker": None if contest.is_event else contests.maker_of(site(), name)}
    asks_name = not (contest.is_event or entry) and is_nameless()
    return page("contests/contest.html", contest=summary, board=ranking, asks_name=asks_name, error=error, **shown)


@blueprint.route(f"{_CONTEST}/play", methods=["GET", "POST"])
@limits.limited(limits.BEGINNING, when=lambda: "name" in request.form)
def current_deal(kind: str, name: str) -> Response:
    contest = _contest(kind, name)
    try:
        take_name()
    except Refusal as refusal:
        return make_response(show(kind, name, in_words(refusal)), refusal.status)
    summary = _summary(contest, contests.entry_of(site(), contest, player_id()))
    return see_other(f"{summary.address}/{summary.next}" if summary.next else summary.address)


@blueprint.get(_DEAL)
def table(kind: str, name: str, number: int) -> Response:
    if _is_too_late(contest := _contest(kind, name), number):
        return see_other(_address(contest))
    return _show(open_game(site(), contest, player_id(), number))


@blueprint.post(_DEAL)
@limits.limited(limits.BEGINNING, when=lambda: "bid" in request.form)
def move(kind: str, name: str, number: int) -> Response:
    if _is_too_late(contest := _contest(kind, name), number):
        return make_response(show(kind, name), 403)
    return answer_move(open_game(site(), contest, player_id(), number), _show, _deal_address)


@blueprint.get(f"{_DEAL}/<any(help, tricks):sheet>")
def show_sheet(kind: str, name: str, number: int, sheet: str) -> Response:
    game = _open(kind, name, number)
    if game.deal.over and not game.may_study:
        return see_other(_deal_address(game))
    return SHEETS[sheet](_table(game))


@blueprint.get(f"{_DEAL}/review")
@limits.limited(limits.STUDY)
def review(kind: str, name: str, number: int) -> Response:
    game = _open(kind, name, number)
    if game.deal.over and not game.may_study:
        raise NotAllowed(N_("Hands and reviews stay hidden until the event closes."))
    back, title = _deal_address(game), _("Deal {number}", number=number)
    return review_page(
        FinishedDeal(game.deal, Seat.SOUTH, solo_sitters(), title, f"{back}/review", back, board=game.board)
    )


@blueprint.get("/challenges/<name>/<int:number>/versus/<handle>")
@limits.limited(limits.STUDY)
def versus(name: str, number: int, handle: str) -> Response:
    game = _open("challenges", name, number)
    if not game.over:
        raise NotAllowed(N_("Finish your own game of this deal first."))
    rival, theirs = results.rival_game(site(), game.contest, number, handle)
    split = first_split(game.board, game.deal, theirs)
    shown = {"rival": rival, "deals": (game.deal, theirs), "split": split, "sitters": solo_sitters()}
    return page("contests/versus.html", **shown, number=number, back=_deal_address(game))


def _contest(kind: str, name: str) -> Contest:
    return (contests.event_named if kind == "events" else contests.challenge_named)(site(), name)


def _open(kind: str, name: str, number: int) -> ContestGame:
    return open_game(site(), _contest(kind, name), player_id(), number)


def _is_too_late(contest: Contest, number: int) -> bool:
    """Whether the event has closed before a person finished that deal. They are shown its standings."""
    if wants_json() or site().sure_now() < contest.closes:
        return False
    entry = contests.entry_of(site(), contest, player_id())
    return number > (len(entry.scores) if entry else 0)


def _address(contest: Contest) -> str:
    return url_for("contests.show", kind="events" if contest.is_event else "challenges", name=contest.id)


def _deal_address(game: ContestGame) -> str:
    return f"{_address(game.contest)}/{game.number}"


def _table(game: ContestGame, notice: str | None = None) -> Table:
    address = _deal_address(game)
    return Table(
        view=game.view,
        sitters=solo_sitters(),
        action=address,
        move_number=game.move_number,
        offers=game.offers,
        notice=notice,
    )


def _show(game: ContestGame, notice: str | None = None) -> Response:
    table, summary, deal = _table(game, notice), _summary(game.contest, game.entry), game.deal
    if wants_json():
        result = deal.over and {
            "score": deal.margin(),
            "points": deal.points,
            "percent": summary.percents[game.number - 1] if summary.monday else None,
            "hands": list(map(codes, deal.hands)) if game.may_study else None,
        }
        return jsonify(
            table.as_json() | {"number": game.number, "result": result or None, "next": _json(summary)["table"]}
        )
    shown = {"table": table, "contest": summary, "number": game.number}
    if not deal.over:
        return page("contests/table.html", **shown)
    others = None if summary.monday else results.deal_ranking(site(), game.contest, game.number, player_id())
    return page("contests/result.html", **shown, may_study=game.may_study, others=others)


def _summary(contest: Contest, entry: Entry | None) -> Summary:
    closed, scores = site().sure_now() >= contest.closes, entry.scores if entry else []
    return Summary(
        id=contest.id,
        address=_address(contest),
        monday=date.fromisoformat(contest.id) if contest.is_event else None,
        deals=len(contest.deals),
        versions=len(contest.deals[0]),
        field=sum(contest.deals[0][0].field.values()),
        closes=contest.closes,
        closed=closed,
        scores=scores,
        percents=[round(percent, 1) for percent in entry.percents(contest)] if entry and contest.is_event else [],
        total=entry.total(contest) if entry and scores else None,
        next=None if closed else playing.next_deal(contest, entry),
        begun=entry is not None,
    )


def _json(summary: Summary) -> dict[str, Any]:
    return {
        "id": summary.id,
        "url": summary.address,
        "table": f"{summary.address}/{summary.next}" if summary.next else None,
        "deals": summary.deals,
        "closes": summary.closes.isoformat(),
        "closed": summary.closed,
        "scores": summary.scores,
        "total": summary.total,
    }
