"""Fit the reader of clues: ``python -m training.v2.fit_reader FOLDER``, which must hold the instinct.

In games among all sorts of players, it learns to tell the true layout from others that differ by a few exchanges.
That is the very comparison that the sampling walk makes.
"""

from pathlib import Path

import click
import numpy as np
from numba import njit
from tqdm import trange

from daily.bots.compiling import inner
from daily.bots.v2 import clues as c
from daily.bots.v2 import game as g
from daily.bots.v2.clues import CLUE_SIZE, FILE_SIZE
from daily.bots.v2.easy import easy_move
from daily.bots.v2.instinct import INSTINCT_SIZE, POINT
from daily.bots.v2.lanes import LANE, opened_out
from daily.bots.v2.network import LAYER
from daily.bots.v2.record import HELD, PASSED, RECORD_SIZE, UNPLAYED, note_move, usual_card
from daily.bots.v2.sampling import ALLOWED, FILES, WALK_SIZE, hand_cost, lay_out
from daily.bots.v2.sensible import sensible_moves
from daily.bots.v2.weights import PARTS, load_weights
from daily.bots.v2.words import Numbers, Words, address, at, blank, copy, count, first
from training.v2.company import COMPANY_SIZE, below, chance, company_move, goes_by_instinct, nth, sit_down
from training.v2.learning import SLOPE, Learner, pull, pusher

_NATS = np.log(16 / 15) / (1 << c.COST_SHIFT)
_FALSE_LAYOUTS = 8
_OWED_SIZE = 4 * 14 * 2 * SLOPE
_WHOLE_HAND = 64

_push_move, _push_manner, _push_kept, _push_count = map(pusher, (c.MOVE, c.MANNER, c.KEPT, c.COUNT))


@inner
def _raise_cost(file: Words, weights: Words, slopes: Words, owed: Words, lane: int, held: int, force: float) -> None:
    """For one suit, or the `_WHOLE_HAND`. ``owed`` gathers the slopes of each clue's own layer and gate."""
    dealt = held | file[c.SHOWN]
    for number in range(c.has_bid(file) if lane == _WHOLE_HAND else file[c.CLUE_COUNT]):
        clue, layer, slope = at(file, c.CLUES + number * CLUE_SIZE), blank(LAYER), blank(SLOPE)
        network, own_slopes = at(weights, clue[c.NETWORK]), at(slopes, 2 * (clue[c.NETWORK] - INSTINCT_SIZE))
        if lane == _WHOLE_HAND:
            counted = c.count_digits(clue, dealt)
            c.add_count(network, counted, clue, layer)
            pull(layer, at(clue, c.GATE), force, slope, blank(SLOPE))
            _push_count(own_slopes, counted, slope)
        elif clue[c.LANES] >> lane & 1:
            kept = c.kept_digits(clue, lane, dealt & LANE << lane)
            c.add_kept(network, kept, clue, layer)
            pull(layer, at(clue, c.GATE), force, slope, blank(SLOPE))
            _push_kept(own_slopes, kept, slope)
        else:
            continue
        pull(layer, at(clue, c.GATE), force, at(owed, 2 * SLOPE * number), at(owed, 2 * SLOPE * number + SLOPE))


@inner
def _exchange(walk: Words, hands: Words, unseen: int) -> None:
    one, two = 1 << nth(unseen, below(count(unseen))), 1 << nth(unseen, below(count(unseen)))
    for giver in range(4):
        for taker in range(4):
            if hands[giver] & one & walk[ALLOWED + taker] and hands[taker] & two & walk[ALLOWED + giver]:
                hands[giver] ^= one | two
                hands[taker] ^= one | two
                return


