"""``daily status``."""

from pathlib import Path

import click

from daily.cli._options import data_dir_option
from daily.ops.opening import open_existing_site
from daily.ops.status.report import report


@click.command()
@data_dir_option
def command(data_dir: Path) -> None:
    """Show the store, its room, the last backup and the site's work. Exits with 1 if something needs attention."""
    with open_existing_site(data_dir) as site:
        lines, troubles = report(site, None if site.settings.redis_url else data_dir)
    for name, words in lines:
        click.echo(f"{name:13}{words}")
    click.echo("\nNeeds attention:" if troubles else "\nNothing needs attention.")
    for trouble in troubles:
        click.echo(click.wrap_text(trouble, initial_indent="- ", subsequent_indent="  "))
    if troubles:
        raise SystemExit(1)
