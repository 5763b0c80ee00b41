import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest

from daily.bots import Level
from daily.features.matches import jobs
from daily.features.matches.mode import open_game
from daily.features.matches.personal_data import export, forget
from daily.features.matches.service import history, playing, records, rematches, seating
from daily.features.matches.service.history import Tally
from daily.features.matches.service.records import open_match
from daily.features.matches.service.seating import Options
from daily.features.matches.store import matches, outcomes
from daily.features.matches.store.matches import MATCHES
from daily.features.matches.values.seat_history import Mover, Role, Spell
from daily.refusals import Conflict, NotAllowed, NotFound
from daily.spades import IllegalMove, ImpossibleDeal, Rules, Seat, shuffled_hands
from daily.storage.connection import primaries
from daily.storage.lifetimes import with_margin
from daily.table.game import take_turn
from tests.matches import finish, friends, move, until

SOUTH, WEST, NORTH, EAST = Seat


def stored_keys(site):
    keys = (key for server in primaries(site.redis) for key in server.scan_iter())
    return sorted(key for key in keys if key.startswith((b"table", b"matches")))


def alone(site, **options):
    return seating.make_match(site, "ann", Options(**options), with_friends=False)


@pytest.mark.parametrize("seed", range(4))
def test_a_table_reads_back_as_it_was_stored_after_every_move(site, seed):
    chance = random.Random(seed)
    table = friends(site, "ann", "bo", None, "di", blind_nil=True, target=250)
    while table.match.winner is None:
        table = move(site, table, chance.choice(table.match.deals[-1].legal))
        assert open_match(site, table.id) == table
    assert not table.match.needs_cards


def test_a_record_of_format_one_opens():
    stored = (
        '{"format":1,"with_friends":true,"level":"easy","teach":false,"target":250,"blind_nil":true,"first_dealer":3,'
        '"deals":["AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8gISIjJCUmJygpKissLS4vMDEyMzQ3"],'
        '"players":["ann",null,"cy",null],"host":"cy","away":[0],"sheets_read":[0,0,0,0],'
        '"waiting_since":"2026-12-25T07:00:00+00:00","rematch":null}'
    )
    table = matches.decode("t", 5, stored)
    assert (table.level, table.away, table.turn, table.match.deals[0].bids) == ("easy", {0}, 2, (0, 3, None, None))
    assert [mover for _, mover in table.movers(1)] == [Mover(Role.PERSON, "ann"), Mover(Role.BOT)]
    assert table.history[-1] == Spell(SOUTH, 2, Mover(Role.STAND_IN, "ann"))
    assert matches.decode("t", 5, matches.encode(table)) == table
    with pytest.raises(ValueError, match="newer release"):
        matches.decode("t", 5, stored.replace('"format":1', '"format":3'))


def test_the_dealer_rotates_and_every_deal_has_new_cards(site):
    deals = until(site, alone(site, level=Level.EASY), lambda table: len(table.match.deals) == 2).match.deals
    assert deals[1].dealer == deals[0].dealer.left
    assert deals[1].hands != deals[0].hands
    assert deals[1].scores == deals[0].points


def test_opponents_play_at_the_chosen_level_and_a_persons_partner_is_always_hard(site):
    assert records.bots_at(alone(site, level=Level.EASY)) == {WEST: "easy", NORTH: "hard", EAST: "easy"}
    assert records.bots_at(friends(site, "ann", None, "cy", None, level=Level.EASY)) == {WEST: "easy", EAST: "easy"}
    assert records.bots_at(friends(site, "ann", "bo", None, None, level=Level.EASY)) == {NORTH: "hard", EAST: "hard"}


def test_of_many_people_who_take_one_seat_at_once_one_gets_it(site):
    table = friends(site, "ann", start=False)

    def sit(player):
        try:
            return seating.sit(site, table.id, player, NORTH).players[NORTH]
        except Conflict:
            return None

    with ThreadPoolExecutor(8) as pool:
        (winner,) = filter(None, pool.map(sit, "bcdefghi"))
    assert open_match(site, table.id).players == ("ann", None, winner, None)


def test_one_turn_sent_many_times_at_once_is_played_once(site):
    table = alone(site)
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(lambda bid: move(site, table, bid), range(1, 7)))
    assert results == [open_match(site, table.id)] * 6
    assert results[0].revision == table.revision + 1


