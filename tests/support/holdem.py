"""Hold'em hands and matches with a stacked deck, and changing the cards that a viewer has not seen."""

from stakehall.holdem import DECK, Hand, Positions
from tests.support.matches import start

PAIRS = "AsAh KsKh QsQh JsJh TsTh"
BOARD = "2c 7d 9c 3d 4h"


def cards(text):
    text = text.replace(" ", "")
    return [text[at : at + 2] for at in range(0, len(text), 2)]


def stacked(holes, board, button=0):
    """A deck that deals these cards, with any others for "??" and for a board cut short."""
    order = holes[button + 1 :] + holes[: button + 1]
    top = [hole[0] for hole in order] + [hole[1] for hole in order] + board
    rest = iter([card for card in DECK if card not in top])
    return [next(rest) if card == "??" else card for card in top] + list(rest)


def deal(stacks, moves="", holes=PAIRS, board=BOARD, **options):
    """Button 0 and blinds 5/10, after some moves parted by commas."""
    deck = stacked([cards(hole) for hole in holes.split()[: len(stacks)]], cards(board))
    hand = Hand.deal(stacks=stacks, button=0, blinds=(5, 10), deck=deck, **options)
    for move in filter(None, moves.split(",")):
        hand.play(move)
    return hand


def scramble_hand(dealer, viewer, chance):
    hand, seats = dealer.hand, dealer.lineup.seats
    known = [*hand.shown, *([seats.index(viewer)] if viewer in seats else [])]
    seen = {*hand.board, *dealer.rabbit, *(card for index in known for card in hand.hole(index))}
    unseen = [card for card in hand.deck if card not in seen]
    chance.shuffle(unseen)
    hand.deck = [card if card in seen else unseen.pop() for card in hand.deck]


def play_passively(match, viewer=None):
    """Checks and calls to the end of the hand, and returns the events that the viewer saw."""
    log = []
    while not match.game.dealer.over:
        if match.to_act:
            match.play(match.to_act[0], match.legal(match.to_act[0])[1])
        else:
            match.expire()
        log += match.seen(viewer)
    return log


def rig(match, holes=PAIRS, board=BOARD):
    """Stacks the deck of the hand just dealt, with `holes` in the order of the seats dealt in."""
    hand = match.game.dealer.hand
    hand.deck = stacked([cards(hole) for hole in holes.split()[: hand.seats]], cards(board), hand.button)
    return match


def sit_and_go(*points, **options):
    """A rigged first hand with these points, button 0 and blinds 5/10."""
    match = start("poker", len(points), small_blind=5, **options)
    game = match.game
    game.points = list(points)
    game.deal(1, Positions.first(0, game.seats_in))
    return rig(match)
