"""Making, joining, running and leaving a private league."""

import hashlib
import hmac
from datetime import date, timedelta
from functools import partial

from daily import tokens
from daily.deals import calendar
from daily.deals.match_options import Options
from daily.deals.seasons import Plan, replanned
from daily.features.leagues.service.history import scores_on, write_down
from daily.features.leagues.store import membership
from daily.features.leagues.store.membership import Joining
from daily.features.leagues.values import League, Member
from daily.features.players.service.names import checked_name
from daily.features.players.service.players import Player
from daily.refusals import N_, Conflict, NotAllowed, NotFound, Refusal
from daily.site import Site
from daily.storage import devices
from daily.storage.together import each

MAX_MEMBERS = 200
MAX_LEAGUES = 20

_ID_LENGTH = 10
_INVITATION_LENGTH = 12
_NOT_INVITED = N_("This invitation no longer works. Ask someone in the league for a new link.")


def leagues_of(site: Site, player: str) -> list[League]:
    """In the order joined."""
    found = each(site, partial(membership.load, site), membership.listed(site, player))
    joined = [league for league in found if league and player in league.members]
    return sorted(joined, key=lambda league: (league.members[player].joined, league.id))


def count_leagues(site: Site, player: str) -> int:
    return len(membership.listed(site, player))


def league_of(site: Site, player: str, league_id: str) -> League:
    """A league that the player is in. To anyone else it does not exist."""
    league = membership.load(site, league_id) if tokens.well_formed(league_id) else None
    if league is None or player not in league.members:
        raise NotFound(N_("You are not in that league. To join one, open its invitation link."))
    return league


def member_of(site: Site, league: League, handle: str) -> str:
    """The member with that handle, or who had it before joining two records."""
    if member := _member_with(league, handle):
        return member
    former = each(site, partial(devices.joined, site), league.members)
    for member, ids in zip(league.members, former, strict=True):
        if handle in (Player(one).handle for one in ids):
            return member
    raise NotFound(N_("That player is not in this league."))


def create(
    site: Site, player: str, typed: str, today: date | None = None, weeks: int | None = None, form: str = ""
) -> League:
    """Its first season begins on the maker's own ``today``, and lasts that many weeks or to the month's end.

    The id follows from what was posted, so that a ``form`` that is sent twice makes one league.
    """
    name, plan = checked_name(typed), Plan(_sure_date(site, today), weeks, among_members=True, runs_on=True)
    league_id = hashlib.sha256(repr((player, name, weeks, form or plan.start)).encode()).hexdigest()[:_ID_LENGTH]
    if (made := membership.load(site, league_id)) and player not in made.members:
        league_id = tokens.random_token(_ID_LENGTH)
    _list(site, player, league_id)
    membership.create(site, league_id, player, name, tokens.random_token(_INVITATION_LENGTH), site.sure_now(), plan)
    return league_of(site, player, league_id)


def invitation_code(league: League) -> str:
    return league.id + league.invitation


def invited_to(site: Site, code: str) -> League:
    league = membership.load(site, code[:_ID_LENGTH]) if tokens.well_formed(code) else None
    if league is None or not hmac.compare_digest(invitation_code(league), code):
        raise NotFound(_NOT_INVITED)
    return league


def join(site: Site, player: str, code: str, today: date | None = None) -> League:
    """Add the player to the league. Their games count from ``today``, the date in their own zone."""
    league = invited_to(site, code)
    write_down(site, league.id)
    _list(site, player, league.id)
    still_counted = (on for on in league.left.get(player, ()) if not site.has_closed(on))
    member = Member(site.sure_now(), min([_sure_date(site, today), *still_counted]))
    outcome = membership.join(site, league, player, Player(player).handle, member, MAX_MEMBERS)
    if outcome is Joining.JOINED:
        return league
    membership.drop_from_list(site, player, league.id)
    if outcome is Joining.FULL:
        raise Conflict(N_("This league is full: it has {limit} members."), limit=MAX_MEMBERS)
    if outcome is Joining.REMOVED:
        raise NotAllowed(N_("You were removed from this league, so you need a new invitation to come back."))
    raise NotFound(_NOT_INVITED)


def leave(site: Site, player: str, league: League) -> None:
    """Leave the league. Games already played on open dates still count, so that nobody else's points change."""
    write_down(site, league.id)
    scores = scores_on(site, league, calendar.unclosed_dates(site.sure_now()))
    membership.leave(site, league.id, player, [on for on in scores if player in scores[on]])


def rename(site: Site, player: str, league: League, typed: str) -> None:
    _check_owner(player, league)
    membership.save_text(site, league.id, "name", checked_name(typed))


def plan_seasons(site: Site, player: str, league: League, today: date, weeks: int | None, among_members: bool) -> None:
    _check_owner(player, league)
    membership.save_setting(site, league.id, "plans", replanned(league.plans, today, weeks, among_members))


def set_options(site: Site, player: str, league: League, options: Options) -> None:
    _check_owner(player, league)
    membership.save_setting(site, league.id, "options", options)


def make_owner(site: Site, player: str, league: League, handle: str) -> None:
    if (heir := member_of(site, league, handle)) != league.owner:  # They own it already after a double tap.
        _check_owner(player, league)
        membership.save_text(site, league.id, "owner", heir)


def replace_invitation(site: Site, player: str, league: League, replacing: str | None = None) -> None:
    """``replacing`` is the invitation that the owner was looking at: a stale page must not kill a newer one."""
    _check_owner(player, league)
    if replacing in (None, league.invitation):
        membership.save_text(site, league.id, "invitation", tokens.random_token(_INVITATION_LENGTH))


def remove(site: Site, player: str, league: League, handle: str) -> None:
    _check_owner(player, league)
    if (member := _member_with(league, handle)) is None:
        return  # Gone already, perhaps by the first of a double tap.
    if member == player:
        raise Refusal(N_("You cannot remove yourself, but you can leave."))
    write_down(site, league.id)
    membership.leave(site, league.id, member, keep_out=handle)


def _sure_date(site: Site, today: date | None) -> date:
    """The player's date, less any whole days by which the clock is in doubt."""
    sure, now = site.sure_now(), site.now()
    return (today or now.date()) - timedelta((now - sure).days)


def _member_with(league: League, handle: str) -> str | None:
    return next((member for member in league.members if Player(member).handle == handle), None)


def _list(site: Site, player: str, league_id: str) -> None:
    if membership.add_to_list(site, player, league_id, MAX_LEAGUES):
        return
    _prune(site, player)
    if not membership.add_to_list(site, player, league_id, MAX_LEAGUES):
        raise Conflict(N_("You can be in at most {limit} leagues. Leave one first."), limit=MAX_LEAGUES)


def _prune(site: Site, player: str) -> None:
    """Drop the entries that a crash left in the player's list."""
    for league_id in set(membership.listed(site, player)) - {league.id for league in leagues_of(site, player)}:
        membership.drop_from_list(site, player, league_id)


def _check_owner(player: str, league: League) -> None:
    if league.owner != player:
        raise NotAllowed(N_("Only the league's owner can do that."))
