"""A league's days, and the rankings that are built from them.

A closed day is written down once, with the rankings that end on it: by a job, and in any case before a member joins,
goes, or has their results moved. So a day that is not written yet can still be worked out from the members' results.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import partial
from itertools import chain

from daily import clock
from daily.deals import calendar
from daily.deals.periods import Period, dates_between
from daily.deals.ranking import Field
from daily.deals.seasons import Season, plan_on, season_on
from daily.features.leagues.service.tallies import Tally
from daily.features.leagues.store import closed_days, membership
from daily.features.leagues.values import League, Member, Places, Play, Race
from daily.features.review.service import accuracies
from daily.features.standings.service import finishing
from daily.features.standings.service.standings import field_of
from daily.features.standings.service.statistics import results_on
from daily.site import Site
from daily.storage import devices
from daily.storage.together import each, together

_WAIT_FOR_JUDGING = timedelta(weeks=1)
"""How long after its end a ranking by accuracy is looked at again, to be written down once its games are judged."""


def write_down(site: Site, league_id: str) -> None:
    """Store the league's results for every closed day that it lacks, without waiting for the job."""
    closed = calendar.last_closed(site.sure_now())
    while (league := membership.load(site, league_id)) and (dates := dates_between(league.unwritten, closed)):
        finishing.freeze_through(site, closed)
        history = History(site, league, _being_joined(site, league))
        days = history.days(dates)
        earlier = dates_between(max(dates[0] - _WAIT_FOR_JUDGING, league.plans[0].start), dates[0] - calendar.ONE_DAY)
        ended = [race for on in (*earlier, *dates) for race in _ending_on(league, on) if history.is_settled(race)]
        final = {race: rows for race, rows in history.final(ended).items() if rows or history.was_played(race)}
        closed_days.write_down(site, league, days, final)


def reopen(site: Site) -> int:
    """Undo in every league what a clock that was ahead has stored, and count the leagues that had any.

    Days that have not really closed are forgotten, and whatever began in the future begins today.
    """
    now, changed = site.now(), 0
    for league in filter(None, (membership.load(site, league_id) for league_id in membership.every_id(site))):
        if league.plans[0].start > calendar.newest_date(now):
            membership.save_setting(site, league.id, "plans", (league.plans[-1]._replace(start=now.date()),))
        late = {player: member for player, member in league.members.items() if member.joined > now + clock.JUMP}
        for player, member in late.items():
            membership.redate(site, league.id, player, Member(now, min(member.since, now.date())))
        forgot = closed_days.forget_from(site, league.id, calendar.last_closed(now) + calendar.ONE_DAY)
        changed += bool(forgot or late)
    return changed


def scores_on(site: Site, league: League, dates: Sequence[date]) -> dict[date, dict[str, int | None]]:
    """By date, the scores of the members who count on it and have played. A game with Teach has None."""
    results = results_on(site, [*league.members, *league.left], dates)
    return {
        on: {
            player: None if days[on].assisted else days[on].score
            for player, days in results.items()
            if on in days and league.counts(player, on)
        }
        for on in dates
    }


