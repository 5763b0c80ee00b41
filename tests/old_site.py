"""A site of any age, on which one player has used everything every day, and what each of its pages costs them.

The past is written through the stores, since playing it would take hours. Today is played through the site.
"""

import gc
import random
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from unittest.mock import patch

import msgspec

from daily.bots import Level
from daily.coach import Mark
from daily.deals import calendar
from daily.deals.contest import event_closes, monday_of
from daily.deals.day import DayKind, draw_day
from daily.deals.lines import line_of
from daily.deals.periods import dates_between, periods_of
from daily.features.accounts.service import codes
from daily.features.contests.service import contests
from daily.features.contests.store import entries, register
from daily.features.days.service.days import stored_days
from daily.features.days.service.stars import verdicts_of
from daily.features.days.store import days, games, solutions
from daily.features.days.values import Kind, Record
from daily.features.friends.service import friendships
from daily.features.friends.service.shared_games import share_token
from daily.features.leagues.service import leagues, summing, tables
from daily.features.leagues.store import endings
from daily.features.leagues.values import LeagueMatch, LeagueNight
from daily.features.matches.store import outcomes
from daily.features.matches.store.matches import MATCHES
from daily.features.matches.store.outcomes import Outcome
from daily.features.nights.store import NIGHTS
from daily.features.players.service import players, recovery
from daily.features.players.service.players import Player
from daily.features.puzzles.service import mistakes, stock
from daily.features.puzzles.store import catalogue, day_totals, solvers
from daily.features.puzzles.values import Mistake, Totals
from daily.features.review import store as accuracies
from daily.features.review.values import Accuracy
from daily.features.standings.service import finishing
from daily.features.standings.service.statistics import streak_of
from daily.features.standings.store import leaderboards, results, totals
from daily.features.standings.values import Result
from daily.jobs import Lane
from daily.settings import Settings
from daily.site import Site
from daily.storage.connection import Script, connect, keys_like
from daily.storage.keys import CLOCK
from daily.storage.live_records import LIFE
from daily.storage.together import each
from daily.trainer.themes import Score, Theme, added
from tests import matches, nights
from tests.events import finish_deal, plain_event
from tests.playing import finish
from tests.puzzles import attempt, puzzle_of
from tests.round_trips import cost
from tests.visitor import Visitor
from tests.working import do_jobs

FIRST_SUNDAY = date(2026, 12, 6)
SETTINGS = Settings(seed="test seed", rate_limits=False)
FRIENDS = 4
PUZZLES_A_DAY = 3
DAY_OFF = 45
"""The player misses one day in so many."""
OLD_DATE = calendar.date_of(2)
POSITION = "?hand=AK4.Q72.K953.J86"
NO_PAGES = ("static", "matches.live", "nights.live")
"""The last two are streams, which send their page again whenever it changes."""
# What a query makes another page of.
QUERIES = {"/archive": "?kind=nil", "/puzzles": "?theme=bags", "/me/keep": "?leaving=1"}

_DAY = draw_day("an old site", calendar.FIRST_DATE)
_FIELD = dict.fromkeys(range(-200, 200, 10), 4)
_KINDS = list(DayKind)
_ONCE_CLOSED = ("review.best", "contests.review")


