"""What each page reads from Redis in a site's first week and on a later day: ``python -m benchmarks.pages``."""

import tempfile
from datetime import datetime
from pathlib import Path

import click

from daily.app import create_app
from daily.ops.private_redis.server import PrivateServer
from daily.site import Site
from tests.old_site import FIRST_SUNDAY, SETTINGS, OldSite


@click.command()
@click.option("--on", type=click.DateTime(["%Y-%m-%d"]), default="2036-11-30", help="The later day.")
@click.option("--members", type=click.IntRange(6, 200), default=12, help="Of each of the player's two leagues.")
def main(on: datetime, members: int) -> None:
    with tempfile.TemporaryDirectory() as folder, PrivateServer(Path(folder)) as server:
        app = create_app(site := Site.open(server.url, SETTINGS))
        site.redis.config_set("appendfsync", "no")
        sites = (OldSite(app, server.url, today, members) for today in (FIRST_SUNDAY, on.date()))
        new, old = (built.costs() | built.last_costs() for built in sites)
    print(f"{'Round trips':>12} {'Bytes':>20}  In the first week, and on {on.date()}")
    for page, first in new.items():
        print(f"{first.trips:5} {old[page].trips:6} {first.bytes:9,} {old[page].bytes:10,}  {page}")


if __name__ == "__main__":
    main()
