"""A game night across ``kill -9`` of its server."""

import sys
import threading
from contextlib import suppress

import psutil

from daily.features.matches.service.records import open_match
from daily.features.nights.service import records, scoring
from tests import nights
from tests.operations.commands import alive, running
from tests.operations.games import site_at
from tests.operations.remote import Persistent
from tests.operations.servers import eventually, free_port


def test_a_round_goes_on_after_kill_9_with_every_move_that_was_acknowledged(store, monkeypatch):
    nights.use_quick_bots(monkeypatch)
    site, port = site_at(store.url), free_port()
    # gunicorn alone starts several times sooner than `daily serve`, and four people need no bots.
    serve = (
        sys.executable,
        "-m",
        "gunicorn",
        "-c",
        "python:daily.ops.serving.gunicorn_config",
        "-b",
        f"127.0.0.1:{port}",
    )
    killed = threading.Event()
    people = [Persistent(f"http://127.0.0.1:{port}", seed) for seed in range(4)]

    def play_a_deal(at):
        """Whoever has the turn moves, and sends the move again until it is acknowledged."""
        while not (table := open_match(site, at)).match.finished_deals:
            person, legal = (
                next(one for one in people if one.id == table.players[table.turn]),
                table.match.deals[0].legal,
            )
            assert table.move_number < 40 or killed.wait(60)
            field, move = ("bid", 3) if 3 in legal else ("card", person.choices.choice(legal))
            assert person.send(f"/table/{at}", {"turn": table.turn_number, field: move}).status == 303
            person.acknowledged.append(move)

    with running(*serve, REDIS_URL=store.url) as web:
        for person in people:
            person.page("/settings")
        night = nights.start(site, nights.gathered(site, *(person.id for person in people)), rounds=1)
        playing = threading.Thread(target=play_a_deal, args=[table_id := night.rounds[0].tables[0].id], daemon=True)
        playing.start()
        eventually(lambda: people[0].acknowledged[1:])
        for process in (family := web.family()):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        eventually(lambda: not any(map(alive, family)))
    killed.set()
    with running(*serve, REDIS_URL=store.url):
        playing.join(60)
        room = people[0].json(f"/nights/{night.id}")
    assert (room["table"], [row["deals"] for row in room["standings"]]) == (f"/table/{table_id}", [1] * 4)
    table = nights.play_table(site, table_id)
    made = list(zip(table.match.deals[0].movers, table.match.deals[0].moves, strict=True))
    for person in people:
        assert person.acknowledged == [move for seat, move in made if seat is table.seat_of(person.id)]
    night, margins = records.open_night(site, night.id), [deal.margin() for deal in table.match.deals]
    expected = nights.sums([(table.players, margins)], [result.margin for result in night.rounds[0].bots])
    assert (night.over, {player: points for player, (points, _) in scoring.totals(night).items()}) == (True, expected)
