"""Why one card rather than another, in a trick that someone else has led. The most telling comes first. Internal."""

from collections.abc import Iterator

from daily.bots.reasons.goals import Goal
from daily.bots.reasons.sight import Sight
from daily.bots.reasons.wording import Clause, clause
from daily.spades import Card, Suit

Clauses = Iterator[Clause]

# With more than a few higher cards out, a card that happens to be on top is not a try for the trick.
_FEW, _MANY = 2, 4
_QUEEN = 12


class _Choice:
    def __init__(self, sight: Sight, card: Card, other: Card, goal: Goal) -> None:
        trick = sight.view.trick
        self.sight, self.card, self.other = sight, card, other
        self.led, self.holder = trick.cards[0].suit, trick.winner
        self.winning = dict(trick.plays)[self.holder]
        self.wins, self.other_wins = card.beats(self.winning), other.beats(self.winning)
        self.last, self.ours = not sight.to_play, self.holder is sight.partner
        self.trumps = self.wins and card.suit is not self.led
        self.other_trumps = self.other_wins and other.suit is not self.led
        partner, out = sight.partner, (*sight.out(self.led), *sight.out(Suit.SPADES))
        beats = any(each.beats(self.winning) and not sight.void(partner, each.suit) for each in out)
        helps = sight.partner_helps(goal) and not sight.on_nil(partner)
        self.partner_may_win, self.partner_ahead = helps and beats and partner in sight.to_play, helps and self.ours

    def says(self, kind: str, **facts: object) -> Clause:
        return clause(kind, card=self.card, other=self.other, winning=self.winning, **facts)


def follow_plans(sight: Sight, card: Card, other: Card, goal: Goal) -> Clauses:
    choice = _Choice(sight, card, other, goal)
    plans = {Goal.COVER: _covering, Goal.BREAK: _breaking}.get(goal, _losing if goal.shuns_tricks else _winning)
    yield from plans(choice) if sight.own_tricks_help(goal) else _making_way(choice)
    yield choice.says("prefer")


def _winning(choice: _Choice) -> Clauses:
    if choice.wins:
        yield from _which_winner(choice) if choice.other_wins else _rather_win(choice)
    else:
        yield from _rather_wait(choice) if choice.other_wins else _keep_strength(choice)


def _making_way(choice: _Choice) -> Clauses:
    if choice.other_wins and not choice.wins and choice.ours:
        yield choice.says("leave_to_partner", seat=choice.sight.partner)
    elif choice.other_wins and not choice.wins and choice.partner_may_win:
        yield choice.says("second_low" if choice.card.suit is choice.led else "save_trump", seat=choice.sight.partner)
    elif not choice.wins and choice.sight.partner is not None and choice.sight.stronger(choice.card, choice.other):
        yield choice.says("make_way", seat=choice.sight.partner)


def _rather_win(choice: _Choice) -> Clauses:
    sight, says = choice.sight, choice.says
    if choice.ours:
        threats = [] if choice.winning.suit is not choice.led else sight.threats(choice.winning)
        if sight.needs and sight.counts(sight.seat) and not sight.counts(sight.partner):
            yield says("win_to_count", seat=sight.partner)
        if choice.trumps and (threats or (choice.winning.suit is choice.led and sight.trumper(choice.led))):
            yield says("guard_by_trumping", seat=sight.seat.left)
        if threats and threats[0] < choice.card:
            yield says("guard", seat=sight.seat.left)
        if not sight.threats(choice.card):
            yield says("take_over", seat=sight.partner)
        if choice.last:
            return
    if choice.trumps and choice.winning.suit is Suit.SPADES:
        yield says("overtrump")
    elif choice.trumps:
        trumps, higher = sight.held(Suit.SPADES), sight.higher(choice.card)
        if len(higher) >= _MANY >= len(trumps) and choice.card in sight.view.equals(trumps[0]):
            yield says("trump_small")
        if len(trumps) == 1 and 0 < len(higher) < _MANY:
            yield says("trump_bare", higher=higher[-1])
        yield says("trump")
    elif choice.winning.rank >= _QUEEN and not choice.ours and not sight.higher(choice.card):
        yield says("capture")
    elif choice.last:
        yield says("win_last")
    elif not sight.higher(choice.card):
        yield says("win_with_best")
    else:
        yield says("win_or_force")
        if sight.threats(choice.card):
            yield says("shown_force_high")


