"""A player's running totals."""

from typing import Any

from daily.features.players.service.players import Player
from daily.features.progress import store
from daily.features.progress.service import counting
from daily.puzzle import calendar
from daily.site import Site


def export(site: Site, player: str) -> dict[str, Any]:
    totals = store.load(site.redis, player)
    weeks = [
        {"week": str(monday), "games": games, "accuracy": round(total / games, 1)}
        for monday, (games, total) in totals.weeks.items()
    ]
    themes = {theme.value: score._asdict() for theme, score in totals.themes.items()}
    kept = {"games": totals.games, "weeks": weeks, "bids": totals.bids._asdict(), "themes": themes}
    return {"progress": kept if totals.games else None}


def forget(site: Site, player: str) -> None:
    counting.count_day.withdraw(site, ((player, on) for on in calendar.opened_dates(site.now())))
    counting.catch_up.withdraw(site, [(player,)])
    store.forget(site.redis, player)


def merge(site: Site, kept: str, gone: str) -> None:
    store.join(site.redis, kept, gone, Player(gone).handle)
