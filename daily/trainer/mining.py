"""Finding the positions in bots' games that make fair puzzles."""

import random
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from math import prod

from daily.bots import Goal, Level, choose
from daily.bots.reasons.choices import stand_ins
from daily.bots.registry import tracer
from daily.spades import NIL, Card, Deal, Move, Seat, View, sorted_hand
from daily.trainer import goals
from daily.trainer.answers import GLANCE, Answer, Scales
from daily.trainer.games import BID_THEMES, dealt, positions
from daily.trainer.puzzle import BOT_VERSION, Puzzle, played_on
from daily.trainer.rating import even_rating
from daily.trainer.themes import OF_GOAL, Theme, theme_of

MOST_TURNS = 4

_HANDS = range(2, 8)
"""Cards in the solver's hand. With more, the cards played say too little about the hidden hands."""
_HARD_HANDS = range(4, 7)
"""Nearly all hard puzzles have this many cards, so no time is spent on the rest."""
_STRENGTHS = {Level.EASY: 1150, Level.MEDIUM: 1450, Level.DAILY: 1850, Level.HARD: 2000}
_GUESSER = 800
_OBVIOUS_KEPT = 0.25
"""The share that is kept of the puzzles that every bot solves."""
_TEMPTING_NIL = 0.25
_SLOW = {Theme.COUNTING, Theme.THROW_IN, Theme.SCORE}
"""Themes that are slow to find. Mining looks for no more of them than the minimum asked for."""
_PLAYED = [theme for theme in Theme if theme not in BID_THEMES | _SLOW]
_INSTINCT = 1750
_FAR_BEHIND = 0.18
_REDEALS = 24


def mine(luck: random.Random, count: int, least: int = 0) -> Iterator[Puzzle]:
    """Find ``count`` puzzles, with at ``least`` that many of each theme, and no theme over twice its share."""
    found = Counter[Theme]()
    while (short := [theme for theme in Theme if found[theme] < least]) or found.total() < count:
        spare = count - sum(max(found[theme], least) for theme in Theme)
        wanted = [t for t in Theme if found[t] < (max(least, 2 * count / len(Theme)) if spare > 0 else least)]
        for puzzle in mine_game(luck, luck.choice(short or [t for t in wanted if t not in _SLOW] or wanted), wanted):
            if found.total() < count or found[puzzle.theme] < least:
                found[puzzle.theme] += 1
                yield puzzle


def mine_hard(luck: random.Random) -> Iterator[Puzzle]:
    """Play one game, for puzzles with two choices or more, of which the bots' instinct gets the first wrong."""
    return mine_game(luck, luck.choice(_PLAYED), hard=True)


def mine_game(
    luck: random.Random, sought: Theme, wanted: Collection[Theme] = tuple(Theme), *, hard: bool = False
) -> Iterator[Puzzle]:
    """Play a game in which one theme may well come up. Gives each side's first puzzle on any wanted theme."""
    sides = {0, 1}
    for side, deal in positions(dealt(luck, sought), luck, sought, _HARD_HANDS if hard else _HANDS):
        view = deal.view()
        scales = Scales(view)
        for goal in _goals(view, wanted) if side in sides else ():
            if hard and not _fools_instinct(scales, goal):
                continue
            if (answer := scales.answer(goal)) is None or (hard and _instinct(view) in answer.right):
                continue
            # Such a position is rare, so other layouts are tried for one on which the plan plays out.
            found = (_puzzle(each, goal, answer, wanted, luck, hard) for each in _redealt(deal, _REDEALS * hard))
            if puzzle := next(filter(None, found), None):
                sides.remove(side)
                yield puzzle
                break


def _must_stretch(view: View) -> bool:
    """Whether the hand's own bid, if all bids are made, would lose the match by a trick or two."""
    usual = choose(Level.MEDIUM, view, version=BOT_VERSION)
    assert isinstance(usual, int)
    assert view.target
    ours, theirs = (view.scores[side] + 10 * view.contract(side) for side in (0, 1))
    return NIL not in (usual, *view.bids) and theirs >= view.target and 0 < theirs - ours - 10 * usual < 20


