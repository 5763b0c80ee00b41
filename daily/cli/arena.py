"""``daily arena``: duplicate deals or matches between two bots."""

import json
from contextlib import ExitStack
from typing import Any

import click
from tqdm import trange

from daily.bots import warm_up
from daily.bots.arena.contest import Team, mean_and_interval, pair_of_deals, pair_of_matches
from daily.bots.arena.players import BotFailure, seated
from daily.spades import Match

_PAIRS = click.IntRange(1, 10_000_000)
_DEFAULT_DEALS = 200


@click.command()
@click.argument("a")
@click.argument("b")
@click.option(
    "--deals", type=_PAIRS, metavar="N", help=f"Pairs of single deals, scored by margin. [default: {_DEFAULT_DEALS}]"
)
@click.option("--matches", type=_PAIRS, metavar="N", help="Pairs of matches, instead of single deals.")
@click.option("--target", type=click.Choice([500, 250]), default=500, show_default=True, help="Of each match.")
@click.option("--blind-nil", is_flag=True, help="Allow Blind Nil in matches.")
@click.option("--partner", metavar="BOT", help="Seat this bot opposite A and opposite B, to compare them as partners.")
@click.option("--seed", type=int, default=0, show_default=True, help="Picks the cards.")
@click.option(
    "--patience",
    type=click.IntRange(1, 3600),
    default=60,
    metavar="SECONDS",
    show_default=True,
    help="For an outside bot's answer.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    a: str,
    b: str,
    deals: int | None,
    matches: int | None,
    target: int,
    blind_nil: bool,
    partner: str | None,
    seed: int,
    patience: int,
    as_json: bool,
) -> None:
    """Play bot A against bot B on duplicate cards.

    Every deal or match is played twice, with the sides swapped. A bot is a level (easy, medium, hard, daily) or the
    quoted command of a program that speaks the bot protocol. Intervals are 95%.
    """
    if deals and matches:
        raise click.UsageError("Give --deals or --matches, not both.")
    if not matches and (blind_nil or target != 500):
        raise click.UsageError("--target and --blind-nil go with --matches.")
    pairs, match = matches or deals or _DEFAULT_DEALS, Match(target=target, blind_nil=blind_nil)
    try:
        with ExitStack() as stack:
            players = [stack.enter_context(seated(name, patience)) for name in (a, b)]
            shared = None if partner is None else stack.enter_context(seated(partner, patience))
            first, second = (Team((player, shared or player)) for player in players)
            warm_up()
            results = [
                pair_of_matches(first, second, seed, number, match)
                if matches
                else pair_of_deals(first, second, seed, number)
                for number in trange(pairs, unit="pair", leave=False, disable=None)
            ]
    except BotFailure as failure:
        raise click.ClickException(str(failure)) from None
    mean, interval = mean_and_interval(results)
    report = {
        "pairs": pairs,
        "a_wins" if matches else "a_margin_per_deal": round(mean, 3),
        "plus_minus": None if interval is None else round(interval, 3),
        "a": first.figures(),
        "b": second.figures(),
    }
    click.echo(json.dumps(report) if as_json else _in_words(a, b, report))


def _in_words(a: str, b: str, report: dict[str, Any]) -> str:
    interval = report["plus_minus"]
    if "a_wins" in report:
        result = f"wins {report['a_wins']:.1%}" + ("" if interval is None else f" ± {interval:.1%}") + " of matches"
    else:
        result = (
            f"scores {report['a_margin_per_deal']:+.1f}"
            + ("" if interval is None else f" ± {interval:.1f}")
            + " a deal"
        )
    lines = [f"A ({a}) {result} against B ({b}). Pairs played: {report['pairs']}.", "", f"{'':24}{'A':>8}{'B':>8}"]
    for name in report["a"]:
        cells = ("-" if report[team][name] is None else f"{report[team][name]:.3f}" for team in "ab")
        lines.append(f"{name.replace('_', ' '):24}" + "".join(f"{cell:>8}" for cell in cells))
    return "\n".join([*lines, "", "The last five are blunders by the last to play, as shares of the chances."])
