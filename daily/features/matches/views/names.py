"""What the people and bots of a match are called, now and in each deal's history."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from daily.features.matches.values.match_record import MatchRecord
from daily.features.matches.values.seat_history import Event, Mover, News, Role
from daily.features.players.service.players import Player
from daily.features.players.views.names import namesakes, player_name
from daily.refusals import N_
from daily.spades import Seat
from daily.table.views.card_table import Sitter, bot_sitter
from daily.web.languages import Language, _, language, on_page
from daily.web.reasons import name_on_page

_NEWS_MOVES = 8
"""News stays for this many moves, in which everyone has had a turn."""


def bot_at(seat: Seat) -> Sitter:
    """Each seat has a bot of its own, so that no name moves when people come and go."""
    return Sitter(_("Clover"), "rabbit") if seat is Seat.SOUTH else bot_sitter(seat - 1)


class Names:
    def __init__(self, record: MatchRecord, players: Mapping[str, Player], visitor: str) -> None:
        self._record, self._visitor = record, visitor
        self._names = _told_apart(frozenset(players[player] for player in record.remembered), language())

    def of(self, player: str | None) -> str:
        return self._names[player] if player else _("A former player")

    def now_at(self, seat: Seat) -> Sitter:
        player = self._record.players[seat]
        return self.mover(seat, Mover(Role.PERSON if player else Role.BOT, player))

    def mover(self, seat: Seat, mover: Mover) -> Sitter:
        own = mover.player == self._visitor
        if mover.role is Role.BOT:
            return bot_at(seat)
        if mover.role is Role.PERSON:
            return Sitter(_("You") if own else self.of(mover.player))
        name = _("Your stand-in") if own else _("{name}’s stand-in", name=self.of(mover.player))
        return Sitter(name, bot_at(seat).face)

    def in_deal(self, number: int) -> list[Sitter]:
        """By seat, everyone who moved there in that finished deal."""
        made = dict.fromkeys(self._record.movers(number))
        seats = self._record.match.seating.seats
        return [_as_one([self.mover(seat, mover) for at, mover in made if at is seat]) for seat in seats]

    def news(self) -> list[str]:
        record = self._record
        if not record.started:
            return [self._said(news) for news in record.news if news.event is not Event.SAT]
        return [self._said(news) for news in record.news if record.move_number - news.move_number < _NEWS_MOVES]

    def _said(self, news: News) -> str:
        name, bot, own = name_on_page(self.of(news.player)), bot_at(news.seat).name, news.player == self._visitor
        if news.event is Event.SAT:
            if own:
                return _("You took over from {bot}.", bot=bot)
            return on_page(N_("{name} took over from {bot}."), name=name, bot=bot)
        if news.event is Event.FREED:
            said = _("The host freed your seat.") if own else on_page(N_("The host freed {name}’s seat."), name=name)
        else:
            said = _("You left the table.") if own else on_page(N_("{name} left the table."), name=name)
        if self._record.started and not self._record.match.over:
            said += " " + _("{bot} plays that seat now.", bot=bot)
        return said


@lru_cache(maxsize=512)
def _told_apart(players: frozenset[Player], _spoken: Language) -> Mapping[str, str]:
    """Players with the same name get their tags. The tag goes first, since a seat cuts a long name short."""
    tagged = namesakes(players)
    return {one.id: f"#{one.tag} {player_name(one)}" if one.id in tagged else player_name(one) for one in players}


def _as_one(sitters: Sequence[Sitter]) -> Sitter:
    return Sitter(" / ".join(sitter.name for sitter in sitters), sitters[0].face)
