"""A match as it is stored: who sits where and who has, the options, and each deal's cards and moves."""

from dataclasses import dataclass, replace
from datetime import datetime

from daily.bots import Level
from daily.deals.match_options import Options
from daily.features.matches.values.seat_history import Mover, News, Role, Spell, mover_at, seats_held
from daily.features.matches.values.talk import Call, Remark
from daily.spades import Hand, Match, Seat, View
from daily.table.shortcuts import turn_number


@dataclass(frozen=True, kw_only=True)
class MatchRecord:
    id: str
    revision: int = 0
    """Goes up by one with every change; 0 until the table is stored."""
    with_friends: bool
    level: Level
    """The level of two bots who are partners. A bot beside a person, or in a person's place, is always Hard."""
    teach: bool
    match: Match
    """Has no deals until the host starts."""
    players: tuple[str | None, ...]
    """By seat; None is a free seat before the start, and a bot after it."""
    host: str | None
    away: frozenset[Seat] = frozenset()
    """People for whom a bot plays until they return."""
    sheets_read: tuple[int, ...] = (0, 0, 0, 0)
    """By seat, how many deals were over when the person last went on."""
    waiting_since: datetime
    """When the minute for the present turn began."""
    rematch: str | None = None
    kept_for: tuple[str | None, ...] = (None,) * 4
    """By seat, who is awaited from the match before, or from the line."""
    history: tuple[Spell, ...] = ()
    """In order, from the start."""
    news: tuple[News, ...] = ()
    talk: tuple[Remark, ...] = ()
    """The last thing said at each seat."""
    calls: tuple[Call, ...] = ()
    """The last few things that watchers said."""
    line: tuple[str, ...] = ()
    """Watchers who wait for a seat, the next first."""
    night: str | None = None
    """The game night that dealt the cards and gives out the seats."""
    league: str | None = None
    """The league in whose record the match counts."""
    cards: tuple[tuple[Hand, ...], ...] = ()
    """The hands of each deal in turn, if they were handed in. Any further deal is shuffled."""
    take_backs: int = 0
    """A match with any is in nobody's wins or progress."""
    resting: frozenset[Seat] = frozenset()
    """People who have asked for the rest of this deal to be played. Nobody else is told."""

    @property
    def options(self) -> Options:
        match = self.match
        return Options(
            level=self.level,
            target=match.target,
            length=match.length,
            blind_nil=match.blind_nil,
            teach=self.teach,
            rules=match.rules,
        )

    @property
    def started(self) -> bool:
        return bool(self.match.deals)

    @property
    def over(self) -> bool:
        return self.match.over

    @property
    def people(self) -> dict[Seat, str]:
        return {seat: player for seat, player in zip(Seat, self.players, strict=True) if player}

    @property
    def awaited(self) -> dict[Seat, str]:
        return {seat: player for seat, player in zip(Seat, self.kept_for, strict=True) if player}

    @property
    def remembered(self) -> set[str]:
        """Every player whose id is in the record."""
        former = [spell.mover.player for spell in self.history] + [news.player for news in self.news]
        watchers = (*self.line, *(call.player for call in self.calls))
        return {player for player in (*self.players, *self.kept_for, *former, *watchers) if player}

    @property
    def turn(self) -> Seat | None:
        return self.match.deals[-1].turn if self.started else None

    @property
    def to_move(self) -> str | None:
        """The person whose turn it is."""
        return None if self.turn is None else self.players[self.turn]

    @property
    def move_number(self) -> int:
        """Counts through the whole match, so that a form from an earlier deal is never taken for this one's."""
        return sum(len(deal.moves) for deal in self.match.deals)

    @property
    def turn_number(self) -> int:
        """What a form sends back."""
        return turn_number(self.move_number, self.take_backs)

    def seat_of(self, player: str) -> Seat | None:
        return Seat(self.players.index(player)) if player in self.players else None

    def first_move_of(self, deal_number: int) -> int:
        return sum(len(deal.moves) for deal in self.match.deals[: deal_number - 1])

    def movers(self, deal_number: int) -> list[tuple[Seat, Mover]]:
        """For each move of that deal, counted from 1, its seat and who made it."""
        seats = self.match.deals[deal_number - 1].movers
        return [
            (seat, mover_at(self.history, seat, number) or Mover(Role.BOT))
            for number, seat in enumerate(seats, self.first_move_of(deal_number))
        ]

    def seen_in_this_deal(self, player: str) -> list[View]:
        """The view from each seat that the player has had in it, unless cards have come there since they left."""
        deal, first = self.match.deals[-1], self.first_move_of(len(self.match.deals))
        views = []
        for seat in set(seats_held(self.history, player, first)):
            spells = [spell for spell in self.history if spell.seat is seat]
            last = max(at for at, spell in enumerate(spells) if spell.mover.player == player)
            views.append(now := deal.view(seat))
            for following in spells[last + 1 : last + 2]:
                then = deal.rewound(following.since - first).view(seat)
                if then.draws_left or not {*(now.hand or ())} <= {*(then.hand or ())}:
                    views[-1] = then
        return views

    def noting_movers(self, since: int) -> "MatchRecord":
        """With a spell from that move on for each seat that has changed hands."""
        if not self.started:
            return self
        now = [
            Mover(Role.BOT if player is None else Role.STAND_IN if seat in self.away else Role.PERSON, player)
            for seat, player in zip(Seat, self.players, strict=True)
        ]
        seats = self.match.seating.seats
        begun = [Spell(seat, since, now[seat]) for seat in seats if mover_at(self.history, seat, since) != now[seat]]
        return replace(self, history=(*self.history, *begun))


def without(by_seat: tuple[str | None, ...], player: str) -> tuple[str | None, ...]:
    return tuple(None if other == player else other for other in by_seat)
