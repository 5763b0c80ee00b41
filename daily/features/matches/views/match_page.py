"""What one visitor is shown of a match. The value holds no card that they may not see, and no way to the store."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace

from flask import url_for

from daily.bots import Level
from daily.coach import Decision
from daily.deals.match_options import Options
from daily.features.leagues.service.leagues import league_of
from daily.features.leagues.values import League
from daily.features.matches.service.following import Snapshot, seconds_of_patience
from daily.features.matches.service.night_tables import check_may_look
from daily.features.matches.service.playing import allowed, is_reading, shown_deal_number
from daily.features.matches.service.records import counts_for
from daily.features.matches.service.seating import open_seats
from daily.features.matches.values.match_record import MatchRecord
from daily.features.matches.views.names import Names
from daily.features.matches.views.onlookers import AtNight, Line, at_night, line_of
from daily.features.matches.views.scores import own_first
from daily.features.matches.views.talk import said_at_seats, said_by_watchers
from daily.features.players.views.names import player_name
from daily.refusals import NotFound
from daily.spades import Seat, Seating, View
from daily.spades.scoring import LOSING_SCORE
from daily.table.shortcuts import NONE
from daily.table.views.card_table import Sitter, Table
from daily.web.current import site
from daily.web.languages import _


@dataclass(frozen=True, kw_only=True)
class MatchPage:
    id: str
    address: str
    revision: int
    with_friends: bool
    options: Options
    started: bool
    over: bool
    winner: int | None
    """None also for a draw."""
    deal_number: int
    scores: tuple[int, ...]
    """After the finished deals, with the viewer's side first."""
    table: Table
    """On a score sheet, its sitters are whoever played that deal."""
    sitters: list[Sitter]
    """By seat, as they are now."""
    seat: Seat | None
    own_name: str
    host: Seat | None
    names: dict[Seat, str]
    """Of the seated people only."""
    awaited: dict[Seat, str]
    """The names of those whose seats are kept."""
    freeable: list[tuple[str, str]]
    """For the host, the name and handle of each other person who is seated or awaited."""
    open_seats: list[Seat]
    news: list[str]
    to_move: bool
    """Whether the match is waiting for the visitor, even if they are still reading a score sheet."""
    others_went_on: bool
    stood_in_for: bool
    overdue: Seat | None
    """Whoever has kept the visitor waiting for long enough to go on without them."""
    uncounted: bool
    """Whether the match is over, and too little of it was the visitor's to go in their record."""
    taken_back: bool
    rematch_open: bool
    talk: dict[Seat, str]
    """What has just been said, unless the visitor has muted it."""
    calls: list[tuple[str, str]]
    """The same from watchers, each after their name."""
    line: Line
    night: AtNight | None
    league: League | None
    """For its members, before the match and after it."""

    @property
    def viewer(self) -> Seat:
        return self.table.view.seat

    @property
    def seating(self) -> Seating:
        return self.table.view.seating

    @property
    def is_host(self) -> bool:
        return self.seat is not None and self.seat is self.host

    @property
    def live(self) -> bool:
        return self.with_friends or self.seat is None

    @property
    def waiting(self) -> bool:
        """Whether the page's next change is up to someone else."""
        own_move = self.to_move or self.table.view.over if self.started else self.is_host
        return self.live and not self.over and not (self.seat is not None and own_move)

    @property
    def bots_level(self) -> Level | None:
        """As the seats stand; None when there is no bot."""
        if self.full:
            return None
        all_partner_people = self.seating.has_partners and len({seat.side for seat in self.names}) == 2
        return Level.HARD if all_partner_people else self.options.level

    @property
    def has_blind_nil(self) -> bool:
        """Whether it is on, and these rules ever offer it."""
        far_behind = tuple(0 if side == self.table.view.side else 999 for side in range(len(self.scores)))
        first_to_bid = replace(self.table.view, scores=far_behind, dealer=self.seating.after(self.viewer, -1))
        return self.options.blind_nil and first_to_bid.allows_blind_nil(self.viewer)

    @property
    def leads(self) -> bool:
        """Whether nobody has more than the viewer's side."""
        return self.scores[0] == max(self.scores)

    @property
    def tied(self) -> bool:
        """Whether only equal scores keep the match from being over."""
        someone_is_out = max(self.scores) >= self.options.target or min(self.scores) <= LOSING_SCORE
        return someone_is_out and not (self.over or self.options.length)

    @property
    def full(self) -> bool:
        return len(self.names) == self.seating.size

    @property
    def ready(self) -> bool:
        """Whether the visitor is a host who has company, and waits for nobody."""
        return self.is_host and len(self.names) > 1 and not self.awaited

    @property
    def ended_by_falling(self) -> bool:
        """Whether a side's fall to the losing score ended the match."""
        return self.over and not self.options.length and max(self.scores) < self.options.target

    @property
    def several_reached_target(self) -> bool:
        return self.over and not self.options.length and sorted(self.scores)[-2] >= self.options.target

    @property
    def fingerprint(self) -> str:
        """Changes only when the page does, so that the script does not redraw over a hint or a half-typed name."""
        view = self.table.view
        moves = view.draws_left, view.bids, len(view.plays), view.hand is None, view.passer
        position = self.deal_number, view.rules.seating, moves, self.to_move, self.over
        people = self.names, self.awaited, self.sitters, self.seat, self.host, self.open_seats, self.news, self.talk
        waits = self.overdue, self.stood_in_for, self.others_went_on and view.over, self.rematch_open
        shown = position, people, waits, self.calls, self.line, self.night, None if self.is_host else self.options
        return hashlib.sha256(repr(shown).encode()).hexdigest()[:12]


