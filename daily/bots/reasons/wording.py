"""Every reason's words. The site translates the templates and fills them in itself."""

from collections.abc import Mapping
from dataclasses import dataclass

from daily.bots.reasons.goals import Goal
from daily.spades import Card, Hand, Seat, Suit

Fact = Seat | Card | Suit | int


def N_(template: str) -> str:  # noqa: N802 - the name that Babel looks for
    return template


JOKER_NAMES = {"BJ": N_("Big Joker"), "LJ": N_("Little Joker")}

# Each sentence suits a hint and a replay alike, so it says neither I nor you, and no number governs a plural.
TEMPLATES = {
    # Bids
    "blind_nil": N_("The other side leads by {deficit}, and a Blind Nil is a long shot at catching up in one deal."),
    "look": N_("A Blind Nil fails far more often than not, so the cards are worth a look even at {deficit} behind."),
    "nil_without_spades": N_("With no spades, this hand can never be forced to trump. That is a fine start for a Nil."),
    "nil_with_cover": N_("{seat} bid {bid} and should have the high cards to cover a Nil."),
    "nil_with_low_spades": N_("The highest spade here is only the {card}, which gives a Nil a good chance."),
    "nil_gamble": N_("The {card} could spoil a Nil, so this is a gamble for the {points} points."),
    "bid_to_stop_them": N_("The other side can go out by making {contract}, so this is the time to stretch to {bid}."),
    "bid_to_go_out": N_("Making a contract of {contract} would take this side to the target of {target}."),
    "bid_beside_nil": N_("{seat} bid Nil, so this hand has to make its {bid} alone while covering."),
    "bid_least": N_("The hand is weak, but the {card} is a danger to a Nil, so 1 is the safer bid."),
    "bid_weak": N_("The hand counts for next to nothing, and 1 is the lowest bid short of Nil."),
    "bid_up_for_bags": N_("This side's bag count is already {bags}, so a full bid of {bid} is better than more bags."),
    "bid_down_for_table": N_("The other bids already add up to {total}, so a careful {bid} is enough."),
    "bid_bold": N_("The hand counts for about {count}, so {bid} is a bold bid."),
    "bid_careful": N_("The hand counts for about {count}, so a bid of {bid} leaves room for bad luck."),
    "bid_long_spades": N_("Long spades, headed by the {card}, are the backbone of a bid of {bid}."),
    "bid_short_suit": N_("Being short of {suit} gives a chance to trump, which helps the hand to a bid of {bid}."),
    "bid_high_cards": N_("Counting the likely winners, from the {card} down, gives about {bid}."),
    # Bids under house rules
    "look_with_a_pass": N_("Looking keeps every bid open, Nil included, even at {deficit} behind."),
    "nil_with_a_pass": N_("The {card} is the worst card for a Nil, and it can be passed to {seat}."),
    "nil_no_trumps": N_("The rules tie the bid to the number of trumps, and with none that means Nil."),
    "nil_forced": N_("{seat} bid a number, so the rules make this hand bid Nil."),
    "bid_trumps": N_("The rules set the bid at the number of trumps held, which is {bid}."),
    "bid_trumps_not_nil": N_(
        "The rules allow only Nil or the number of trumps, {bid}, and the {card} could spoil a Nil."
    ),
    "bid_minimum": N_("The side has to bid {minimum} or more, so {bid} is the lowest number allowed."),
    "bid_forces_nil": N_("After a number {seat} must bid Nil, so this hand has to make its {bid} while covering."),
    "bid_beside_counted_nil": N_("{seat} bid Nil, so this hand aims to make its {bid} while covering."),
    "bid_for_200": N_("A bid of {bid} brings the contract to 10, which scores 200 if it is made."),
    # Passing cards
    "pass_danger": N_("The {card} could win a trick and spoil the Nil, so it goes to {seat}."),
    "pass_last_of_suit": N_("Passing the last of the {suit} may let the Nil shed other cards when they are led."),
    "pass_low": N_("The {card} is low enough for {seat} to duck with, and the {kept} stays to cover."),
    # Any card
    "only_card": N_("The {card} is the only card that can be played."),
    "equal_cards": N_("The cards that can be played are all as good as each other, so the {card} will do."),
    # A Nil of one's own
    "nil_lead": N_("Higher {suit} are still out, so someone else can take the {card} and keep the Nil alive."),
    "nil_duck": N_("The {card} is the highest card that stays under the {winning}, so it goes while the Nil is safe."),
    "nil_under": N_("The {card} stays under the {winning}, which keeps the Nil safe."),
    "nil_discard": N_("Being out of {suit} is a chance to shed the {card} before it can spoil the Nil."),
    "nil_hope": N_("Nothing here gets under the {winning}, so the Nil needs a later player to beat the {card}."),
    "nil_lost": N_("Nothing here gets under the {winning}, so the Nil cannot be saved."),
    # A partner's Nil
    "cover_lead_void": N_("{seat} is out of {suit}, so this lead lets the Nil throw away a dangerous card."),
    "cover_lead_high": N_("Leading high with the {card} gives {seat} room to play under it and keep the Nil."),
    "cover_lead_low": N_("Leading the {card} keeps the {kept} in hand to cover {seat} later."),
    "cover_overtake": N_("{seat} bid Nil and is winning with the {winning}, so the {card} comes to the rescue."),
    "cover_ahead": N_("{seat} bid Nil and has yet to play, so the {card} gives more room to duck."),
    "cover_trust": N_("{seat} can try to duck under the {winning}, so the {kept} is saved to cover the Nil later."),
    "cover_save": N_("The Nil is safe on this trick, so the {kept} is saved to cover {seat} later."),
    # An opponent's Nil
    "attack_lead": N_("A low lead like the {card} is hard for {seat} to get under, and could break the Nil."),
    "attack_duck": N_("Playing the {card} leaves {seat} holding the trick, and a trick breaks the Nil."),
    "attack_keep_low": N_("{seat} bid Nil and has yet to play, so keeping the trick low leaves less room to duck."),
    # Leads
    "lead_draw_spades": N_("The {card} is the best spade left, so it is sure to win and draws the other spades out."),
    "lead_sure_winner": N_("No higher {suit} are out and no spades either, so the {card} is sure to win."),
    "lead_winner": N_("No higher {suit} are out, so the {card} wins unless it is trumped."),
    "lead_for_partner": N_("{seat} is out of {suit}, so this lead may give the partnership a trick by trumping."),
    "lead_avoid_trump": N_("{seat} is out of {suit} and could trump the {card}, so another suit is led."),
    "lead_give_up": N_("The contract is made, so the {card} tries to lose the lead rather than collect bags."),
    "lead_force_trump": N_("{seat} is out of {suit}, and will have to spend a spade to win this trick."),
    "lead_drive_out": N_("The {card} can drive out the {higher} and leave the {kept} as the best of the suit."),
    "lead_last_of_suit": N_("The {card} is the last of this hand's {suit}, so the next round of them can be trumped."),
    "lead_spade": N_("Leading the {card} makes the others use up spades that they could have trumped with."),
    "lead_keep_honour": N_(
        "The {higher} is still out, so the {card} goes first and the {kept} waits for a better moment."
    ),
    "lead_keep_winner": N_("Leading the {card} keeps the {kept}, the best of its suit, for later."),
    "lead_short_suit": N_("Leading from short {suit} brings the chance to trump them closer."),
    "lead_nothing_to_lose": N_("This hand has no high {suit} to protect, so leading the {card} risks little."),
    "lead_push": N_(
        "It takes a card like the {higher} to beat the {card}, so this lead wins or draws out a higher one."
    ),
    # Cards that take the lead in a trick
    "win_sets": N_("The other side needs every trick that is left, so taking this one with the {card} sets them."),
    "win_makes_contract": N_("The {card} takes the trick that makes the contract."),
    "win_toward_set": N_(
        "The contract is safe, but the other side is still {needs} short, so this trick helps to set them."
    ),
    "win_by_trumping": N_("With no {suit} left, the {card} is the cheapest trump that takes the trick."),
    "win_cheaply": N_("The {card} is the cheapest card that beats the {winning}, and nobody is left to play."),
    "win_anyway": N_(
        "Every card that can be played beats the {winning}, so the {card} goes now and lower ones are kept."
    ),
    "win_from_partner": N_("The {card} takes over from {seat}, so that this hand leads next."),
    "guard_partner": N_("{seat} has yet to play and might beat the {winning}, so the {card} makes that harder."),
    "trump": N_("With no {suit} left, the {card} can trump the {winning}."),
    "play_master": N_("No higher {suit} are out, so the {card} is well placed to take the trick."),
    "third_hand_high": N_("Third to play goes high: {seat} now has to beat the {card} to take the trick."),
    "beat_for_now": N_("The {card} beats the {winning}, so anyone who wants the trick has to spend more."),
    # Cards that lose
    "partner_has_it": N_("{seat} already holds the trick with the {winning}, so there is no need to beat it."),
    "duck_bags": N_("The contract is made, so the {card} lets this trick go rather than risk a bag."),
    "shed_high": N_("This trick cannot be won, so the {card} goes now, before it can win an unwanted bag."),
    "discard_last_of_suit": N_("Throwing the last of the {suit} frees this hand to trump them later."),
    "discard": N_("This trick cannot be won, so the {card} is thrown away and the {kept} is kept."),
    "lose_low": N_("Nothing that can be played beats the {winning}, so the lowest card goes."),
    "lose_keep_low": N_("The {winning} cannot be beaten, so the {card} goes and the {kept} is kept for ducking later."),
    "second_hand_low": N_("Second to play goes low: {seat} has yet to play, and the {kept} can wait."),
    "hold_back": N_("The {kept} could beat the {winning}, but is held back for a later trick."),
    # When nothing more telling is true
    "best_on_balance": N_("On balance this looks like a reasonable choice."),
}


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a move makes sense: a kind of reason, the facts that its sentence names, and what the move is for."""

    kind: str
    facts: Mapping[str, Fact]
    goal: Goal = Goal.TRICKS
    counted: Hand = ()
    """For a bid, the cards that it counts as tricks."""

    @property
    def template(self) -> str:
        """The English sentence, with a ``{name}`` for each fact."""
        return TEMPLATES[self.kind]

    def sentence(self) -> str:
        return self.template.format_map({name: _in_words(fact) for name, fact in self.facts.items()})


def because(kind: str, **facts: Fact) -> Reason:
    return Reason(kind, facts)


def _in_words(fact: Fact) -> str:
    if isinstance(fact, Card):
        return JOKER_NAMES[fact.code] if fact.printed_suit is None else fact.printed_suit.symbol + fact.face
    if isinstance(fact, Seat):
        return fact.name.title()
    return fact.name.lower() if isinstance(fact, Suit) else str(fact)
