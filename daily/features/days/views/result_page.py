"""The result of a finished daily game."""

from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from daily.deals import calendar
from daily.features.accounts.service import passkeys
from daily.features.days import mode as daily_game
from daily.features.days.mode import DailyGame
from daily.features.days.service.games import has_finished
from daily.features.days.service.stars import verdict_of
from daily.features.days.values import Kind
from daily.features.days.views.labels import DayLabel, label_of, par_and_best
from daily.features.days.views.story import story_of
from daily.features.days.views.table_page import with_addresses
from daily.features.friends.service import friendships
from daily.features.friends.service.answers import late_answers
from daily.features.friends.service.duels import Duel, duels_on
from daily.features.friends.views.opened_links import opened_games
from daily.features.friends.views.share_text import share_text, share_url
from daily.features.leagues.service.leagues import leagues_of
from daily.features.leagues.service.rankings import LeaguePlace, place_in
from daily.features.players.service.players import Player, player_of
from daily.features.review.service.accuracies import accuracy_of, accuracy_of_replay
from daily.features.review.values import Accuracy
from daily.features.standings.service import standings
from daily.features.standings.service.standings import Place
from daily.features.standings.service.statistics import Streak, streak_of
from daily.spades import codes
from daily.storage.together import each, together
from daily.table.views.card_table import solo_sitters
from daily.web import current
from daily.web.current import site
from daily.web.formats import local_moment
from daily.web.languages import _

_MOST_LEAGUES = 5
_STREAK_WORTH_KEEPING = 3


class Share(NamedTuple):
    text: str
    url: str


@dataclass(frozen=True, kw_only=True)
class ResultPage:
    day: DayLabel
    follows_today: bool
    player: Player
    kind: Kind
    replay: bool
    score: int
    stars: int | None
    """None until the date has its reference field."""
    story: str
    accuracy: Accuracy | None
    """None until the game is judged."""
    place: Place
    why_practice: str | None
    streak: Streak
    share: Share | None
    """None for a replay, which also has no duels or leagues."""
    duels: list[tuple[Duel, str]]
    """Each with the address of its comparison."""
    answers: list[tuple[Duel, str]]
    """The same for friends' games of the deal that the player finished before this one."""
    leagues: list[LeaguePlace]
    offer_to_keep: bool
    """Whether the streak is worth keeping, and has no passkey yet."""
    practising: bool
    unfinished: date | None
    seconds_to_next: int | None
    """None if today's deal is waiting."""

    @property
    def today_waits(self) -> bool:
        return self.seconds_to_next is None and not self.replay

    @property
    def to_rescue(self) -> date | None:
        """A game left unfinished, or else the deal without which the streak will lapse."""
        return self.unfinished or self.streak.saved_by

    @property
    def tied_with(self) -> int:
        """How many other players have this game's ranked score."""
        return 0 if self.place.score is None else self.place.field.counts.get(self.place.score, 1) - 1

    @property
    def countdown(self) -> str:
        minutes, seconds = divmod(self.seconds_to_next or 0, 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def result_page(game: DailyGame, *, home: bool = False) -> ResultPage:
    served, on, player, today = site(), game.day.date, game.player, current.today()
    with together(served) as start:
        place = start(standings.place_of, served, on, player, game.kind)
        verdict = start(verdict_of, served, on, game.deal.margin())
        streak, named = start(streak_of, served, player, today, on), start(player_of, served, player)
        replay = start(daily_game.replay_under_way, served, player, on)
        unfinished = start(daily_game.left_unfinished, served, player, today)
        seconds_to_next = start(_seconds_to_next, player, on, today)
        accuracy, keys = start(_accuracy, game), start(passkeys.listed, served, player)
        duels, places = start(_duels, game), start(_places, game)
        answers = None if game.replay else start(late_answers, served, player, on)
    score, stars = game.deal.margin(), verdict.value.stars if verdict.value else None
    text = share_text(on, game.kind, score, stars, accuracy.value, streak.value)
    return ResultPage(
        day=label_of(game.day),
        follows_today=home,
        player=named.value,
        kind=game.kind,
        replay=game.replay,
        score=score,
        stars=stars,
        story=story_of(game.deal, solo_sitters()),
        accuracy=accuracy.value,
        place=place.value,
        why_practice=_why_practice(game) if place.value.score is None else None,
        streak=streak.value,
        share=None if game.replay else Share(text, share_url(on, player)),
        duels=with_addresses(player, duels.value),
        answers=with_addresses(player, answers.value) if answers else [],
        leagues=places.value,
        offer_to_keep=streak.value.current >= _STREAK_WORTH_KEEPING and not keys.value and not game.replay,
        practising=replay.value is not None,
        unfinished=unfinished.value,
        seconds_to_next=seconds_to_next.value,
    )


def result_json(game: DailyGame) -> dict[str, Any]:
    with together(site()) as start:
        place = start(standings.place_of, site(), game.day.date, game.player, game.kind)
        read, accuracy = start(par_and_best, game.day, game.deal, replay=game.replay), start(_accuracy, game)
        verdict = start(verdict_of, site(), game.day.date, game.deal.margin())
    score, field, possible = place.value.score, place.value.field, read.value
    return {
        "hands": [codes(hand) for hand in game.deal.hands],
        "points": game.deal.points,
        "score": game.deal.margin(),
        "stars": verdict.value and verdict.value.stars,
        "reference": verdict.value and verdict.value.reference,
        "rank": None if score is None else field.rank(score),
        "players": field.players,
        "par": possible.par,
        "best": None if possible.par is None else possible.best,
        "proven": None if possible.par is None else possible.proven,
        "best_with_bid": possible.best_with_bid,
        "proven_with_bid": None if possible.best_with_bid is None else possible.proven_with_bid,
        "accuracy": accuracy.value and accuracy.value.value,
    }


def _accuracy(game: DailyGame) -> Accuracy | None:
    if game.replay:
        return accuracy_of_replay(site(), game.day, game.deal)
    return accuracy_of(site(), game.player, game.day.date)


def _duels(game: DailyGame) -> list[Duel]:
    if game.replay:
        return []
    served, on, player = site(), game.day.date, game.player
    with together(served) as start:
        friends, opened = start(friendships.latest, served, player), start(opened_games, on, player)
    links = {one.sharer.id: one.token for one in opened.value}
    return duels_on(served, player, on, game.deal, links, friends.value, friendships.AT_A_TIME)


def _places(game: DailyGame) -> list[LeaguePlace]:
    leagues = [] if game.replay else leagues_of(site(), game.player)[:_MOST_LEAGUES]
    return each(site(), lambda league: place_in(site(), league, game.player, game.day.date), leagues)


def _seconds_to_next(player: str, on: date, today: date) -> int | None:
    # A friend's link can lead to a date ahead of the player's own, or behind it.
    if on < today or (on > today and not has_finished(site(), player, today)):
        return None
    return int((calendar.midnight(on + calendar.ONE_DAY, current.zone()) - site().now()).total_seconds())


def _why_practice(game: DailyGame) -> str:
    on, now = game.day.date, site().sure_now()
    if game.replay:
        return _("Practice: only your first game of a deal counts.")
    if calendar.is_closed(on, now):
        closing = local_moment(calendar.closes_at(on))
        return _("Practice: this deal closed on {moment}, and only games finished by then count.", moment=closing)
    if now < calendar.last_start(on):
        return _("Practice: this game was taken out of the standings.")
    return _("Practice: this date had ended everywhere on Earth when you began.")