def match_page(snapshot: Snapshot, player: str, advice: Decision | None = None, notice: str | None = None) -> MatchPage:
    check_may_look(site(), record := snapshot.record, player)
    names, seat, view = Names(record, snapshot.players, player), record.seat_of(player), seen_by(record, player)
    address, options = url_for("matches.show", table_id=record.id), record.options
    number, over = shown_deal_number(record, seat), record.over
    sitters = [names.now_at(at)._replace(note=_note(record, at)) for at in view.seating.seats]
    others = [other for other in (*record.people.values(), *record.awaited.values()) if other != player]
    watching = seat is None or not record.started
    return MatchPage(
        id=record.id,
        address=address,
        revision=record.revision,
        with_friends=record.with_friends,
        options=options,
        started=record.started,
        over=over,
        winner=record.match.winner,
        talk=said_at_seats(record, seat),
        calls=said_by_watchers(record, names, player),
        line=line_of(record, names, player, named=bool((known := snapshot.players.get(player)) and known.chosen_name)),
        night=at_night(record, number, view),
        league=_league(record, player),
        deal_number=number,
        scores=own_first(record.match.scores, view.seat),
        table=Table(
            view=view,
            sitters=names.in_deal(number) if view.over else sitters,
            action=address,
            move_number=record.turn_number,
            offers=NONE if watching else allowed(record, view.seat).on_offer(record.match.deals[number - 1], view.seat),
            teach_url=f"{address}/teach" if options.teach else None,
            advice=advice,
            notice=notice,
            watching=watching,
        ),
        sitters=sitters,
        seat=seat,
        own_name="" if seat is None else player_name(snapshot.players[player]),
        host=record.seat_of(record.host) if record.host else None,
        names={at: names.of(other) for at, other in record.people.items()},
        awaited={at: names.of(other) for at, other in record.awaited.items()},
        freeable=[(names.of(p), snapshot.players[p].handle) for p in others if record.host == player and not over],
        open_seats=[] if record.night else open_seats(record, player),
        news=names.news(),
        to_move=seat is not None and record.turn is seat,
        others_went_on=any(at is not seat and not is_reading(record, at) for at in record.people),
        stood_in_for=seat in record.away and not over,
        overdue=_overdue(record, seat),
        uncounted=over and seat is not None and not record.night and not counts_for(record, player),
        taken_back=seat is not None and record.take_backs > 0,
        rematch_open=snapshot.rematch_open,
    )


def seen_by(record: MatchRecord, player: str) -> View:
    """From the visitor's seat. A watcher has no hand, and is put at South or, before the start, opposite the host."""
    match, seat = record.match, record.seat_of(player)
    if record.started:
        view = match.deals[shown_deal_number(record, seat) - 1].view(seat or Seat.SOUTH)
        if seat is None:
            return replace(view, hand=(), gave=(), received=(), drawing=None, discarded=(), last_kept=None)
        return view
    seating = match.seating
    if seat is None:
        seat = seating.after(record.players.index(record.host), seating.size // 2) if record.host else Seat.SOUTH
    return View(
        seat=seat,
        hand=(),
        dealer=match.first_dealer,
        bids=(None,) * seating.size,
        scores=match.scores,
        bags=match.bags,
        target=None if match.length else match.target,
        deals_left=match.length,
        rules=match.rules,
    )


def _note(record: MatchRecord, seat: Seat) -> str:
    if seat in record.away:
        return _("away")
    if seat in record.awaited:
        return _("seat kept")
    return _("reading the score") if record.turn is seat and is_reading(record, seat) else ""


def _overdue(record: MatchRecord, seat: Seat | None) -> Seat | None:
    due = record.turn if record.started or not record.host else record.seat_of(record.host)
    if seat is None or due is seat:
        return None
    left = seconds_of_patience(site(), record)
    return due if left is not None and left <= 0 else None


def _league(record: MatchRecord, player: str) -> League | None:
    if record.league and (record.over or not record.started):
        with suppress(NotFound):
            return league_of(site(), player, record.league)
    return None
