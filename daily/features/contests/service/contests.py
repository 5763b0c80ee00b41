"""Finding an event or a challenge, having the week's event chosen, and making a challenge."""

import random
import re
from datetime import date, timedelta
from functools import lru_cache

from daily import tokens
from daily.deals.board import Board
from daily.deals.contest import CHALLENGE_LIFE, EVENT_LIFE, Contest, DealVersion, monday_of
from daily.deals.events import choose_event
from daily.features.contests.store import entries, register
from daily.features.contests.values import Entry
from daily.features.leagues.service import leagues, tables
from daily.features.players.service.players import Player, player_of
from daily.jobs import Lane, job
from daily.refusals import N_, Conflict, NotFound, NotReady
from daily.site import Site
from daily.spades import Seat, shuffled_hands
from daily.storage.together import each

MOST_CHALLENGES = 50
"""The most unfinished challenges that one player may have made or begun."""
_ID_LENGTH = 14
_AHEAD = timedelta(days=2)


@job("choose-event", Lane.WEEKLY)
def choose(site: Site, monday: date) -> None:
    if not register.exists(site, monday.isoformat()):
        register.write_once(site, choose_event(site.seed, monday))


@job("plan-events", Lane.SPARE, every=timedelta(minutes=10))
def plan(site: Site) -> None:
    for rank, monday in enumerate((monday_of(site.now()), monday_of(site.now() + _AHEAD))):
        if not register.exists(site, monday.isoformat()):
            choose.ask(site, monday, rank=rank)


def this_week(site: Site) -> Contest:
    return event_named(site, monday_of(site.now()).isoformat())


def event_named(site: Site, name: str) -> Contest:
    """The event of this week or an earlier one. Raises `NotFound` or `NotReady`."""
    monday = monday_of(site.now())
    if re.fullmatch("[0-9-]{10}", name) and name <= monday.isoformat() and (event := stored(site, name)):
        return event
    if name != monday.isoformat():
        raise NotFound(N_("There is no event at this link."))
    choose.ask(site, monday, rank=0)
    raise NotReady(N_("This week’s deals are being chosen, which takes a few minutes."))


def challenge_named(site: Site, name: str) -> Contest:
    challenge = stored(site, name) if tokens.well_formed(name) else None
    if challenge is None or challenge.closes <= site.sure_now():
        message = N_("There is no challenge at this link. One is cleared away {days} days after it is made.")
        raise NotFound(message, days=CHALLENGE_LIFE.days)
    return challenge


def entry_of(site: Site, contest: Contest, player: str) -> Entry | None:
    return entries.load(site, contest, player)


def challenges_of(site: Site, player: str) -> list[tuple[Contest, Entry | None]]:
    return with_entries(site, player, challenge_names(site, player))


def challenge_names(site: Site, player: str) -> list[str]:
    """Those that the player has made or begun, and that have not ended. The latest first."""
    return register.challenges(site, player, site.sure_now())


def with_entries(site: Site, player: str, names: list[str]) -> list[tuple[Contest, Entry | None]]:
    """Those of the named contests that are still there."""

    def read(name: str) -> tuple[Contest, Entry | None] | None:
        contest = stored(site, name)
        return (contest, entries.load(site, contest, player)) if contest else None

    return [row for row in each(site, read, names) if row]


def challenger(site: Site, name: str, handle: str) -> Player | None:
    """The player of that handle, if they have begun that challenge."""
    begun = entries.load_all(site, challenge) if (challenge := stored(site, name)) else {}
    return next((player_of(site, player) for player in begun if Player(player).handle == handle), None)


def players_in(site: Site, contest: Contest) -> int:
    """How many have finished a deal."""
    return entries.players_above(site, contest)


def maker_of(site: Site, name: str) -> Player | None:
    """Who made the challenge, unless they have deleted their data."""
    return player_of(site, maker) if (maker := register.maker(site, name)) else None


def stored(site: Site, name: str) -> Contest | None:
    try:
        return _read_once(site, name)
    except LookupError:
        return None


def earlier_event(site: Site, event: Contest) -> str | None:
    name = (date.fromisoformat(event.id) - EVENT_LIFE).isoformat()
    return name if register.exists(site, name) else None


def make_challenge(site: Site, player: str, deals: int, league_id: str | None = None) -> Contest:
    league = leagues.league_of(site, player, league_id) if league_id else None
    luck = random.SystemRandom()
    boards = (Board(hands=shuffled_hands(luck.randrange), dealer=luck.choice(list(Seat))) for _ in range(deals))
    versions = tuple((DealVersion(board, {}),) for board in boards)
    challenge = Contest(tokens.random_token(_ID_LENGTH), versions, site.now() + CHALLENGE_LIFE)
    enlist(site, player, challenge)
    register.write_once(site, challenge, CHALLENGE_LIFE)
    register.set_maker(site, challenge.id, player, CHALLENGE_LIFE)
    if league:
        tables.note_challenge(site, league, challenge.id)
    return challenge


def enlist(site: Site, player: str, contest: Contest) -> None:
    """Add the contest to the player's list.

    Call this before storing an entry, so that a crash never leaves an entry that the list lacks.
    """
    if not contest.is_event:
        others = set(register.challenges(site, player, site.sure_now())) - {contest.id}
        if len(others) >= MOST_CHALLENGES:
            raise Conflict(N_("You can be in at most {limit} challenges at a time."), limit=MOST_CHALLENGES)
    register.add_to_list(site, player, contest, site.sure_now())


@lru_cache(maxsize=64)
def _read_once(site: Site, name: str) -> Contest:
    """A contest never changes, so it is cached. A missing one raises, so that its absence is not cached."""
    if (contest := register.load(site, name)) is None:
        raise LookupError(name)
    return contest


def reopen_events(site: Site) -> list[str]:
    """Reopen the events that were sealed before their time, and return their ids."""
    events = filter(None, (register.load(site, name) for name in register.every_event(site)))
    return [event.id for event in events if site.now() < event.closes and entries.unseal(site, event)]
