"""A player's puzzle rating, attempts, mistakes and running totals."""

from collections.abc import Iterator
from typing import Any

from daily.features.days.service.days import every_date
from daily.features.puzzles.service import counting, solving
from daily.features.puzzles.service.mistakes import join_mistakes
from daily.features.puzzles.store import day_totals, mistakes, progress, solvers
from daily.site import Site
from daily.spades import view_to_json
from daily.storage import aside
from daily.storage.replies import names_like
from daily.storage.together import together


def export(site: Site, player: str) -> dict[str, Any]:
    with together(site) as start:
        solver, tried = start(solvers.load, site, player), start(solvers.all_tried, site, player)
        kept = start(mistakes.load_all, site, player)
        set_aside = start(aside.load, site, player, "puzzles", dict[str, Any])
    value, deviation, volatility, _ = solving.rating_now(site, solver.value)
    rating = {"value": value, "deviation": deviation, "volatility": volatility}
    return {
        "progress": _progress(site, player),
        "puzzle_rating": rating if solver.value.themes else None,
        "puzzles": [
            *({"id": name, **attempt._asdict()} for name, attempt in tried.value.items()),
            *({"id": name, "moves": moves, "solved": None} for name, moves in solver.value.under_way.items()),
            *set_aside.value.values(),
        ],
        "mistakes": [
            {
                "position": view_to_json(each.deal.read().view()),
                "played": str(each.played),
                "due": None if each.solved else each.due.isoformat(),
                "misses": each.misses,
                "solved": each.solved,
            }
            for each in kept.value.values()
        ],
    }


def forget(site: Site, player: str) -> None:
    dates = every_date(site)
    counting.count_day.withdraw(site, ((player, on) for on in dates))
    counting.catch_up.withdraw(site, ((player, on) for on in (None, *dates)))
    progress.forget(site, player)
    solvers.forget(site, player)
    mistakes.forget(site, player)


def merge(site: Site, kept: str, gone: str) -> None:
    counting.join(site, kept, gone)
    solving.join(site, kept, gone)
    join_mistakes(site, kept, gone)


def unpacked(site: Site) -> Iterator[str]:
    for former_key in (day_totals.former_key, mistakes.former_key):
        yield from names_like(site.redis, former_key("*"))


def pack(site: Site, player: str) -> None:
    day_totals.move_in(site, player)
    mistakes.move_in(site, player)


def _progress(site: Site, player: str) -> dict[str, Any] | None:
    with together(site) as start:
        read, taught = start(progress.load, site, player), start(progress.all_taught, site, player)
    totals = read.value
    weeks = [
        {"week": str(monday), "games": games, "accuracy": round(total / games, 1)}
        for monday, (games, total) in totals.weeks.items()
    ]
    themes = {theme.value: score._asdict() for theme, score in totals.themes.items()}
    kept = {"games": totals.games, "weeks": weeks, "bids": totals.bids._asdict(), "themes": themes}
    return kept | {"with_teach": len(taught.value)} if totals.games or taught.value else None
