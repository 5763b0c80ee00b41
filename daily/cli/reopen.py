"""``daily reopen``."""

from datetime import datetime
from pathlib import Path

import click

from daily.cli._options import data_dir_option
from daily.features.accounts.service.merging import between_backups
from daily.features.contests.service import contests
from daily.features.days.service import closing
from daily.features.leagues.service import history
from daily.features.standings.service import rebuilding
from daily.ops.opening import open_existing_site


@click.command()
@click.argument("dates", nargs=-1, type=click.DateTime(["%Y-%m-%d"]), metavar="[DATE]...")
@data_dir_option
def command(dates: tuple[datetime, ...], data_dir: Path) -> None:
    """Reopen what a wrong clock closed before its time: events, leagues, and these dates or else all."""
    with open_existing_site(data_dir) as site, between_backups(site):
        if chosen := sorted({given.date() for given in dates}) or rebuilding.closed_early(site):
            closing.undo(site, chosen)
            for on in chosen:
                rebuilding.reopen(site, on)
            click.echo(f"Reopened {', '.join(map(str, chosen))}. Games that were played while closed stay practice.")
        if leagues := history.reopen(site):
            click.echo(f"Corrected the dates of {leagues} league{'s' * (leagues > 1)}.")
        for monday in (events := contests.reopen_events(site)):
            click.echo(f"Reopened the event of {monday}.")
    if not (chosen or leagues or events):
        click.echo("No date or event is closed before its time; nothing was changed.")
