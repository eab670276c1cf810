# The fair-dealing check.
open: Check and download
title: Fair dealing
summary:
  failed: The check failed. This record does not match what the hall committed to.
  unproven: Nothing about this deal is proven. Nothing wrong was found, either.
  no_chance: Nothing is dealt or thrown in this game, so there is no deal to prove.
  seed: Only the seed is proven. This browser has not checked that the cards, dice or timing came from it.
  cards: The cards that you saw are proven to match the sealed deck. Its shuffle is not proven.
no_cards: the sealed deck, since none of its cards was shown to you.
proven: "Proven:"
failed: "Failed:"
unchecked: "Not checked:"
as_noted: the commitment is the one that this browser saw during play.
not_as_noted: the commitment is not the one that this browser saw during play.
not_noted: that this is the commitment shown during play, since this browser has no note of it.
changed: the commitment changes at step {step}.
seed: the revealed seed is the one committed to.
wrong_seed: the revealed seed is not the one committed to.
not_over: the seed, which is secret until the match is over.
seed_secret: the seed, which would show what the rules keep hidden.
rerun: that the seed and the rules lead to every step. For that, run “stakehall verify” on the JSON file.
cards: "every card that you saw was in its sealed place: {cards} in {hands} {hands|hand|hands}."
seal_broken: the cards of hand {hand} do not match its sealed deck.
shuffle: the shuffle itself. A seal only fixes the deck before any card is seen.
commitment: Commitment
revealed: Seed
download: Download {format}