def test_refused_moves_change_nothing(site):
    table = friends(site, "ann", "bo", "cy", "di")
    turn, number = table.turn, table.move_number
    mover, other = table.players[turn], table.players[turn.left]
    for error, player, at, bid in [
        (Conflict, other, number, 3),
        (NotAllowed, "watcher", number, 3),
        (Conflict, mover, number + 1, 3),
        (IllegalMove, mover, number, "blind"),
    ]:
        with pytest.raises(error):
            take_turn(open_game(site, table.id, player), at, bid)
    assert open_match(site, table.id) == table


def test_a_death_in_the_middle_of_the_bots_turn_leaves_the_person_to_move(site, monkeypatch):
    table = alone(site)
    with monkeypatch.context() as patch:
        patch.setattr(records, "choose", lambda *_: exit())
        with pytest.raises(SystemExit):
            move(site, table, 3)
    assert open_match(site, table.id) == table
    assert move(site, table, 3).turn is SOUTH


def test_each_person_keeps_the_score_sheet_until_they_go_on(site):
    table = until(site, friends(site, "ann", None, "cy"), lambda table: table.match.finished_deals)

    def shown():
        return [playing.shown_deal_number(open_match(site, table.id), seat) for seat in (SOUTH, NORTH, None)]

    assert shown() == [1, 1, 1]
    playing.go_on(site, table.id, "cy", 0)
    assert shown() == [1, 1, 1]
    playing.go_on(site, table.id, "cy", 1)
    assert shown() == [1, 2, 2]


def test_a_bot_stands_in_after_a_minute_and_until_the_person_returns(site, clock):
    table = until(site, friends(site, "ann", "bo"), lambda table: table.turn is WEST)
    clock.advance(seconds=59)
    with pytest.raises(Conflict):
        playing.let_bot_play(site, table.id, "ann", WEST)
    clock.advance(seconds=1)
    for error, player, seat in [(NotAllowed, "watcher", WEST), (Conflict, "bo", WEST), (Conflict, "bo", SOUTH)]:
        with pytest.raises(error):
            playing.let_bot_play(site, table.id, player, seat)
    table = playing.let_bot_play(site, table.id, "ann", WEST)
    for _ in range(3):
        assert table.turn is SOUTH
        table = move(site, table)
    table = until(site, playing.come_back(site, table.id, "bo"), lambda table: table.turn is WEST)
    assert not table.away


def test_a_host_who_has_gone_quiet_for_a_minute_can_be_replaced(site, clock):
    table = friends(site, "ann", "bo", start=False)
    with pytest.raises(NotAllowed):
        seating.set_options(site, table.id, "bo", Options(), start=True)
    clock.advance(seconds=50)
    seating.note_presence(site, table, "ann")
    clock.advance(seconds=50)
    seating.note_presence(site, table, "bo")
    with pytest.raises(Conflict):
        seating.become_host(site, table.id, "bo")
    clock.advance(seconds=10)
    seating.become_host(site, table.id, "bo")
    assert seating.set_options(site, table.id, "bo", Options(), start=True).started


def test_a_host_who_stands_up_hands_the_table_on(site):
    table = friends(site, "ann", "bo", start=False)
    assert seating.leave(site, table.id, "ann").host == "bo"
    assert seating.leave(site, table.id, "bo").host is None
    assert seating.sit(site, table.id, "cy", EAST).host == "cy"


def test_a_bot_takes_the_seat_of_one_who_leaves_and_the_last_to_leave_ends_the_table(site, clock):
    table = until(site, friends(site, "ann", "bo"), lambda table: table.turn is WEST)
    clock.advance(minutes=1)
    playing.let_bot_play(site, table.id, "ann", WEST)
    assert seating.leave(site, table.id, "ann").turn is WEST
    seating.leave(site, table.id, "bo")
    with pytest.raises(NotFound):
        open_match(site, table.id)


def test_nobody_moves_seats_or_changes_the_options_after_the_start(site):
    table = friends(site, "ann", "bo")
    with pytest.raises(Conflict):
        seating.sit(site, table.id, "bo", NORTH)
    with pytest.raises(Conflict):
        seating.set_options(site, table.id, "ann", Options(target=250))
    assert seating.set_options(site, table.id, "ann", Options(target=250), start=True) == table


def test_everyone_who_asks_for_a_rematch_meets_at_one_table_in_their_old_seats(site):
    table = friends(site, "ann", "bo", target=250, teach=False)
    with pytest.raises(Conflict):
        rematches.rematch(site, table.id, "bo")
    finish(site, table)
    first, again, second = (rematches.rematch(site, table.id, player) for player in ("bo", "bo", "ann"))
    assert first == again
    assert (second.id, second.players, second.host) == (first.id, table.players, "bo")
    assert second.options == table.options