def _goals(view: View, wanted: Collection[Theme]) -> Iterator[Goal | None]:
    if view.bidding and not any(view.scores):
        usual = choose(Level.MEDIUM, view, version=BOT_VERSION)
        if (Theme.NIL_BID if usual in (NIL, 1) else Theme.COUNTING) in wanted and NIL not in view.bids:
            yield None
        return
    if len(set(stand_ins(view).values())) == 1 or (view.bidding and not _must_stretch(view)):
        return
    may_throw_in = Theme.THROW_IN in wanted and not view.trick.cards and len(view.hand or ()) > 2
    for goal in goals.open_goals(view):
        for_tricks = goal in (Goal.CONTRACT, Goal.SET) and (may_throw_in or Theme.TRUMPS in wanted)
        if for_tricks or OF_GOAL.get(goal, Theme.CONTRACT) in wanted:
            yield goal


def _puzzle(
    deal: Deal, goal: Goal | None, answer: Answer, wanted: Collection[Theme], luck: random.Random, hard: bool
) -> Puzzle | None:
    start = deal.view()
    if not _needs_finding(start, answer) or (goal is Goal.MATCH and not _is_for_the_score(answer)):
        return None
    if (theme := _theme(deal, goal, answer)) not in wanted or (
        move := _confirmed_move(start, goal, deal, answer)
    ) is None:
        return None
    line, right = [move], [tuple(answer.right)]
    if goal and not start.bidding:
        _extend_line(start, goal, deal, line, right)
    puzzle = Puzzle(deal=deal, theme=theme, goal=goal, line=tuple(line), right=tuple(right))
    if hard and _choices(puzzle) < 2:
        return None
    fared = {level: _solves(level, puzzle) for level in _STRENGTHS}
    if all(fared.values()) and luck.random() > _OBVIOUS_KEPT and theme not in BID_THEMES:
        return None
    guessed = prod(_share(at.view(), moves) for (at, _), moves in zip(puzzle.turns, right, strict=True))
    solvers = [(_GUESSER, guessed), *((_STRENGTHS[level], float(solved)) for level, solved in fared.items())]
    return replace(puzzle, rating=even_rating([*solvers, (_INSTINCT, 0.0)] if hard else solvers))


def _redealt(deal: Deal, times: int) -> Iterator[Deal]:
    """The deal, and then others that look the same to the seat to move."""
    yield deal
    if not times:
        return
    view, unplayed = deal.view(), [card for seat in Seat for card in deal.held(seat)]
    played = tracer().play_outs(view, None, tracer().layouts(view, times))
    for layout in range(times):
        held = ([card for card in unplayed if played.holds(seat, card)[layout]] for seat in Seat)
        gone = ([card for card in hand if card not in unplayed] for hand in deal.hands)
        yield replace(deal, hands=tuple(sorted_hand([*now, *before]) for now, before in zip(held, gone, strict=True)))


def _choices(puzzle: Puzzle) -> int:
    return sum(len(set(stand_ins(deal.view()).values())) > 1 for deal, _ in puzzle.turns)


def _fools_instinct(scales: Scales, goal: Goal | None) -> bool:
    """Whether the instinctive card is far behind on a few layouts. This quickly rules out most positions."""
    moves, _, odds = scales.prices(goal, GLANCE)
    behind = dict(zip(moves, odds.max() - odds, strict=True))
    return bool(max(behind.values()) >= _FAR_BEHIND and behind[_instinct(scales.view)] >= _FAR_BEHIND)


def _instinct(view: View) -> Move:
    """The card that the bots would play without searching, or the lowest of its equals."""
    played = tracer().play_outs(view, None, tracer().layouts(view, 1))
    return next(
        lowest for card, lowest in stand_ins(view).items() if isinstance(card, Card) and played.played(card)[0, 0]
    )


def _choice(level: Level, view: View) -> Move:
    return stand_ins(view)[choose(level, view, version=BOT_VERSION)]


