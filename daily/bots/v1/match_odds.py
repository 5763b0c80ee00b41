"""What the end of a deal is worth: its margin when it is played alone, and in a match the chance of winning."""

from daily.bots.compiling import inner
from daily.bots.v1.intrinsics import Numbers, Weights
from daily.bots.v1.position import BAGS, NEEDS, PLAYED, SCORES, TARGET, bags_held, margin, points
from daily.bots.v1.weights import CHANCES, LOG_ODDS_RANGE, OUTLOOK, STAGES

CERTAIN = 32767
WORTH_OF_A_POINT = 16
_LOSING_SCORE = -200


@inner
def match_stage(ours: int, theirs: int, target: int) -> int:
    """How far the leaders are from going out, in steps of 20 points."""
    return min(max(target - 1 - max(ours, theirs), 0) // 20, STAGES - 1)


@inner
def _chance(stage: int, lead: int, our_bags: int, their_bags: int, weights: Weights) -> int:
    row = OUTLOOK + 11 * stage
    log_odds = (lead * weights[row + 10] >> 8) + weights[row + our_bags] - weights[row + their_bags]
    return int(weights[CHANCES + min(max(log_odds + LOG_ODDS_RANGE // 2, 0), LOG_ODDS_RANGE - 1)])


@inner
def stake(position: Numbers, side: int, weights: Weights) -> int:
    """The chance of winning that 128 points buy now. It has a floor, so that a decided match is played sanely."""
    ours, theirs = position[SCORES + side], position[SCORES + 1 - side]
    stage = match_stage(ours + 50, theirs + 50, position[TARGET])
    our_bags, their_bags = position[BAGS + side], position[BAGS + 1 - side]
    better = _chance(stage, ours - theirs + 64, our_bags, their_bags, weights)
    return max(better - _chance(stage, ours - theirs - 64, our_bags, their_bags, weights), CERTAIN // 50)


@inner
def chance_of_winning(ending: Numbers, side: int, weights: Weights) -> int:
    """Out of `CERTAIN`, once this deal of a match has been scored."""
    ours, theirs = ending[SCORES + side] + points(ending, side), ending[SCORES + 1 - side] + points(ending, 1 - side)
    if ours != theirs and (max(ours, theirs) >= ending[TARGET] or min(ours, theirs) <= _LOSING_SCORE):
        return int(CERTAIN * (ours > theirs))
    our_bags, their_bags = bags_held(ending, side) % 10, bags_held(ending, 1 - side) % 10
    return _chance(match_stage(ours, theirs, ending[TARGET]), ours - theirs, our_bags, their_bags, weights)


@inner
def worth(ending: Numbers, side: int, at_stake: int, weights: Weights) -> int:
    """In sixteenths of a point; a chance of winning is turned into points at the rate of the deal's `stake`."""
    if ending[TARGET] == 0:
        return WORTH_OF_A_POINT * margin(ending, side)
    return chance_of_winning(ending, side, weights) * (128 * WORTH_OF_A_POINT) // at_stake + margin(ending, side) // 2


@inner
def bag_distaste(position: Numbers, side: int) -> int:
    """What a bag costs in a match beyond its `worth`. It is mild until ducking can no longer lose the contract."""
    if position[TARGET] == 0:
        return 0
    return 8 * WORTH_OF_A_POINT if position[PLAYED] >= 0 and position[NEEDS + side] <= 0 else 3 * WORTH_OF_A_POINT // 2


@inner
def match_may_end(position: Numbers) -> bool:
    leading, trailing = max(position[SCORES], position[SCORES + 1]), min(position[SCORES], position[SCORES + 1])
    return bool(position[TARGET] > 0 and (leading >= position[TARGET] - 130 or trailing <= _LOSING_SCORE + 70))