class History:
    """A league's past days and rankings. It caches what it reads, so use it for one request only."""

    def __init__(self, site: Site, league: League, being_joined: Mapping[str, str] | None = None) -> None:
        self.site, self.league, self._being_joined = site, league, being_joined or {}
        self._days: dict[date, list[Play]] = {}

    def days(self, dates: Sequence[date]) -> dict[date, list[Play]]:
        if new := {on for on in dates if on not in self._days}:
            self._days |= self._read(new)
        return {on: self._days[on] for on in dates}

    def final(self, races: Sequence[Race]) -> dict[Race, Places]:
        """The final rows of weeks and seasons that have closed."""
        written = closed_days.rankings(self.site, self.league.id, races)
        missing = [race for race, rows in written.items() if rows is None]
        self.days([on for race in missing for on in self._dates_of(race)])
        worked_out = dict(zip(missing, each(self.site, self._at_the_end, missing), strict=True))
        return {race: worked_out[race] if rows is None else rows for race, rows in written.items()}

    def was_played(self, race: Race) -> bool:
        return any(self.days(self._dates_of(race)).values())

    def is_settled(self, race: Race) -> bool:
        """False for a ranking by accuracy that a game has yet to be judged for."""
        days = self.days(race.period.dates) if race.by == "accuracy" else {}
        return not unjudged(days)

    def tallies(self, dates: Sequence[date], before: Mapping[str, Tally] | None = None) -> dict[str, Tally]:
        """Of each player who was ranked on those dates, or ``before`` them."""
        tallies = defaultdict(Tally, before or {})
        for play in chain(*self.days(dates).values()):
            if play.score is not None:
                tallies[play.player] = tallies[play.player].plus(play)
        return tallies

    def places(self, race: Race, tallies: Mapping[str, Tally]) -> Places:
        period, by = race
        counted_days = self._added_over(race).counted_days
        rows: Places = [
            (player, figure)
            for player, tally in tallies.items()
            if (figure := tally.accuracy if by == "accuracy" else tally.total(counted_days)) is not None
            and not self.league.joined_after(player, period.last)
        ]
        seniority: dict[str | None, int] = {player: place for place, player in enumerate(self.league.members)}
        return sorted(rows, key=lambda row: (-row[1], seniority.get(row[0], len(seniority))))

    def _added_over(self, race: Race) -> Period | Season:
        return season_on(self.league.plans, race.period.last) if race.by == "season" else race.period

    def _dates_of(self, race: Race) -> list[date]:
        return dates_between(self._added_over(race).first, race.period.last)

    def _at_the_end(self, race: Race) -> Places:
        rows, first = self.places(race, self.tallies(self._dates_of(race))), race.period.first
        # Store format 1 kept only a week's winners. They stay the winners.
        if race == (Period("week", first), "points") and (won := closed_days.win(self.site, self.league.id, first)):
            winners, best = won
            others = [row for row in rows if row[0] not in winners and row[1] < best]
            return [*((one, best) for one in winners), *others]
        return rows

    def _plays(self, on: date, scores: dict[str, int | None]) -> list[Play]:
        """Best first. A game that a join has copied, and not yet taken from the record that goes, counts once."""
        scores = {one: own for one, own in scores.items() if (self._being_joined.get(one), own) not in scores.items()}
        ranked = {player: score for player, score in scores.items() if score is not None}
        if plan_on(self.league.plans, on).among_members:
            ranked = {player: score for player, score in ranked.items() if not self.league.joined_after(player, on)}
            field = Field(Counter(ranked.values()))
        else:
            field = field_of(self.site, on) if ranked else Field({})
        points = {score: field.matchpoints(score) for score in set(ranked.values())}
        plays = [Play(one, score, points[ranked[one]] if one in ranked else None) for one, score in scores.items()]
        return sorted(plays, key=lambda play: (play.score is None, -(play.score or 0)))

    def _read(self, dates: set[date]) -> dict[date, list[Play]]:
        site, written = self.site, [on for on in dates if on < self.league.unwritten]
        with together(site) as start:
            stored = start(closed_days.days, site, self.league.id, written)
            scores = start(scores_on, site, self.league, sorted(dates.difference(written)))
        # A game may have been judged after its day was stored.
        wanted = unjudged(stored.value) | {
            (on, player) for on, day in scores.value.items() for player, score in day.items() if score is not None
        }
        with together(site) as start:
            judged = start(accuracies.values_on, site, wanted)
            fresh = {on: start(self._plays, on, day) for on, day in scores.value.items()}
        return {
            on: [play._replace(accuracy=judged.value.get((on, play.player), play.accuracy)) for play in plays]
            for on, plays in (stored.value | {on: plays.value for on, plays in fresh.items()}).items()
        }


def unjudged(days: dict[date, list[Play]]) -> set[tuple[date, str]]:
    return {(on, one.player) for on in days for one in days[on] if one.score is not None and one.accuracy is None}


def _being_joined(site: Site, league: League) -> dict[str, str]:
    """For each of the league's people whose record is part-way into another, that one."""
    people = [*league.members, *league.left]
    now = each(site, partial(devices.now_known_as, site), people)
    return {gone: kept for gone, kept in zip(people, now, strict=True) if gone != kept}


def _ending_on(league: League, on: date) -> Iterator[Race]:
    if (week := Period.around("week", on)).last == on:
        yield from (Race(week, "points"), Race(week, "accuracy"), Race(week, "season"))
    if (season := season_on(league.plans, on)).last == on:
        yield from (Race(season, "points"), Race(season, "accuracy"))
