"""``daily backup``."""

from pathlib import Path

import click

from daily.cli._options import data_dir_option
from daily.ops.backups import copying
from daily.ops.opening import open_existing_site


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@data_dir_option
def command(file: Path, data_dir: Path) -> None:
    """Copy all stored data into FILE. The site may be running."""
    with open_existing_site(data_dir) as site:
        copying.back_up(site, file)
    click.echo(f"Backed up to {click.format_filename(file)}. It holds the site's secrets, so keep it private.")
