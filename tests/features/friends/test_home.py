"""The Friends page, and the ways to it."""

import re

from daily.features.contests.service import contests
from daily.features.leagues.service import leagues
from daily.features.matches.service import seating
from daily.features.matches.service.league_tables import open_league_table
from daily.spades import Seat
from tests.events import finish_deal
from tests.nights import gathered, start


def test_the_menu_has_seven_entries_and_old_addresses_open_their_form(visitor):
    menu = re.search(r'class="menu".*?</details>', visitor.page("/").html, re.DOTALL)[0]
    entries = re.findall(r'href="([^"]*)"', menu)
    assert [visitor.get(path, follow_redirects=True).status_code for path in entries] == [200] * 7
    for path, kind in (("/leagues", "league"), ("/challenges", "challenge"), ("/nights", "night")):
        assert re.findall(r'<details id="(\w+)" name="start" open', visitor.page(path).html) == [kind]
    assert all(f'href="{path}"' in visitor.page("/play").html for path in ("/events", "/archive"))


def test_a_name_is_asked_once_whichever_is_made_or_joined_first(site, new_visitor):
    made = []
    for action, more in (("/nights", {}), ("/challenges", {}), ("/leagues", {"name": "Family"})):
        form = (maker := new_visitor()).page("/friends").form(action)
        refused = maker.submit(form, own_name="x" * 41, **more)
        assert (refused.status_code, "at most 40" in refused.text, "x" * 41 in refused.text) == (400, True, True)
        made.append(maker.submit(form, own_name="Ada", **more).location)
        assert ("Ada" in maker.page(made[-1]).text, "Your name" in maker.page("/friends").text) == (True, False)
    links = [*made[:2], re.search(r"/join/\w+", maker.page(made[2]).html)[0]]
    for first in links:
        guest = new_visitor()
        assert guest.submit(guest.page(first).form("name"), name="Bo").status_code == 303
        assert "Bo" in guest.page("/me").text
        assert not any("Your name" in guest.page(link).text for link in links)


def test_what_waits_for_the_visitor_comes_first(site, visitor):
    visitor.rename("Ada")
    league = leagues.create(site, "bo", "Family")
    leagues.join(site, visitor.id, leagues.invitation_code(league))
    assert "Waiting for you" not in visitor.page("/friends").text
    night = gathered(site, "bo", visitor.id)
    challenge = contests.make_challenge(site, visitor.id, 3, league.id)
    finish_deal(site, challenge, visitor.id)
    table = open_league_table(site, "bo", league.id)

    def waiting():
        top, _, rest = visitor.page("/friends").html.partition("Your leagues")
        return [name in top for name in (night.id, challenge.id, table.id) if (name in top) != (name in rest)]

    assert waiting() == [False, True, True]
    start(site, night)
    seating.sit(site, table.id, visitor.id, Seat.WEST)
    assert waiting() == [True, True, False]
    assert "Made by Ada 1 of 3 played · 1 player" in visitor.page(f"/leagues/{league.id}").text


def test_the_fifth_member_is_shown_the_full_table_and_opens_a_second_only_by_asking(site, new_visitor):
    family = [new_visitor() for _ in range(5)]
    league = leagues.create(site, family[0].id, "Family")
    address, forms = f"/leagues/{league.id}", []
    for member, name in zip(family, ("Ada", "Bo", "Cem", "Di", "Ece"), strict=True):
        member.post(f"/join/{leagues.invitation_code(league)}", name=name)
        forms.append(member.page(address))
    (table,) = {member.submit(page.form("/table")).location for member, page in zip(family, forms, strict=True)}
    (night,) = {member.submit(page.form("/nights")).location for member, page in zip(family, forms, strict=True)}
    for seat, member in enumerate(family[1:4], 1):
        member.post(f"{table}/sit", seat=seat)
    fifth = family[4]
    assert fifth.submit(forms[4].form("/table")).location == table
    assert "Queue for a seat" in fifth.page(table).text
    page = fifth.page(address)
    assert "Ada, Bo, Cem, Di Not started yet · Watch or queue" in page.text
    (second,) = {fifth.submit(page.form("/table")).location for _ in range(2)}
    assert (second != table, fifth.submit(page.form("/nights")).location != night) == (True, True)
