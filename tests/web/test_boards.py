"""The ways to handle a board that a game's driver does not take."""

from playwright.async_api import expect

from tests.support.browser import click_action, click_square, shown
from tests.support.phone import CLOCK, CONTROLS, assert_in_view, open_on_phone, tap

# Each side takes en passant, and then White promotes.
CHESS = "e2e4 d7d5 e4e5 f7f5 e5f6 d5d4 c2c4 d4c3 f6g7 c3b2 g7h8n"
# Dark's next chain, from f8, forks at d6.
CHECKERS = "a3-b4 h6-g5 g3-f4 d6-c5 b4xd6 e7xc5 f4xh6 f8-e7 h6xf8 f6-e5"
SHORTEST_REVERSI = "e6 f4 e3 f6 g5 d6 e7 f5 c5"


async def after(hall, game, moves):
    """A match in which these moves have been made, and the player whose turn it is."""
    match, players = await hall.match(game)
    mover = (await players[0].match(match)).to_act[0]
    for move in moves:
        await players[mover].move(match, move)
        mover = 1 - mover
    return match, players[mover]


async def board_after(hall, tabs, game, moves, **options):
    match, player = await after(hall, game, moves)
    page = await tabs.open(f"#/matches/{match}", player, **options)
    await shown(page, 0)
    return page


def square(page, name):
    return page.locator(f'[data-square="{name}"]')


async def holds(page, name, what):
    await expect(square(page, name)).to_have_attribute("aria-label", f"{name}, {what}")


async def test_black_sees_its_own_side_and_may_think_again_about_a_dragged_promotion(hall, tabs):
    page = await board_after(hall, tabs, "chess", CHESS.split(), reduced_motion="no-preference")
    await expect(page.locator(".square").first).to_have_attribute("data-square", "h1")

    await square(page, "b2").drag_to(square(page, "a1"))
    await expect(page.get_by_role("button", name="black queen", exact=True)).to_be_focused()
    await page.keyboard.press("Escape")
    await expect(page.locator(".promotion")).to_be_hidden()
    await expect(page.locator(".piece.ahead")).to_have_count(0)

    for key in ("Enter", "ArrowUp", "ArrowRight", "Enter"):
        await page.keyboard.press(key)
    await click_action(page, "r")
    await holds(page, "a1", "black rook")
    await expect(page.locator(".piece")).to_have_count(26)


async def test_a_chain_that_forks_waits_for_its_next_square(hall, tabs):
    page = await board_after(hall, tabs, "checkers", CHECKERS.split(), reduced_motion="no-preference")
    await expect(page.locator(".turn")).to_contain_text("must capture")
    await click_square(page, "f8")
    await click_square(page, "d6")
    await expect(page.locator(".square.lit")).to_have_count(2)
    await click_square(page, "b4")
    await holds(page, "b4", "dark king")
    await expect(square(page, "c5").locator(".piece")).to_have_count(0)


async def test_a_finger_aims_a_stone_before_it_places_it(hall, tabs):
    page = await board_after(hall, tabs, "gomoku", [], size="phone", has_touch=True)
    for name in ("h9", "h8"):
        await square(page, name).tap()
        await expect(page.locator(".board-note")).to_contain_text(f"Tap {name} again")
    await square(page, "h8").tap()
    await holds(page, "h8", "Black")
    await holds(page, "h9", "empty")


async def test_discs_turn_back_when_a_replay_steps_back(hall, tabs):
    match, _ = await after(hall, "reversi", SHORTEST_REVERSI.split())
    page = await tabs.open(f"#/matches/{match}/replay", reduced_motion="no-preference")
    await holds(page, "e5", "White")
    await page.keyboard.press("ArrowRight")
    await holds(page, "e5", "Black")
    await page.keyboard.press("ArrowLeft")
    await holds(page, "e5", "White")
    await expect(page.locator(".piece")).to_have_count(4)


async def test_the_arrow_keys_reach_upright_and_level_lines(hall, tabs):
    page = await board_after(hall, tabs, "dots_and_boxes", [])
    await page.locator('[data-line="a3-b3"]').focus()
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        await page.keyboard.press(key)
    await expect(page.get_by_role("button", name="b2-b3, drawn by")).to_be_focused()


async def test_dice_that_a_rival_kept_are_not_held_in_the_next_turn(hall, tabs):
    kept = None
    while not kept:
        match, players = await hall.match("generala")
        first = (await hall.spectator.match(match)).to_act[0]
        thrown = await players[first].move(match, "throw")
        if not thrown.result:  # five of a kind at the first throw wins outright
            kept = await players[first].move(match, f"keep {thrown.view['dice'][0]}")
    page = await tabs.open(f"#/matches/{match}", players[1 - first])
    await expect(page.locator("[data-held]")).to_have_count(1)
    await shown(page, (await players[first].move(match, kept.legal[-1])).version)
    await expect(page.locator("[data-held]")).to_have_count(0)
    await expect(page.locator('[data-action="throw"]')).to_be_enabled()


async def test_the_chess_log_names_the_piece_that_moves(hall, tabs):
    page = await board_after(hall, tabs, "chess", ["g1f3", "b7b6", "e2e3", "c8b7", "f1e2", "d8c8", "e1g1"])
    moved = ["a knight", "a pawn", "a pawn", "a bishop", "a bishop", "a queen", "the king"]
    await expect(page.locator(".log li")).to_contain_text([f"moves {piece} from" for piece in moved])


async def test_a_ludo_token_is_chosen_by_a_tap(hall, tabs):
    match, players = await hall.match("ludo")
    now = await players[0].match(match)
    while len(now.legal) < 2:
        now = await players[now.to_act[0]].move(match, "roll")
    page = await open_on_phone(tabs, f"#/matches/{match}", players[now.seat])
    await shown(page, now.version)
    await assert_in_view(page, [CONTROLS, CLOCK])
    await tap(page, f'[data-move="{now.legal[-1]}"]')
    await shown(page, now.version + 1)
    [step] = await hall.spectator.history(match, after=now.version)
    assert f"move {step.view['last'][1]}" == now.legal[-1]