def test_a_finished_match_counts_once_even_if_the_worker_died_before_counting_it(site, monkeypatch):
    table = alone(site, level=Level.EASY, target=250)
    assert history.unfinished(site, "ann") == [table]
    with monkeypatch.context() as patch:
        patch.setattr(records, "count_outcome", lambda *_: None)
        table = finish(site, table)
    assert history.unfinished(site, "ann") == []
    rematches.rematch(site, table.id, "ann")
    wins = history.wins(site, "ann")
    assert wins.pop("easy") == Tally(won=int(table.match.winner == 0), played=1)
    assert set(wins.values()) == {Tally(0, 0)}


def test_a_table_lasts_thirty_days_from_its_last_move_and_then_leaves_the_list(site, clock):
    table = alone(site)
    keys = stored_keys(site)
    for key in keys:
        site.redis.expire(key, 100)
    clock.advance(days=29)
    move(site, table)
    assert [round((site.redis.ttl(key) - with_margin(timedelta())) / 86400) for key in keys] == [30, 30]
    site.redis.delete(f"table:{{{table.id}}}")
    MATCHES.see_host(site, table)
    assert history.unfinished(site, "ann") == []
    assert stored_keys(site) == []


def test_a_download_holds_finished_deals_but_no_live_cards_and_nobody_else(site):
    table = until(site, friends(site, "ann", "somebody"), lambda table: table.match.finished_deals)
    data = export(site, "ann")["tables"]
    assert [deal["points"] for deal in data["tables"][0]["deals"]] == [list(table.match.deals[0].points)]
    assert "somebody" not in json.dumps(data)


def test_forgetting_a_player_leaves_no_trace_and_lets_their_friends_play_on(site):
    finish(site, alone(site, target=250))
    shared = until(site, friends(site, "ann", "bo"), lambda table: table.turn is SOUTH)
    forget(site, "ann")
    assert export(site, "ann")["tables"] == {"tables": [], "outcomes": []}
    assert stored_keys(site) == [
        f"table:{{{shared.id}}}".encode(),
        b"tables:{bo}",
    ]
    after = open_match(site, shared.id)
    assert (after.turn, after.host, after.people) == (WEST, "bo", {WEST: "bo"})


def test_a_stale_copy_of_a_table_cannot_be_stored(site):
    table = alone(site)
    moved = move(site, table)
    assert records.save(site, replace(table, teach=False)) is None
    assert open_match(site, table.id) == moved


def test_tables_that_are_handed_the_same_cards_play_the_same_deals_and_then_shuffle(site):
    options = seating.Options(level=Level.EASY, length=3, rules=Rules(deck="jokers"))
    cards = [shuffled_hands(random.Random(seed).randrange, options.rules) for seed in (1, 2)]
    played = []
    for host in ("ann", "bo"):
        table = seating.make_match(site, host, options, with_friends=True, cards=cards, first_dealer=WEST)
        with pytest.raises(Conflict):
            seating.set_options(site, table.id, host, seating.Options())
        table = seating.set_options(site, table.id, host, options, start=True)
        played.append(until(site, table, lambda table: len(table.match.deals) == 3).match.deals)
    for deals in played:
        assert [(deal.hands, deal.dealer) for deal in deals[:2]] == [(cards[0], WEST), (cards[1], NORTH)]
    assert played[0][2].hands != played[1][2].hands
    with pytest.raises(ImpossibleDeal):
        seating.make_match(site, "cy", seating.Options(), with_friends=True, cards=cards)


def test_a_job_counts_the_outcome_that_a_crash_left_owed(site, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(records, "count_outcome", lambda *_: None)
        table = until(site, alone(site, level=Level.EASY, length=1), lambda table: table.match.over)
    assert outcomes.load(site, "ann") == {}
    jobs.find_owed.work(site)
    assert list(outcomes.load(site, "ann")) == [table.id]


def test_a_move_in_a_later_minute_brings_a_table_to_the_top_of_its_players_lists(site, clock):
    first = move(site, friends(site, "ann", "bo"))
    clock.advance(seconds=40)
    second = friends(site, "bo", "ann")
    assert [table.id for table in history.unfinished(site, "ann")] == [second.id, first.id]
    clock.advance(seconds=40)
    move(site, first)
    assert [table.id for table in history.unfinished(site, "ann")] == [first.id, second.id]
