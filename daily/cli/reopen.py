"""``daily reopen``."""

from datetime import datetime
from pathlib import Path

import click

from daily.cli._site import data_dir_option, open_existing_site
from daily.features.reopening import service as reopening


@click.command()
@click.argument("dates", nargs=-1, type=click.DateTime(["%Y-%m-%d"]), metavar="[DATE]...")
@data_dir_option
def command(dates: tuple[datetime, ...], data_dir: Path) -> None:
    """Reopen dates that a wrong clock closed before their time: all of them, unless some are given."""
    with open_existing_site(data_dir) as site:
        if not (chosen := sorted({given.date() for given in dates}) or reopening.closed_early(site)):
            click.echo("No date is closed before its time; nothing was changed.")
            return
        reopening.reopen(site, chosen)
    click.echo(f"Reopened {', '.join(map(str, chosen))}. Games that were played while closed stay practice.")