@inner
def _lesson(record: Words, weights: Words, slopes: Words, forces: Numbers, score: Numbers) -> None:
    walk, hands, owed, truth = blank(WALK_SIZE), blank(4), blank(_OWED_SIZE), at(record, HELD)
    record[PASSED], forces[:] = 0, 0
    lay_out(record, weights, walk, True)
    for _ in range(_FALSE_LAYOUTS):
        copy(truth, hands, 4)
        for _ in range(2 + below(4)):
            _exchange(walk, hands, record[UNPLAYED] & ~truth[record[g.TURN]])
        dearer, differs = 0, False
        for seat in range(4):
            if hands[seat] != truth[seat]:
                dearer += hand_cost(walk, weights, seat, hands[seat]) - hand_cost(walk, weights, seat, truth[seat])
                differs = True
        force = 1 / (1 + np.exp(_NATS * dearer))
        score[0] += differs * np.log1p(np.exp(-_NATS * dearer))
        score[1] += differs
        for seat in range(4):
            file, own = at(walk, FILES + seat * FILE_SIZE), at(owed, seat * _OWED_SIZE // 4)
            for lane in range(0, 80, 16):
                if (hands[seat] ^ truth[seat]) & (-1 if lane == _WHOLE_HAND else LANE << lane):
                    _raise_cost(file, weights, slopes, own, lane, hands[seat], force)
                    forces[seat, lane >> 4] -= force
    for seat in range(4):
        file, own = at(walk, FILES + seat * FILE_SIZE), at(owed, seat * _OWED_SIZE // 4)
        for lane in range(0, 80, 16):
            if forces[seat, lane >> 4]:
                _raise_cost(file, weights, slopes, own, lane, truth[seat], forces[seat, lane >> 4])
        for number in range(file[c.CLUE_COUNT]):
            clue = at(file, c.CLUES + number * CLUE_SIZE)
            own_slopes, digits = (
                at(slopes, 2 * (clue[c.NETWORK] - INSTINCT_SIZE)),
                c.move_digits(clue, file[c.EXCHANGED]),
            )
            _push_move(own_slopes, digits, at(own, 2 * SLOPE * number))
            _push_manner(own_slopes, digits, at(own, 2 * SLOPE * number + SLOPE))


@inner
def _move(record: Words, company: Words, weights: Words, beginners: int) -> int:
    """The company's, but a search wavers between close moves, and people between equal cards."""
    ratings, moves, bidding = blank(64), sensible_moves(record), record[g.TO_BID] > 0
    move, by_instinct = company_move(record, company, weights, ratings), goes_by_instinct(record, company)
    if beginners >> record[g.TURN] & 1:
        move = easy_move(record)
    elif by_instinct and count(moves) > 1:
        doubt, best = POINT * (2.0 if bidding else 1.0 if record[g.NILS] else 0.5), -np.inf
        while moves:
            rated = ratings[first(moves)] - doubt * np.log(-np.log(np.random.random() + 1e-12))
            if rated > best:
                move, best = first(moves), rated
            moves &= moves - 1
    if bidding:
        return move
    if chance(4 if by_instinct else 40):
        cards = g.legal_cards(record)
        for _ in range(20):
            other = nth(cards, below(count(cards)))
            if g.standing_for(record, other) == g.standing_for(record, move):
                return opened_out(other, record[UNPLAYED])
    return usual_card(record, move)


@njit(error_model="numpy")
def _watch(all_weights: Numbers, all_slopes: Numbers, deals: int, seed: int) -> float:
    """Gives the mean surprise, in nats, at which of two layouts was the true one."""
    np.random.seed(seed)
    weights, record, company = address(all_weights), blank(RECORD_SIZE), blank(COMPANY_SIZE)
    forces, score = np.zeros((4, 5)), np.zeros(2)
    for _ in range(deals):
        sit_down(record, company, 20.0, 15.0)
        record[UNPLAYED], beginners = record[g.DECK], chance(20) << below(4)
        copy(record, at(record, HELD), 4)
        while record[g.PLAYED] < 48:
            if record[g.TO_BID] < 4 and chance(8):
                _lesson(record, weights, address(all_slopes), forces, score)
            note_move(record, _move(record, company, weights, beginners))
    return float(score[0] / score[1])


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, exists=True, path_type=Path))
@click.option("--steps", default=2000, show_default=True, help="Of 256 deals each.")
def main(folder: Path, steps: int) -> None:
    weights, surprise = load_weights("instinct", folder=folder), np.log(2)
    learner = Learner(weights[PARTS["reader"]], [(c.READER, c.MANNER, ["clues"])] * c.READER_NETWORKS)
    for step in (progress := trange(steps, mininterval=20)):
        surprise += (_watch(weights, learner.slopes, 256, step) - surprise) / 30
        learner.step(0.006 * min((step + 1) / 20, 1 - step / steps), ease=0.3)
        progress.set_postfix(surprise=surprise, refresh=False)
    np.savez_compressed(folder / "reader.npz", weights=learner.used_rows())


if __name__ == "__main__":
    main()