def _which_winner(choice: _Choice) -> Clauses:
    sight, says, card = choice.sight, choice.says, choice.card
    if card < choice.other:
        if choice.trumps:
            yield says("trump_cheaply" if choice.last else "trump_low")
        if not sight.can_be_beaten(card):
            yield says("win_cheaply")
        yield from _past_a_trump(choice)
        if len(sight.higher(card)) <= _FEW:
            yield says("finesse")
        if choice.partner_may_win:
            yield says("second_low", seat=sight.partner)
        yield says("save")
    elif between := [threat for threat in sight.threats(choice.other) if threat < card]:
        yield says("trump_high" if choice.trumps else "go_up", higher=between[-1])
        if sight.threats(card):
            yield says("shown_force_high")


def _past_a_trump(choice: _Choice) -> Clauses:
    if choice.other.suit is choice.led and (trumper := choice.sight.trumper(choice.led)) is not None:
        yield choice.says("save_from_ruff", seat=trumper, suit=choice.led)


def _rather_wait(choice: _Choice) -> Clauses:
    sight, says = choice.sight, choice.says
    if choice.partner_ahead and choice.last:
        yield says("partner_has_it", seat=sight.partner)
    top = max(sight.held(choice.winning.suit), default=choice.winning)
    if choice.partner_ahead and not sight.higher(choice.winning) and top <= choice.winning:
        yield says("partner_has_best", seat=sight.partner)
    if choice.partner_ahead:
        yield says("trust_partner", seat=sight.partner)
    yield from _past_a_trump(choice)
    if not choice.other_trumps and 0 < len(threats := sight.threats(choice.other)) <= _FEW:
        yield says("save_from", higher=threats[-1])
    if choice.partner_may_win:
        yield says("second_low" if choice.card.suit is choice.led else "save_trump", seat=sight.partner)
    yield says("hold_up", seat=choice.holder) if choice.last else says("save")


def _keep_strength(choice: _Choice) -> Clauses:
    sight, says, card, other = choice.sight, choice.says, choice.card, choice.other
    behind = choice.partner_ahead and card.suit in (choice.led, Suit.SPADES)
    if card.suit is other.suit and card < other and behind:
        yield says("keep_behind_partner", seat=sight.partner)
    if not sight.higher(other) and (sight.higher(card) or other.suit is Suit.SPADES is not card.suit):
        yield says("keep_best", suit=other.suit)
    if card.suit is other.suit and card < other and not behind:
        yield says("keep_higher")
    if other.suit is Suit.SPADES is not card.suit:
        yield says("partner_has_it", seat=sight.partner) if choice.partner_ahead and choice.last else says("keep_trump")
    if card.suit is not other.suit and (honour := sight.guarded(other)):
        yield says("keep_guard", kept=honour)
    if card.suit is not choice.led and sight.makes_void(card):
        yield says("last_of_suit", suit=card.suit)
    if card.suit is not other.suit:
        yield says("keep_chance")


def _losing(choice: _Choice) -> Clauses:
    sight, says, card, other = choice.sight, choice.says, choice.card, choice.other
    if choice.wins and choice.other_wins:
        if card > other:
            yield says("burn_trump" if choice.trumps else "spend_higher")
        elif not all(sight.void(seat, card.suit) for seat in sight.to_play):
            yield says("stay_low")
    elif choice.wins:
        if sight.on_nil(sight.seat):
            if not choice.last:
                yield says("risk_now")
            return
        if choice.ours and choice.last:
            yield says("spend_on_ours")
        yield says("spend_while_needed" if sight.needs and sight.counts(sight.seat) else "spend_now")
    elif choice.other_wins:
        if card.suit is not other.suit:
            yield says("refuse_to_trump")
        if choice.ours and not sight.on_nil(sight.seat):
            yield says("leave_to_partner", seat=sight.partner)
        yield says("duck_last" if choice.last else "duck")
    else:
        yield from _keep_weakness(choice)