def _share(view: View, right: Collection[Move]) -> float:
    """The share of the choices that are right: of the legal cards, or of five plausible bids."""
    accepted = sum(choice in right for choice in stand_ins(view).values())
    return accepted / (5 if view.bidding else len(view.legal))


def _needs_finding(view: View, answer: Answer) -> bool:
    return _share(view, answer.right) <= 0.6


def _is_for_the_score(answer: Answer) -> bool:
    """Whether the match's score is what decides: a move that loses the match would do as well in a single deal."""
    points = dict(zip(answer.prices.moves, answer.prices.points, strict=True))
    return bool(max(points[move] for move in answer.wrong) > points[answer.right[0]] - 3)


def _theme(deal: Deal, goal: Goal | None, answer: Answer) -> Theme:
    view, (moves, _, nil_odds) = deal.view(), answer.prices
    if goal is None:
        bare = all(card.rank < 13 for card in view.hand or ())
        return Theme.NIL_BID if moves[0] == NIL and (bare or nil_odds[0] >= _TEMPTING_NIL) else Theme.COUNTING
    if goal in (Goal.CONTRACT, Goal.SET) and all(_throws_in(deal, goal, move) for move in answer.right):
        return Theme.THROW_IN
    return theme_of(view, goal, answer.right[0], answer.wrong[0])


def _throws_in(deal: Deal, goal: Goal, card: Move) -> bool:
    """South leads a loser, and the opponent who wins it must lead up to a card of South's that was no winner."""
    out = [other for seat in (1, 2, 3) for other in deal.held(seat)]

    def can_lose(own: Card) -> bool:
        return any(other.suit is own.suit and other > own for other in out)

    if deal.trick.cards or not isinstance(card, Card) or not can_lose(card):
        return False
    exit_, *later = played_on(deal.view(), goal, deal.after(card)).tricks[len(deal.tricks) :]
    if exit_.winner.side == 0 or not later or later[0].winner is not Seat.SOUTH:
        return False
    winner = dict(later[0].plays)[Seat.SOUTH]
    return can_lose(winner) and sum(other.suit is winner.suit for other in deal.held(Seat.SOUTH)) > 1


def _confirmed_move(start: View, goal: Goal | None, deal: Deal, answer: Answer) -> Move | None:
    """The coach's move, if it is a right one and the real cards show each wrong move going wrong."""

    def result(move: Move) -> int:
        ending = played_on(start, goal, deal.after(move))
        if goal is Goal.BAGS and ending.needs(0):
            # Being set would teach a different lesson, so such an ending confirms neither a right move nor a wrong one.
            return int(move in answer.wrong)
        return int(bool(goals.outcome(start, goal, ending))) if goal else ending.margin()

    worst = min(map(result, answer.right))
    if (goal and not worst) or any(result(move) >= worst for move in answer.wrong):
        return None
    coached = choose(Level.HARD, deal.view(), version=BOT_VERSION)
    return coached if stand_ins(deal.view())[coached] in answer.right else None


def _extend_line(start: View, goal: Goal, deal: Deal, line: list[Move], right: list[tuple[Move, ...]]) -> None:
    """Add the solver's next turns for as long as each is forced or has a fair answer, ending on one that has."""
    moves, accepted = list(line), list(right)
    while len(accepted) < MOST_TURNS:
        now = deal.after(*moves)
        while now.turn not in (Seat.SOUTH, None):
            moves.append(choose(Level.DAILY, now.view(), version=BOT_VERSION))
            now = now.after(moves[-1])
        if now.over or goals.outcome(start, goal, now) is not None:
            return
        choices = set(stand_ins(view := now.view()).values())
        if len(choices) == 1:
            moves += choices
            accepted.append(tuple(choices))
            continue
        if not (answer := Scales(view).answer(goal)) or (move := _confirmed_move(start, goal, now, answer)) is None:
            return
        moves.append(move)
        accepted.append(tuple(answer.right))
        line[:], right[:] = moves, accepted


def _solves(level: Level, puzzle: Puzzle) -> bool:
    views = (deal.view() for deal, _ in puzzle.turns)
    return all(_choice(level, view) in right for view, right in zip(views, puzzle.right, strict=True))
