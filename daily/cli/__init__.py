"""The ``daily`` command. Internal: rely on the commands, not on these modules."""

import importlib
import pkgutil

import click

from daily.errors import SetupError


class _Commands(click.Group):
    """Each module here without a leading underscore is a command, imported only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except SetupError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands)
@click.version_option(package_name="daily-spades")
def main() -> None:
    """Daily Spades: one deal a day, the same for everyone."""
