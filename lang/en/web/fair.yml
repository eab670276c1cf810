# The shuffle, and the check of a deal.
open: Check and download
title: Fair dealing
# The check's first line: one of `deal`, then one of `why`, then any warnings.
deal:
  proven: "Proven: the hall did not choose any card, die or timing that you saw."
  fixed: The deal was fixed before play, but it is not proven that the hall did not choose it.
  unproven: Not proven.
  failed: "Failed: this record does not match what the hall committed to."
  no_chance: Nothing is dealt or thrown in this game, so there is no deal to prove.
why:
  no_pledge: No secret of yours went into the shuffle.
  not_kept: This browser has no note of the shuffle. Check it on the device where you took your seat.
  left_out: "{names} {names|was|were} left out of the shuffle, which can give a cheat a second try."
  not_over: The seed stays secret until the match is over.
  seed_secret: The hall has not shown the seed of this match.
  no_rules: This page cannot repeat this game's deal. Run “stakehall verify” on the JSON file.
  not_dealt: The match ended before anything was dealt.
  no_cards: None of the sealed cards was shown to you.
warning:
  called_off_after_reveal: The match was called off after you revealed your secret. A hall could throw away a deal in that way.
  void_after_reveal: A hand was made void after you revealed your secret. A hall could throw away a deal in that way.
  set_aside_after_reveal: A sealed deck was set aside after you revealed your secret. A hall could throw away a deal in that way.
  lost_after_reveal: The hall no longer knows a match in which you revealed your secret. It could throw away a deal in that way.
  recommitted: The hall asked for your secret again, for another deal. It was not given. An honest hall never does this.
  pledge_unused: The match began without this browser's secret, so its deal cannot be proven here.
problem:
  commitment_not_kept: The commitment is not the one that this browser saw during play.
  commitment_changed: The commitment changes at step {step}.
  pledge_not_kept: The pledge at your seat is not the one that this browser made.
  pledges_changed: The players' pledges change at step {step}.
  dealt_early: The match was dealt before its shuffle had ended.
  other_pledges_mixed: The shuffle ended with other pledges than it began with.
  wrong_reveal: A secret in the shuffle is not the one that its player pledged.
  wrong_left_out: The hall did not say truly who was left out of the shuffle.
  wrong_seed: The seed is not the one committed to.
  wrong_source: The commitment does not cover the pledges and the terms that are shown.
  not_from_seed: What you saw at step {step} does not follow from the seed.
  wrong_seal: The deck at step {step} does not match its seal.
  wrong_card: A card at step {step} is not the one sealed in its place.
  card_twice: A card is dealt for the second time at step {step}.
  unopened_card: The table at step {step} shows a card that no seal was opened for.
  wrong_deck_pledges: The deck at step {step} was not shuffled with the pledges that were shown.
  wrong_deck_reveal: A secret at step {step} is not the one that its player pledged.
  wrong_first_seat: The player who starts is not the one that the shuffle chose.
  deck_not_kept: The deck that was dealt is not the one that this browser saw sealed.
  deck_pledge_not_kept: A deck was shuffled without the pledge that this browser made for it.
  unreadable: The record is not in the form that a hall writes.
cards: "Every card that you saw was in its sealed place: {cards} in {hands} {hands|hand|hands}."
hall_knows: The hall still knows the cards and dice during play, and could tell someone. No check can rule that out.
yourself: Check it yourself
yourself_note: "This page comes from the hall. To check without it, download the JSON file and run:"
download: Download {format}
# In place of the board.
phase:
  title: Shuffling…
  waiting: Waiting for {seats:player}.
  time_left: "Time left:"
  note: Each player's device adds a secret to the deal, so that the hall cannot choose it. You need do nothing.
  withhold: Deal without my secret
  not_dealt: Nothing was dealt.
# Beside a live match.
live:
  own: This browser adds its own secret to the shuffle.
  elsewhere: Your secret for the shuffle is not in this browser. Check the deal on the device where you took your seat.
  awaited_elsewhere: Open the hall on the device where you took your seat. Its secret is needed for the deal to be proven.
  no_pledge: No secret of yours is in the shuffle. The deal is fixed before play, but the hall could have chosen it.
  left_out: "{names} {names|was|were} left out of the shuffle, so this deal is not proven."