class OldSite:
    def __init__(self, app, redis_url, today, members=12):
        with connect(redis_url) as redis:
            # Whatever was here goes, but for the coach's work, which is slow and the same on every site.
            for key in list(keys_like(redis)):
                if not key.startswith((b"judged:", b"jobs:answer:")):
                    redis.delete(key)
            # Redis learns a script once in its life, which is no page's cost.
            for script in (found for found in gc.get_objects() if type(found) is Script):
                redis.script_load(script._source)
        self.now = _afternoon(calendar.FIRST_DATE)
        self.site = app.extensions["site"] = Site.open(redis_url, SETTINGS, lambda: self.now)
        self.app, self.today, self.visitor, self.luck = app, today, Visitor(app), random.Random(0)
        self.player, self.twin = self.visitor.id, "twin00000000"
        self.others = [f"member{number:06}" for number in range(1, members)]
        self.friend, self.past = self.others[0], dates_between(calendar.FIRST_DATE, today - calendar.ONE_DAY)
        with patch("random.SystemRandom", partial(random.Random, 0)), _doing_jobs(self.site):
            self._first_day()
            self._days()
            self._puzzles()
            self._events()
            self._gatherings()
            self._today()

    def costs(self):
        """Of every page, by its route. This is the first that anybody sees of the league that is called unviewed."""
        found, site, visitor = {}, self.site, self.visitor
        link = f"/s/{calendar.number(self.today)}/{share_token(site, self.today, self.friend)}"
        for name, path in (("/", "/"), ("/s/…", link), ("/leagues/…", f"/leagues/{self.unviewed.id}")):
            found[f"{name}, before playing"] = self.cost_of(visitor.get, path)
        stranger = Visitor(self.app)
        stranger.get("/")
        found["/me/devices, as a stranger"] = self.cost_of(stranger.get, "/me/devices")
        form = stranger.page("/me/devices").form("device")
        found["Signing out, with no results"] = self.cost_of(stranger.submit, form)
        for way in ("link", "code"):
            stranger = Visitor(self.app)
            path = self._link if way == "link" else self._type_code(stranger)
            found[f"The offer to sign in by a {way}, with no results"] = self.cost_of(stranger.get, path)
            form = stranger.page(path).form(path)
            found[f"Signing in by a {way}, with no results"] = self.cost_of(stranger.submit, form)
        last, form = visitor.play(bid=13, turns=13)["legal"][0], visitor.page().form("card")
        found["The finishing turn"] = self.cost_of(visitor.submit, form, {"X-Swap": "1"}, card=last)
        self._after_playing()
        return found | {name: self.cost_of(visitor.get, path) for name, path in self._pages()}

    def last_costs(self):
        """Of joining the player's record to another that has a third as many days, and of deleting the two.

        Each request waits in vain for its job, which costs it the most.
        """
        site, visitor, link, found = self.site, self.visitor, self._link, {}
        for name, path, field in (
            ("A join by a code", self._type_code(visitor), "join"),
            ("A join by a link", link, "join"),
            ("A deletion", "/me/delete", "/me/delete"),
        ):
            form = visitor.page(path).form(field)
            with cost() as found[name], patch("daily.jobs.declaring.pause"):
                assert visitor.submit(form, join="1").status_code in (202, 303)
            if path != "/sign-in":
                with cost() as found[f"{name}: its job"]:
                    do_jobs(site, Lane.RECORDS)
                assert (results.count(site, self.twin) > 0.9 * len(self.past)) == (path == link)
        return found

    @property
    def _link(self):
        return f"/recover/{self.values['/recover/']['token']}"

    def _type_code(self, visitor):
        codes.make_code(self.site, self.twin, "another device")
        return visitor.post("/recover", code=codes.live_code(self.site, self.twin).code).location

    def cost_of(self, send, *arguments, **fields):
        random.seed(0)  # The next puzzle is looked for in the same place on every site.
        with cost() as spent, _doing_jobs(self.site) as waited:
            response = send(*arguments, **fields)
        assert response.status_code in (200, 202, 302, 303) or arguments == ("/metrics",), (arguments, response.status)
        # What it waited for was a job's work, so it is the next view that tells.
        return self.cost_of(send, *arguments, **fields) if waited.called else spent

    def _pages(self):
        """Every route, and each that has a date both for today and for a closed date."""
        for rule in self.app.url_map.iter_rules():
            if "GET" not in rule.methods or rule.endpoint in NO_PAGES:
                continue
            own = [values for start, values in self.values.items() if rule.rule.startswith(start)]
            known = {name: value for values in own for name, value in values.items()}
            variants = {"": known}
            if "on" in rule.arguments:
                variants[", closed"] = known | {"on": OLD_DATE}
                if "/versus/<token>" in rule.rule:
                    variants[", closed"]["token"] = share_token(self.site, OLD_DATE, self.friend)
            if "kind" in rule.arguments:
                variants[", a challenge"] = known | self.values["/challenges/"]
            if "league_id" in rule.arguments:
                variants[", unviewed"] = known | {"league_id": self.unviewed.id}
            if rule.endpoint in _ONCE_CLOSED:
                del variants[""]
            for variant, values in variants.items():
                path = rule.build({name: values[name] for name in rule.arguments - set(rule.defaults or ())})[1]
                yield rule.rule + variant, path + POSITION * path.startswith("/analyse")
            if rule.rule in QUERIES:
                yield rule.rule + QUERIES[rule.rule], rule.rule + QUERIES[rule.rule]

    def _move_to(self, on):
        self.now = _afternoon(on)
        self.site.redis.delete(CLOCK)

    def _first_day(self):
        site, first = self.site, calendar.FIRST_DATE
        each(site, self._store_day, dates_between(first, calendar.newest_date(_afternoon(self.today))))
        self.league = leagues.create(site, self.player, "Long seasons", weeks=26)
        self.unviewed = leagues.create(site, self.player, "Unviewed")
        leagues.plan_seasons(site, self.player, self.unviewed, first, None, among_members=False)
        for other in self.others:
            players.rename(site, other, other.title())
            for league in (self.league, self.unviewed):
                leagues.join(site, other, leagues.invitation_code(league))
        players.rename(site, self.twin, "Twin")
        # Every date has the same cards, so these three games can stand for all.
        self.deals = [finish(site, other, first, bid) for bid, other in zip((13, 2, 3), self.others, strict=False)]
        for other in self.others[:FRIENDS]:
            games.save_first(site, first, other, None, Record(Kind.RANKED, self.deals[0].moves))
            assert friendships.answer_link(site, self.player, first, share_token(site, first, other))

    def _store_day(self, on):
        days.write_once(self.site, replace(_DAY, date=on, kind=_KINDS[calendar.number(on) % len(_KINDS)]))
        solutions.set_field(self.site, on, _FIELD)

    def _days(self):
        site, records = self.site, [Record(Kind.RANKED, deal.moves) for deal in self.deals]
        played = [(record, finishing.finish_of(_DAY, record)) for record in records]
        recent, closed = self.past[-15:], calendar.last_closed(_afternoon(self.today))

        def play(game):
            on, player = game
            record, end = played[0] if on == OLD_DATE and player == self.player else self.luck.choice(played)
            # Nobody can look at the others' old games but on the one old date that is visited.
            if player in (self.player, self.twin) or on == OLD_DATE or (on in recent and player in friends):
                games.save_first(site, on, player, None, record)
                games.settled(site, on, player)
            else:
                end = replace(end, score=self.luck.randrange(-200, 200))
            if player in (self.player, self.twin, *friends) or on == OLD_DATE:
                leaderboards.enter(site, on, player, end)
            results.add_result(site, player, on, Result(end.score, False, end.line[0], end.made))
            accuracies.keep(site, player, on, Accuracy(self.luck.randrange(60, 100), (Mark.GOOD,) * 14))

        def close(on):
            solutions.set_par(site, on, self.deals[0].margin(), line_of(self.deals[0]))
            if on <= closed:
                leaderboards.make_final(site, on)
                days.mark_closed(site, on)

        friends = self.others[:FRIENDS]
        own = [on for on in self.past if calendar.number(on) % DAY_OFF]
        each(site, play, [(on, self.player) for on in own] + [(on, self.twin) for on in self.past[::3]])
        each(site, play, ((on, other) for on in self.past for other in self.others))
        each(site, close, [*self.past, self.today])
        for on in own:
            game = {"first": ((on, 80),), "latest": ((on, 80),), "weeks": {periods_of(on)[0].first: (1, 80)}}
            day_totals.add(site, self.player, on, Totals(days=1, games=1, **game))
        for period in {period for on in self.past for period in periods_of(on)}:
            totals.raise_to(site, period, dict.fromkeys([self.player, self.twin, *self.others], 250.0))

    def _puzzles(self):
        """The site has mined more than the player can try, as it does in its first weeks. Their twin tried six."""
        site, starting = self.site, stock.starting_set()
        copies = "!$*,;" if len(self.past) > 1000 else "!$"
        mined = [one._replace(id=one.id[:-1] + copy) for copy in copies for one in starting.headings]
        catalogue.index(site, starting.name, [*starting.headings, *mined])
        attempt(site, self.player, played := puzzle_of())
        rating = solvers.load(site, self.player).rating
        near = [one.id for one in (*starting.headings, *mined) if abs(one.rating + 120 - rating.value) < 500]
        near = [name for name in near if name != played.id]
        chosen = self.luck.sample(near, min(len(near), PUZZLES_A_DAY * len(self.past)))
        for player, names in ((self.player, chosen), (self.twin, near[:6])):
            site.redis.hset(solvers.tried_key(player), mapping=dict.fromkeys(names, '[["AS"],true,0]'))
            solver = solvers.load(site, player)
            themes = added(solver.themes, {Theme.BAGS: Score(len(names), len(names))})
            site.redis.set(solvers.solver_key(player), msgspec.json.encode(replace(solver, themes=themes)))

    def _events(self):
        site, first = self.site, plain_event(monday_of(self.now), deals=2)
        register.write_once(site, first)
        for player in (self.player, self.friend):
            finish_deal(site, first, player)
        entry = entries.load(site, first, self.player)
        for monday in sorted({monday_of(_afternoon(on)) for on in (*self.past, self.today)})[1:]:
            register.write_once(site, event := replace(first, id=str(monday), closes=event_closes(monday)))
            register.add_to_list(site, self.player, event, self.now)
            for player in (self.player, self.friend):
                entries.save(site, event, player, None, entry, self.now)

    def _gatherings(self):
        """A match a day, a game night every other day and a challenge a week. Those of over 30 days ago are gone."""
        site = self.site
        match = matches.finish(site, matches.friends(site, self.player, self.friend, length=1, level=Level.EASY))
        night = nights.play_round(site, nights.start(site, nights.gathered(site, self.player, self.friend), rounds=1))
        assert night.over

        def count(on):
            number, seated = calendar.number(on), self.luck.sample([self.player, *self.others[:FRIENDS]], 4)
            outcomes.add(site, self.player, f"table{number:05}", Outcome("friends", won=number % 2 == 0))
            for league in (self.league, self.unviewed):
                ended = LeagueMatch(_afternoon(on), seated, number % 2)
                endings.add_match(site, league.id, f"table{number:05}", ended, 10_000)
                if number % 7 == 2:
                    places = [(player, 100.0 - place) for place, player in enumerate(seated)]
                    endings.add_night(site, league.id, f"night{number}", LeagueNight(ended.ended, places), 10_000)

        each(site, count, self.past[1:][-tables.MOST_MATCHES :])
        for on in self.past[1:][-2 * LIFE.days :]:
            self._move_to(on)
            number, kept = calendar.number(on), self.today - on < LIFE
            MATCHES.save(site, copy := replace(match, id=f"table{number:05}", revision=0))
            MATCHES.list_as_over(site, copy)
            if not kept:
                MATCHES.remove(site, replace(copy, revision=1))
            elif number % 2:
                NIGHTS.save(site, copy := replace(night, id=f"night{number:05}", revision=0))
                NIGHTS.list_as_over(site, copy)
            if kept and (self.today - on).days % 7 == 0:
                contests.make_challenge(site, self.player, 3, self.league.id)

    def _today(self):
        site, today, player, friend = self.site, self.today, self.player, self.friend
        # The summary of old results is at its oldest, so that the first page has to bring it up to date.
        self._move_to(max(today - timedelta(6), calendar.FIRST_DATE))
        streak_of(site, player), streak_of(site, friend), streak_of(site, self.twin)
        self._move_to(today)
        for other in self.others:
            games.save_first(site, today, other, None, Record(Kind.RANKED, self.deals[1].moves))
        finishing.drain(site, today)
        summing.write_down_all(site)
        challenge = contests.make_challenge(site, friend, 3, self.league.id)
        for one in (friend, player):
            finish_deal(site, challenge, one)
        table = matches.friends(site, player, friend, level=Level.EASY)
        table = matches.until(site, table, lambda table: table.match.finished_deals and table.turn == 0)
        night = nights.start(site, nights.gathered(site, friend, player, league=self.league.id))
        nights.play_round(site, night)
        recovery.replace_recovery_token(site, self.twin, None)
        code = leagues.invitation_code(leagues.create(site, friend, "Another"))
        self.values = {
            "/": {"on": today, "league_id": self.league.id, "code": code, "table_id": table.id, "night_id": night.id}
            | {"deal": calendar.number(today), "token": share_token(site, today, friend), "span": "month", "hour": 9}
            | {"handle": Player(friend).handle, "kind": "events", "name": str(monday_of(self.now)), "number": 1}
            | {"sheet": "help", "moves": "start", "line": "start", "action": "say"}
            | {"game": self.visitor.get(f"/analyse/play{POSITION}").location.rpartition("/")[2]},
            "/puzzles/": {"name": puzzle_of().id},
            "/lessons/": {"name": "trick"},
            "/challenges/": {"kind": "challenges", "name": challenge.id},
            "/friends/": {"token": friendships.token_for(site, player, friend)},
            "/recover/": {"token": recovery.recovery_token(site, self.twin)},
        }
        for league in (self.league, self.unviewed):
            tables.sum_up(site, league.id)
        # A process reads each day and each picture once, for whoever first asks.
        stored_days(site, self.past)
        verdicts_of(site, dict.fromkeys(self.past, 0))
        for path in ("/preview.png", f"/analyse.png{POSITION}"):
            Visitor(self.app).get(path)

    def _after_playing(self):
        """A replay of each date that is visited, and two mistakes from every game."""
        site, player, record = self.site, self.player, Record(Kind.PRACTICE, self.deals[0].moves)
        for on in (OLD_DATE, self.today):
            games.restart_replay(site, on, player, record)
        accuracies.keep(site, player, self.today, Accuracy(50, (Mark.GOOD,) * 14))
        puzzles = [stock.puzzle_named(site, one.id) for one in stock.starting_set().headings[: len(self.past[-50:])]]
        made = [Mistake.of(puzzle, puzzle.line[0], self.now) for puzzle in puzzles] * 2
        mistakes.add(site, player, {f"{number:010x}": mistake for number, mistake in enumerate(made)})
        self.values["/puzzles/mistakes/"] = {"name": f"{len(made) - 1:010x}"}


def _doing_jobs(site):
    return patch("daily.jobs.declaring.pause", side_effect=lambda *_: do_jobs(site, Lane.PROMPT))


def _afternoon(on):
    return datetime.combine(on, time(14), UTC)
