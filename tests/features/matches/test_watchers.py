"""Watchers of a friends' table talk, and queue for a seat."""

from daily.features.accounts.service import data, merging
from daily.features.matches.service import line, playing, rematches, seating
from daily.features.matches.service.records import open_match
from daily.features.matches.values.talk import Phrase
from daily.spades import Seat
from tests.matches import friends, path, press
from tests.nights import play_table
from tests.playing import everything


def test_a_watcher_talks_and_queues_and_takes_a_loser_s_seat_in_the_rematch(site, new_visitor):
    ann, eve = new_visitor(), new_visitor()
    table = friends(site, ann.id, "bo", "cy", "di", length=1)
    press(eve, path(table), "/queue", name="Eve")
    press(eve, path(table), "phrase", phrase="luck")
    assert "Eve, watching: Good luck!" in ann.page(path(table)).text
    assert "You are number 1 in the queue" in eve.page(path(table)).text
    table = play_table(site, table.id)
    assert "Waiting for a seat: Eve" in ann.page(path(table)).text
    press(eve, path(table), "/rematch")
    new, loser = open_match(site, open_match(site, table.id).rematch), Seat(1 - table.match.winner)
    assert (new.people, new.host, new.line) == ({loser: eve.id}, eve.id, (table.players[loser],))
    assert new.awaited == {seat: player for seat, player in table.people.items() if seat is not loser}
    assert rematches.rematch(site, table.id, table.players[loser]).people == new.people


def test_a_seat_that_comes_free_is_kept_for_the_first_in_line(site, visitor):
    table = friends(site, "ann", "bo", "cy", "di", start=False)
    for player in ("eve", visitor.id, "eve", "fay"):
        line.join_line(site, table.id, player)
    press(visitor, path(table), "/queue", out=1)
    table = seating.leave(site, table.id, "bo")
    assert (table.awaited, table.line, seating.open_seats(table, "fay")) == ({Seat.WEST: "eve"}, ("fay",), [])
    assert seating.leave(site, table.id, "eve").awaited == {Seat.WEST: "fay"}
    for number in range(line.MOST_IN_LINE):
        line.join_line(site, table.id, f"p{number}")
    assert visitor.post(f"{path(table)}/queue").status_code == 409
    alone = seating.make_match(site, "ann", seating.Options(), with_friends=False)
    assert [visitor.post(f"{path(alone)}/{end}", phrase="fun").status_code for end in ("queue", "say")] == [403, 403]


def test_a_place_in_line_follows_a_join_and_goes_with_a_deletion(site, new_visitor):
    table, old, new = friends(site, "ann", "bo", "cy", "di"), new_visitor().id, new_visitor().id
    line.join_line(site, table.id, old)
    playing.say(site, table.id, old, Phrase.HELLO)
    merging.merge(site, new, old)
    assert (open_match(site, table.id).line, open_match(site, table.id).calls[0].player) == ((new,), new)
    data.delete(site, new)
    assert new not in everything(site.redis)


def test_someone_who_has_a_seat_after_a_join_keeps_no_second_one_from_the_line(site, new_visitor):
    seated, queued = new_visitor().id, new_visitor().id
    table = friends(site, "ann", "bo", "cy", seated)
    for player in (queued, "eve"):
        line.join_line(site, table.id, player)
    assert seating.leave(site, table.id, "bo").awaited == {Seat.WEST: queued}
    merging.merge(site, queued, seated)
    table = open_match(site, table.id)
    assert (table.seat_of(queued), table.awaited, table.line) == (Seat.EAST, {Seat.WEST: "eve"}, ())