def _keep_weakness(choice: _Choice) -> Clauses:
    sight, says, card, other = choice.sight, choice.says, choice.card, choice.other
    own, others = sight.held(card.suit), sight.held(other.suit)
    # Only a card that nothing else in the hand gets under shows why the other is kept.
    if card.suit is other.suit and (between := [each for each in sight.higher(other) if own[0] < each < own[1]]):
        yield says("shed_over", between=between[-1])
    if sight.stronger(card, other):
        yield says("shed")
    if card.suit is not other.suit:
        if other is others[0] and len(sight.higher(others[-1])) < len(sight.higher(other)):
            yield says("keep_low_guard", kept=others[-1])
        if sight.lower(card) and sight.higher(other) and not sight.lower(other):
            yield says("keep_lowest", suit=other.suit)
        if card in sight.view.equals(own[-1]) and len(sight.lower(others[0])) < len(sight.lower(own[0])):
            yield says("shed_exposed", suit=card.suit)
        if sight.on_nil(sight.seat) and sight.lower(card):
            yield says("shed_risk", suit=card.suit)
    if sight.needs and not sight.on_nil(sight.seat) and sight.stronger(other, card):
        yield says("keep_for_contract")


def _covering(choice: _Choice) -> Clauses:
    sight, says, nil = choice.sight, choice.says, choice.sight.partner
    higher = choice.wins and (not choice.other_wins or choice.card > choice.other)
    covers_later = sight.covers_better(choice.other, choice.card)
    if choice.ours:
        if choice.wins and not choice.other_wins:
            yield says("rescue_by_trumping" if choice.trumps else "rescue", seat=nil)
        if choice.wins and not higher:
            yield says("rescue_cheaply")
        if choice.other_wins and not choice.wins and not choice.last:
            yield says("cover_gamble", seat=sight.seat.left)
    elif nil in sight.to_play:
        if higher and choice.trumps and not choice.other_wins:
            yield says("cover_by_trumping", seat=nil, suit=choice.led)
        if higher and not choice.trumps and not sight.void(nil, choice.led):
            yield says("cover_high", seat=nil)
        if higher and choice.trumps and sight.void(nil, choice.led) and not sight.void(nil, Suit.SPADES):
            yield says("cover_trump_high", seat=nil)
        if choice.other_wins and not higher and len(sight.view.equals(choice.other)) == 1:
            yield says("cover_later" if choice.wins else "cover_wait", seat=nil)
    elif covers_later and (choice.other_wins or not choice.wins):
        yield says("cover_safe", seat=nil)
    if choice.wins and not (choice.other_wins or choice.ours):
        yield says("cover_take_lead")
    if choice.card.suit is choice.other.suit and covers_later and not choice.other_wins:
        yield says("cover_keep")


def _breaking(choice: _Choice) -> Clauses:
    sight, says, card, other = choice.sight, choice.says, choice.card, choice.other
    nils = [seat for seat in sight.opponents if sight.on_nil(seat)]
    nil = choice.holder if choice.holder in nils else nils[0]
    if nil is choice.holder and choice.other_wins and not choice.wins:
        yield says("leave_nil_winning", seat=nil)
    raises = choice.other_wins and (not choice.wins or other > card)
    if nil in sight.to_play and raises and not sight.void(nil, choice.led):
        yield says("keep_trick_low" if card.suit is choice.led or choice.wins else "leave_trick_low", seat=nil)
    if choice.wins and not choice.other_wins and nil is not choice.holder:
        yield says("take_lead_to_attack", seat=nil)
    if choice.other_wins and not choice.wins and nil is not sight.seat.left:
        yield says("stay_off_lead", seat=nil)
    if not (choice.wins or choice.other_wins) and sight.stronger(other, card) and len(sight.higher(other)) <= 1:
        yield says("keep_entry", seat=nil)
    low = sight.higher(other) and not sight.void(nil, other.suit)
    if not (choice.wins or choice.other_wins) and sight.stronger(card, other) and low:
        yield says("shed_to_attack", seat=nil)
    if (
        choice.wins
        and card.suit is other.suit
        and card > other
        and low
        and (choice.other_wins or nil is not choice.holder)
    ):
        yield says("spend_to_attack", seat=nil)
    if sight.is_low(other) and low and card.suit is not other.suit:
        yield says("keep_to_attack", seat=nil)
