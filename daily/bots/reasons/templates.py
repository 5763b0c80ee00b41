"""Every reason's words. Internal."""


def N_(template: str) -> str:  # noqa: N802 - the name that Babel looks for
    return template


JOKER_NAMES = {"BJ": N_("Big Joker"), "LJ": N_("Little Joker")}

# A reason is a goal, which ends in a colon; a plan, which goes on from there; and perhaps whole sentences more.
# They suit a hint and a replay alike, so none says I or you. Clauses of one reason give a name to one fact only.
TEMPLATES = {
    # The goal, which opens a reason
    "aim_contract": N_("The contract needs {needs} of the {left} tricks left:"),
    "aim_contract_all": N_("The contract needs every trick that is left:"),
    "aim_contract_partner": N_("The contract needs {needs} more, and only {friend}’s tricks count:"),
    "aim_nil": N_("Keep the Nil:"),
    "aim_cover": N_("Cover {nil}’s Nil:"),
    "aim_set": N_("They need {needs} of the {left} tricks left, so play for the set:"),
    "aim_set_all": N_("They need every trick that is left, so play for the set:"),
    "aim_break": N_("Break {nil}’s Nil:"),
    "aim_break_either": N_("Break one of their Nils:"),
    "aim_bags": N_("Avoid bags:"),
    "aim_bags_held": N_("With {bags} bags, avoid more:"),
    "aim_their_bags": N_("Give them bags:"),
    "aim_their_bags_held": N_("They have {bags} bags, so give them more:"),
    "aim_tricks": N_("Play for an extra trick:"),
    "aim_safe": N_("This hand’s trumps are sure to make the contract, so play for more:"),
    "aim_spare": N_("With the contract made and bags no danger, each trick is a point:"),
    "aim_press": N_("The contract is made, but they still need {needs} of the {left} tricks left:"),
    "aim_match": N_("Play for the match:"),
    "aim_bid": N_("Bid what the hand can make:"),
    "aim_bid_beside_nil": N_("Bid what the hand can make beside {nil}’s Nil:"),
    "aim_bid_nil": N_("Go for the Nil’s {points} points:"),
    # No choice
    "only_card": N_("The {card} is the only card that can be played."),
    "equal_cards": N_("The cards that can be played are all as good as each other, so the {card} will do."),
    "bid_trumps": N_("The rules set the bid at the number of trumps held, which is {bid}."),
    "nil_no_trumps": N_("The rules tie the bid to the number of trumps, and with none that means Nil."),
    "nil_forced": N_("{seat} bid a number, so the rules make this hand bid Nil."),
    # Bids
    "blind_nil": N_("at {deficit} behind, the {points} points of a Blind Nil are worth the long odds."),
    "look": N_("even at {deficit} behind, look first; a Blind Nil that fails costs {points}."),
    "count": N_("{bid} counts the {cards}."),
    "count_with_spare": N_("{bid} counts the {cards}, with the {spare} in reserve."),
    "count_and_hope": N_("{bid} counts the {cards}, and hopes for {more} more."),
    "count_nothing": N_("no card is a likely trick, and 1 is the lowest number."),
    "count_hope": N_("no card is a likely trick, so {bid} rests on hope."),
    "note_ruff": N_("The {trump} is there to trump {suit}."),
    "note_length": N_("Long trumps win once the others have run out."),
    "note_whiz": N_("The rules allow only that or Nil."),
    "note_minimum": N_("The side has to bid at least {minimum}."),
    "note_200": N_("That brings the contract to 10, which scores 200 if it is made."),
    "note_suicide": N_("{friend} must then bid Nil."),
    "note_last_deal": N_("This is the last deal."),
    "note_they_go_out": N_("Their contract of {contract} is enough to reach {target}."),
    "note_we_go_out": N_("A contract of {contract} is enough to reach {target}."),
    "nil_with_a_pass": N_("the {card} is a danger, but it can be passed to {seat}."),
    "nil_without_trumps": N_("with no trumps, this hand can never be forced to trump."),
    "nil_with_low_trumps": N_("the highest trump is only the {card}, and each suit held has a low card to duck with."),
    "nil_with_cover": N_("the {card} is a danger, but {seat} bid {bid} and should have the cards to cover it."),
    "nil_gamble": N_("the risk is the {card}, which may be hard to lose."),
    # Without partners
    "aim_set_alone": N_("Play to set an opponent:"),
    "aim_set_one": N_("Play to set {rival}, with {needs} still to take:"),
    "aim_their_bags_alone": N_("Give an opponent bags:"),
    "note_minimum_alone": N_("Everyone has to bid at least {minimum}."),
    "note_they_go_out_alone": N_("{rival}’s bid of {contract} is enough to reach {target}."),
    "odds_set_alone": N_("An opponent is set {odds} of the time, against {other_odds} after {other}."),
    "odds_their_bags_alone": N_("An opponent pays the penalty {odds} of the time, against {other_odds} after {other}."),
    "draw_trump": N_("Keep the {card}, as it is a trump."),
    "draw_best": N_("Keep the {card}, as the opponent can hold no higher {suit}."),
    "draw_keep": N_("Keep the {card}: of the {unseen} unseen cards, trumps, aces and kings make up only {strong}."),
    "draw_discard": N_(
        "Discard the {card} and take the next: of the {unseen} unseen cards, trumps, aces and kings make up {strong}."
    ),
    "draw_either": N_("There is little to choose between keeping the {card} and taking the next card."),
    # Passing cards
    "pass_danger": N_("pass the {card} to {seat}, before it can win a trick."),
    "pass_to_shed": N_("pass the last of the {suit}, so as to throw other cards when they are led."),
    "pass_low": N_("give the {cards} to duck with, and keep the {kept} to cover."),
    "pass_to_trump": N_("pass the last of the {suit}, so as to cover by trumping them."),
    "pass": N_("the {cards} can best be spared."),
    # Following, to win tricks
    "trump": N_("trump the {winning} with the {card}, to go for a trick that throwing the {other} would let pass."),
    "trump_small": N_("trump the {winning} with the {card}, which is too small to count on once spades are led."),
    "trump_bare": N_("trump the {winning} with the {card} now; once spades are led, it could fall to the {higher}."),
    "capture": N_("take the {winning} with the {card}; a top card does most when it captures another."),
    "overtrump": N_("overtrump the {winning} with the {card}, to go for a trick that the {other} would let pass."),
    "trump_cheaply": N_("trump with the {card}, which is enough to win, and keep the {other} for another trick."),
    "trump_low": N_("trump with the {card}, and keep the higher {other} for another trick."),
    "trump_high": N_("trump high with the {card}; the {other} could be overtrumped by the {higher}."),
    "win_last": N_("take the trick with the {card}; the {other} would lose it to the {winning}."),
    "win_with_best": N_(
        "go up with the {card}, as no higher card of its suit is out; the {other} does not beat the {winning}."
    ),
    "win_or_force": N_(
        "play the {card}, to win or to force out a higher card; the {other} does not beat the {winning}."
    ),
    "win_cheaply": N_("the {card} is enough to take the trick, so keep the {other} for another."),
    "win_to_count": N_("take the trick over with the {card}, since {seat}’s tricks do not count toward the contract."),
    "finesse": N_("try the {card}; if it holds, the {other} is still there for another trick."),
    "go_up": N_("go up with the {card}; the {other} could lose to the {higher}."),
    "guard": N_("play the {card} rather than the {other}, since {seat} could still beat the {winning}."),
    "guard_by_trumping": N_(
        "trump with the {card} rather than play the {other}, since {seat} could still beat the {winning}."
    ),
    "take_over": N_("overtake {seat} with the {card} to get the lead, which the {other} would not."),
    "partner_has_it": N_("{seat} already has the trick, so play the {card} and keep the {other} for another."),
    "partner_has_best": N_(
        "{seat}’s {winning} is already the best of its suit, so play the {card} and keep the {other} for another trick."
    ),
    "trust_partner": N_(
        "play the {card} and let {seat}’s {winning} try for the trick, saving the {other} for another."
    ),
    "second_low": N_("play low with the {card}, as {seat} is still to play, and save the {other}."),
    "save_trump": N_("throw the {card} and save the {other}, as {seat} is still to play and may win without it."),
    "save_from": N_("play low with the {card}; the {other} could fall to the {higher} now, but may win a later round."),
    "save_from_ruff": N_(
        "play the {card} and save the {other}, since {seat} is out of {suit} and may trump this trick."
    ),
    "save": N_("play the {card}, and save the {other} for a later trick."),
    "hold_up": N_("play the {card}, so that {seat} has to lead, and save the {other} for a later trick."),
    "keep_best": N_("the {winning} beats the {other} too, so give up the {card}; no {suit} above the {other} are out."),
    "keep_higher": N_(
        "the {winning} beats the {other} too, so give up the {card}, which has less chance of a later trick."
    ),
    "keep_behind_partner": N_("{seat} is ahead with the {winning}, so play low with the {card} and save the {other}."),
    "keep_trump": N_("throw the {card}; the {other} cannot win this trick, but may trump another."),
    "keep_guard": N_("throw the {card}, and keep the {other} to guard the {kept}."),
    "keep_chance": N_("throw the {card}, as the {other} is likelier to take a later trick."),
    "make_way": N_("get rid of the {card}, so that it cannot win a later trick that {seat} might take."),
    "prefer": N_("play the {card} rather than the {other}."),
    "last_of_suit": N_("play the {card}, the last of the {suit}, so as to trump the next round of them."),
    # Following, to lose tricks
    "duck": N_("stay under the {winning} with the {card}; the {other} could take the trick."),
    "duck_last": N_("stay under the {winning} with the {card}; the {other} would take the trick."),
    "refuse_to_trump": N_("throw the {card}; trumping with the {other} could take the trick."),
    "leave_to_partner": N_("stay under {seat} with the {card}; the {other} could leave this hand on lead."),
    "stay_low": N_(
        "both cards beat the {winning}, but the {card} is easier for a later player to beat than the {other}."
    ),
    "burn_trump": N_("burn a high trump, the {card}, and keep the {other}, which is easier to lose later."),
    "spend_higher": N_(
        "both cards beat the {winning}, so spend the {card} and keep the {other}, which is easier to lose later."
    ),
    "spend_on_ours": N_(
        "the trick is this side’s anyway, so spend the {card} on it and keep the {other} to lose another."
    ),
    "spend_while_needed": N_("spend the {card} while tricks are still needed, and keep the {other} to lose one later."),
    "spend_now": N_("get rid of the {card} now, even if it wins, and keep the {other} to lose a later trick."),
    "risk_now": N_("risk the {card} now, while a later player may beat it, and keep the {other} for ducking."),
    "shed": N_("shed the {card} while it cannot win; the {other} is easier to lose later."),
    "shed_over": N_("shed the {card} while it cannot win, and keep the {other} to get under the {between}."),
    "shed_exposed": N_("throw the {card}, as the {suit} are short of low cards; the {other} is in a safer suit."),
    "shed_risk": N_("throw the {card} rather than the {other}, to cut the risk in {suit}."),
    "keep_low_guard": N_("throw the {card}, and keep the {other} to duck with in place of the {kept}."),
    "keep_lowest": N_("throw the {card}; the {other} can wait, as no lower {suit} are out."),
    "keep_for_contract": N_("play the {card}, and keep the {other} for a trick that the contract still needs."),
    # Following, with a partner's Nil to cover
    "rescue": N_("overtake the {winning} with the {card}; the {other} would leave {seat} winning."),
    "rescue_by_trumping": N_("trump the {winning} with the {card}; the {other} would leave {seat} winning."),
    "rescue_cheaply": N_("the {card} is enough to overtake the {winning}, so keep the {other} to cover later."),
    "cover_gamble": N_("count on {seat} to beat the {winning}, and keep the {other} to cover later."),
    "cover_high": N_("play high with the {card}, which gives {seat} more room to duck than the {other}."),
    "cover_trump_high": N_("trump high with the {card}, so that {seat} can get rid of a trump under it."),
    "cover_by_trumping": N_(
        "trump with the {card}, so that none of {seat}’s {suit} can win; the {other} gives no cover."
    ),
    "cover_later": N_("the {card} should do for this trick, so keep the {other} to cover a later one."),
    "cover_wait": N_("play the {card} and trust {seat} to duck this trick, keeping the {other} to cover a later one."),
    "cover_take_lead": N_("go for the lead with the {card}; after the {other}, an opponent could lead low at the Nil."),
    "cover_keep": N_("the {winning} beats both, so give up the {card}; the {other} is the better cover for later."),
    "cover_safe": N_("{seat} is safe on this trick, so play the {card} and keep the {other} to cover later."),
    # Following, with an opponent's Nil to break
    "leave_nil_winning": N_(
        "play the {card} and leave {seat} winning with the {winning}; the {other} would rescue the Nil."
    ),
    "keep_trick_low": N_("keep the trick low with the {card}; {seat} could get rid of a high card under the {other}."),
    "leave_trick_low": N_("throw the {card}; after a trump, {seat} could safely play any card of the suit."),
    "stay_off_lead": N_(
        "play the {card} to stay off lead; when this hand leads, {seat} plays last and ducks most easily."
    ),
    "keep_entry": N_("play the {card}, and keep the {other} to win the lead and attack {seat} later."),
    "shed_to_attack": N_("shed the {card} while it cannot win; the {other} is harder for {seat} to get under."),
    "spend_to_attack": N_("spend the {card} now, and keep the {other}, which is harder for {seat} to get under later."),
    "keep_to_attack": N_("play the {card}, and keep the low {other}, which {seat} may be unable to get under later."),
    "take_lead_to_attack": N_(
        "go for the lead with the {card}, so as to choose the suit that {seat} faces next; the {other} gives that up."
    ),
    # Leading, to win tricks
    "cash_sure": N_("cash the {card}, which no card that is out can beat."),
    "cash_last_trump": N_("lead the {card} to draw the {last}, the only trump that is still out."),
    "pull_trumps": N_(
        "lead the {card}; it must win, and it draws trumps that could be used on this side’s other suits."
    ),
    "cash": N_("cash the {card}, as no higher {suit} are out and a later round is likelier to be trumped."),
    "cash_from_run": N_(
        "cash the {card} first, since the {kept} takes its place; the {other} has no such card behind it."
    ),
    "lead_best": N_("lead the {card}; no higher {suit} are out, so only a trump can beat it."),
    "lead_sequence": N_("lead the {card} from a sequence; if it forces out a higher card, that helps the {kept}."),
    "force_trump": N_("lead the {card}; {seat} is out of {suit}, and must spend a trump to beat it."),
    "force_trump_low": N_(
        "lead the {card}; {seat} is out of {suit}, and may spend a trump on a card that would lose anyway."
    ),
    "lead_for_ruff": N_("lead the {card} for {seat}, who is out of {suit} and may trump it."),
    "drive_out": N_("lead the {card} to drive out the {higher} and set up the {kept}."),
    "short_suit": N_("lead the {card} from the short {suit}, so as to run out of them and trump a later round."),
    "lead_under_winner": N_("lead the {card}, keeping the {kept} to win a later round."),
    "lead_from_nothing": N_("give up the lead with the {card}, as the {suit} have no winner to spoil."),
    "lead_low": N_("lead the {card}, and keep the {other} for a later round."),
    "lead_higher": N_("lead the {card} rather than the {other}, so that it costs them a higher card to beat it."),
    "prefer_lead": N_("lead the {card} rather than the {other}."),
    "other_trumped": N_("{foe} is out of {other_suit} and could trump the {other}."),
    "other_can_wait": N_("The {other} will win whenever it is played."),
    "other_loses": N_("The {other} could lose to the {over}."),
    "other_outlasts": N_("The {other} could fall to the {over} now, but may win a later round."),
    "other_opens": N_("With the {over} out, the {honour} does better if someone else leads {other_suit}."),
    "other_spends_trump": N_("The {other} may yet trump a suit that this hand is out of."),
    # Leading, to lose tricks
    "lose_lead": N_("give up the lead with the {card}, while higher cards of its suit are out."),
    "lose_middle": N_("lead the {card} while higher {suit} are out, and keep the {kept} to duck a later round."),
    "lead_lowest": N_("lose the lead with the {card}, as all the {suit} that are out are higher."),
    "lead_to_be_trumped": N_("lead the {card} for {seat}, who is out of {suit}, to trump."),
    "cash_while_needed": N_("spend the {card} while tricks are still needed, and lose the lead afterwards."),
    "cash_to_be_rid": N_("get the {card} out of the way now, so as not to be stuck on lead with it later."),
    "other_ducks_later": N_("The {other} stays, to lose a later trick."),
    # Leading, with a partner's Nil to cover
    "cover_lead_void": N_("lead the {card}; {seat} is out of {suit} and may throw a dangerous card."),
    "cover_lead_best": N_("lead the {card}, under which {seat} can safely play any of the {suit}."),
    "cover_lead_high": N_("lead high with the {card}, which gives {seat} room to duck."),
    "cover_lead_low": N_("lead the {card}, and keep the {kept} to cover a later round of {suit}."),
    "other_exposes": N_("After the low {other}, {friend} could be left with the trick."),
    "other_covers_later": N_("The {other} stays, to cover later."),
    # Leading, with an opponent's Nil to break
    "attack_lowest": N_("lead the {card}; no lower {suit} are out for {seat} to duck with."),
    "attack_low": N_("lead low with the {card}, which is hard for {seat} to get under."),
    "attack_later": N_("lead the {card} first, and keep the {kept} for when {seat} has fewer {suit} to duck with."),
    "attack_strip": N_("lead the {card}, to use up the {suit} that {seat} could duck with."),
    "attack_toward_trumps": N_("lead the {card}; {seat} is out of {suit}, and may end up with only trumps to play."),
    "other_lets_discard": N_("{foe} is out of {other_suit}, and could throw a dangerous card on the {other}."),
    "other_is_ducked": N_("{foe} could more easily get rid of a high card under the {other}."),
    "other_attacks_later": N_("The low {other} stays, to lead through {foe} later."),
    # Ideas and plans, each of which the play-outs have shown
    "idea_draw": N_("draw trumps with the {card}, before they can be used on this side’s winners."),
    "idea_shorten": N_("lead the {card}; {seat} is likely to trump it, which shortens that hand’s trumps."),
    "idea_long": N_("lead the {card} to set up the long {suit}, which may win once the others run out."),
    "idea_keep_long": N_("throw the {card} and keep the long {suit}, which may win once the others run out."),
    "idea_void": N_("play the {card} to make a void in {suit}, and trump them later."),
    "idea_toward_void": N_("play the {card} to work toward a void in {suit}, and trump them later."),
    "idea_void_to_shed": N_("play the {card} to make a void in {suit}, and throw high cards on them later."),
    "idea_finesse": N_(
        "finesse the {card}, hoping that {seat} has no {higher}, and keep the {other} for another trick."
    ),
    "idea_throw_in": N_("throw {seat} in with the {card}, so that the next lead comes up to the {kept}."),
    "idea_unblock": N_("unblock the {card}; kept, it would get in the way of {seat}’s {suit}."),
    "idea_unblock_nil": N_("unblock the {card}; kept, it would win a round of {suit} that could be left to {seat}."),
    "idea_through": N_("lead the {card} through {seat}, who may be unable to get under it."),
    "idea_through_later": N_("play the {card}, and keep the low {other} to lead through {seat} later."),
    "idea_danger": N_("get rid of the dangerous {card} now, while it is likely to be beaten."),
    "idea_danger_safely": N_("get rid of the dangerous {card} now, while it cannot win."),
    "idea_exit": N_("spend the {card} now, and keep the {other} as an exit card, to give up the lead with."),
    "shown_guard_honour": N_("With the {over} out, the {key} does better if someone else leads {key_suit}."),
    "shown_underlead": N_("Leading low from the {key} wastes a round, and the next may be trumped."),
    "shown_set_up": N_("lead the {card} to bring out the higher {key_suit}, and set up the {key}."),
    "shown_avoid_ruff": N_("An opponent may well trump {key_suit}."),
    "shown_for_ruff": N_("lead the {card}, since {player} may be short of {key_suit} and able to trump them."),
    "shown_keep_trumps": N_("A round of spades would use up trumps that could win by trumping."),
    "shown_keep_suit": N_("throw the {card}, and keep the {key_suit} together, to help the {key} win."),
    "shown_promote": N_("go up with the {card} to force out a higher card, and set up the {key}."),
    "shown_force_high": N_("play the {card} rather than the {other}, so that it costs them a higher card to beat it."),
    "shown_use_now": N_("use the {card} now, as it will have less chance to win later."),
    "shown_keep_over": N_("play the {card}, and keep the {other} to capture the {key}."),
    "shown_attack": N_("attack in {key_suit} with the {card}, to use up the Nil’s safe cards there."),
    "shown_keep_to_guard": N_("throw the {card}, and keep the {other} for when {key_suit} are led."),
    "shown_to_partner": N_("lead the {card} toward {seat}, whose higher {suit} may win the trick."),
    # What changes in the play-outs
    "seen_trick": N_("This side then takes the trick {then} of the time, against {otherwise} with the {other}."),
    "seen_nil_now": N_("The Nil falls on this trick {then} of the time, against {otherwise} with the {other}."),
    "seen_nil_suit": N_("The Nil then falls in {key_suit} {then} of the time, against {otherwise} after the {other}."),
    "seen_card": N_("The {key} then takes a trick {then} of the time, against {otherwise} after the {other}."),
    "seen_kept": N_("Kept, the {key} takes a trick {then} of the time; played now, {otherwise}."),
    "seen_kept_only": N_("Kept, the {key} takes a trick {then} of the time."),
    "seen_can_wait": N_("The {other} can wait, and usually wins later."),
    "seen_partner_now": N_("{player} then takes this trick {then} of the time."),
    "seen_partner_trumps": N_(
        "{player} then wins a trick by trumping {then} of the time, against {otherwise} after the {other}."
    ),
    "seen_spent": N_("Played now, the {key} takes a trick {then} of the time; kept, {otherwise}."),
    "seen_danger": N_("Kept, it takes a trick {otherwise} of the time."),
    "seen_theirs": N_("The {key} then wins for them {then} of the time, against {otherwise} after the {other}."),
    "seen_trumping": N_(
        "{player} is then able to trump {key_suit} {then} of the time, against {otherwise} after the {other}."
    ),
    "seen_ruff": N_("Tricks won by trumping them then average {then}, against {otherwise} after the {other}."),
    "seen_long": N_("A small one wins {then} of the time, against {otherwise} after the {other}."),
    "seen_both": N_("Both win {then} of the time, against {otherwise} if the {other} goes first."),
    "seen_stuck": N_("This hand is then stuck on lead {then} of the time, against {otherwise} after the {other}."),
    "seen_trumped": N_("With few {key_suit} out, {player} would trump the {other} {otherwise} of the time."),
    "seen_way_on": N_("Next, lead the {key}; the {winners} should win later."),
    "seen_risk": N_("The main danger left is in {danger}."),
    "seen_nil_safe": N_("Either way, the Nil is almost sure to be made."),
    "seen_nil_lost": N_("Either way, the Nil is almost sure to fail."),
    "seen_nil_gone": N_("Neither card can save the Nil."),
    # What can be inferred
    "read_bid": N_("With a bid of {promised} and {taken} taken, {holder} is likely to hold the {placed}."),
    "read_lead": N_("Having led the {shown}, {holder} is likely to hold the {placed}."),
    "read_play": N_("From the play so far, {holder} is likely to hold the {placed}."),
    "read_void": N_("{holder} is probably out of {short_suit}."),
    "read_ruff": N_("{holder} is probably out of {short_suit}, and may trump them."),
    "read_tight": N_("The bids add up to {total}, so they have hardly a trick to spare."),
    "read_slack": N_("The bids add up to only {total}, so {spare} tricks must become someone’s bags."),
    "read_high_bids": N_("The others have bid {total}, so tricks are scarce: this hand averages {taken}."),
    "read_low_bids": N_("The others have bid only {total}, so tricks come cheaply: this hand averages {taken}."),
    # What the search found. {other} is a card or a bid
    "alike": N_("There is little to choose between the {card} and the {other}."),
    "alike_bids": N_("There is little to choose between bidding {bid} and {other}."),
    "alike_nil": N_("There is little to choose between Nil and a bid of {bid}."),
    "alike_cover": N_("The {high} gives {friend} more room to duck now, but is then gone as cover for later."),
    "alike_finesse": N_("The {low} saves the {high} for later, at the risk of losing this trick to the {over}."),
    "alike_now": N_("The {high} goes for this trick, and the {low} saves it for a later one."),
    "alike_discard": N_("One difference: {player} is out of {key_suit} and could throw a dangerous card on the {key}."),
    "alike_attack": N_("One difference: of the two, the {low} is harder for {player} to get under."),
    "alike_keep_low": N_("One difference: the {low} would be the better one to lead through {player} later."),
    "alike_void": N_("One difference: the {key} is the last of the {key_suit}, so this hand may then trump them."),
    "as_good": N_("The {twin} is about as good as the {card}."),
    "as_good_bid": N_("A bid of {twin} is about as good."),
    "as_good_nil": N_("Nil is about as good."),
    "as_better": N_("On a closer look, that is better than the {twin}."),
    "odds_contract": N_("The contract is made {odds} of the time, against {other_odds} after {other}."),
    "odds_nil": N_("The Nil is made {odds} of the time, against {other_odds} after {other}."),
    "odds_cover": N_("The Nil survives {odds} of the time, against {other_odds} after {other}."),
    "odds_set": N_("They are set {odds} of the time, against {other_odds} after {other}."),
    "odds_break": N_("A Nil is broken {odds} of the time, against {other_odds} after {other}."),
    "odds_bags": N_("The penalty is escaped {odds} of the time, against {other_odds} after {other}."),
    "odds_their_bags": N_("They pay the penalty {odds} of the time, against {other_odds} after {other}."),
    "odds_match": N_("The match is won {odds} of the time, against {other_odds} after {other}."),
    "odds_more_tricks": N_("In tricks, that averages {tricks} more than the {other}."),
    "odds_fewer_tricks": N_("In tricks, that averages {tricks} fewer than the {other}."),
    "odds_close": N_("It is a close call."),
    "odds_close_tricks": N_("But in tricks the {other} averages {tricks} more, so it is a close call."),
    "odds_higher_bid": N_("A bid of {other} is too timid: with {bid}, the contract is still made {odds} of the time."),
    "odds_lower_bid": N_("The contract is made {odds} of the time; a bid of {other} would cut that to {other_odds}."),
    "odds_nil_bid": N_("It is made {odds} of the time, which is worth more than a bid of {other}."),
    "odds_no_nil": N_("A Nil would fail {fails} of the time."),
    "odds_nil_danger": N_("A Nil would fail {fails} of the time, most often on the {danger}."),
    "odds_nil_suit": N_("A Nil would fail {fails} of the time, most often in {key_suit}."),
    "odds_blind": N_("The match is won {odds} of the time, against {other_odds} after looking."),
    "odds_look": N_("The match is won {odds} of the time, against {other_odds} after a Blind Nil."),
    # What happens on the real cards
    "really_contract": N_("As the cards lie, that makes the contract, which fails after the {other}."),
    "really_nil": N_("As the cards lie, that saves the Nil, which fails after the {other}."),
    "really_cover": N_("As the cards lie, that keeps the Nil alive, which fails after the {other}."),
    "really_set": N_("As the cards lie, that sets them, and the {other} does not."),
    "really_break": N_("As the cards lie, that breaks a Nil, which survives the {other}."),
    "really_bags": N_("As the cards lie, that escapes a penalty, and the {other} does not."),
    "really_their_bags": N_("As the cards lie, that brings them a penalty, and the {other} does not."),
    "really_tricks": N_("As the cards lie, that wins more tricks than the {other}."),
    "really_made": N_("As the cards lie, the plays that follow make it."),
}
