"""The projection of ledger entries, with no hall."""

import random
from contextlib import closing
from functools import partial

import pytest

from stakehall.books import reversal_of
from stakehall.messages.calls.history import AskMatches, AskStatement
from stakehall.messages.names import room_id
from stakehall.messages.records import stakes
from stakehall.messages.records.room_stakes import (
    FreeStack,
    HandSettled,
    RoomOpened,
    StackBought,
    StackReleased,
)
from stakehall_history import queries
from stakehall_history.rows import LineRow, ResultRow, ReversalRow, ScoreRow, SeatRow, StackRow, TransferRow
from tests.support.ledger import NAMES, History


def test_each_partner_counts_one_win_and_equal_ratings_share_a_rank(ledger, tmp_path):
    ledger.play(NAMES, (0, 2))
    answers = ledger.project(tmp_path / "h")
    assert [(each.player, each.rank, each.wins, each.losses, each.net) for each in answers.leaders] == [
        ("ann", 1, 1, 0, 90),
        ("cat", 1, 1, 0, 90),
        ("bob", 3, 0, 1, -100),
        ("dan", 3, 0, 1, -100),
    ]
    assert answers.scores["dan"] == answers.leaders[3:]


@pytest.mark.parametrize(("seats", "winners"), [(3, (1,)), (3, (0, 2)), (4, (3,)), (4, (0, 1, 2))])
def test_among_equals_every_winner_ends_above_every_loser(ledger, tmp_path, seats, winners):
    ledger.play(NAMES[:seats], winners)
    leaders = ledger.project(tmp_path / "h").leaders
    assert {each.player for each in leaders if each.rank == 1} == {NAMES[seat] for seat in winners}


def test_a_draw_counts_and_a_match_called_off_is_only_listed(ledger, tmp_path):
    ledger.play(NAMES[:2], ())
    ledger.play(NAMES[:2], (), called_off=True)
    answers = ledger.project(tmp_path / "h")
    assert [each.outcome for each in answers.matches["ann"]] == ["called_off", "drawn"]
    assert [(each.wins, each.losses, each.draws, each.rated) for each in answers.scores["ann"]] == [
        (0, 0, 1, 1)
    ]


def test_a_match_in_which_somebody_never_moved_is_paid_but_not_rated_or_counted_as_a_win(ledger, tmp_path):
    for _ in range(20):
        ledger.play(NAMES[:2], (0,), idle=(1,))
    answers = ledger.project(tmp_path / "h")
    assert answers.leaders == []
    assert [(each.wins, each.rating, each.net) for each in answers.scores["ann"]] == [(0, 1000, 20 * 90)]
    assert {(each.outcome, each.rating_change) for each in answers.matches["ann"]} == {("won", None)}


def test_the_rated_figures_leave_out_matches_against_bots(ledger, tmp_path):
    ledger.play(NAMES[:2], (0,))
    ledger.play(["ann", "bot:Cog"], (0,))
    ledger.play(["ann", "bot:Cog"], (1,))
    best = ledger.project(tmp_path / "h").leaders[0]
    assert (best.wins, best.losses, best.net) == (2, 1, 80)
    assert (best.rated, best.rated_wins, best.rated_losses, best.rated_net) == (1, 1, 0, 90)


def test_a_reversal_undoes_the_net_chips_and_the_admins_reasons_show(ledger, tmp_path):
    reversal = reversal_of(ledger.play(NAMES[:2], (0,)), "a fault in the rules")
    ledger.ask(stakes.reversal_subject(reversal.match), reversal)
    ledger.ask(stakes.adjustment_subject("a"), stakes.Adjusted(player="ann", chips=-7, reason='"ñ" \\ \n'))
    answers = ledger.project(tmp_path / "h")
    assert answers.leaders == answers.scores["ann"] == answers.scores["bob"] == []
    assert [(each.net, each.reversed, each.rating_change) for each in answers.matches["bob"]] == [
        (0, True, None)
    ]
    assert [(line.kind, line.chips, line.game, line.reason) for line in answers.lines["ann"][:2]] == [
        ("adjusted", -7, None, '"ñ" \\ \n'),
        ("match_reversed", -90, "truco", "a fault in the rules"),
    ]


def test_a_rooms_hands_are_net_chips_and_not_matches(ledger, tmp_path):
    room = stakes.match_subject(room_id("main"))
    ledger.ask(room, RoomOpened(game="poker_room", room="main"))
    for name in NAMES[:2]:
        ledger.ask(room, StackBought(player=name, least=1, most=500, top_up_to=0, rebuy=False))
    ledger.ask(room, HandSettled(hand=1, payoffs={"ann": 30, "bob": -30}))
    ledger.ask(room, StackReleased(player="ann"))
    answers = ledger.project(tmp_path / "h")
    assert [(each.game, each.net, each.rank) for each in answers.scores["bob"]] == [("poker_room", -30, None)]
    assert answers.matches["ann"] == []
    assert [(line.kind, line.chips, line.game) for line in answers.lines["ann"][:2]] == [
        ("stack_released", 530, "poker_room"),
        ("stack_bought", -500, "poker_room"),
    ]


def test_the_houses_rebuy_and_take_back_are_named_and_keep_their_kinds(ledger, tmp_path):
    room, free = stakes.match_subject(room_id("main")), FreeStack(chips=300, a_day=3)
    ledger.ask(room, RoomOpened(game="poker_room", room="main"))
    ledger.ask(stakes.adjustment_subject("a"), stakes.Adjusted(player="bob", chips=-10_000, reason="test"))
    for name in "ann", "bob":
        ledger.ask(room, StackBought(player=name, least=1, most=500, top_up_to=0, rebuy=False, free=free))
    ledger.ask(room, HandSettled(hand=1, payoffs={"ann": -30, "bob": 30}))
    ledger.ask(room, StackReleased(player="bob"))
    lines = ledger.project(tmp_path / "h").lines["bob"][:4]
    assert [(line.kind, line.chips, line.balance, line.reason) for line in reversed(lines)] == [
        ("stack_bought", 300, 300, "house_rebuy"),
        ("stack_bought", -300, 0, None),
        ("stack_released", 330, 330, None),
        ("stack_released", -300, 30, "house_take_back"),
    ]


def test_the_answers_agree_with_the_books_however_the_ledger_is_cut_up(ledger, tmp_path):
    chance = random.Random(1)
    for _ in range(80):
        players = chance.sample([*NAMES, "bot:Cog"], chance.randint(2, 4))
        winners = chance.sample(range(len(players)), chance.randrange(len(players)))
        ledger.play(players, tuple(winners), chance.choice(["truco", "ludo"]))
    first, *others = [ledger.project(tmp_path / str(size), size) for size in (1, 7, 1000)]
    assert all(vars(other) == vars(first) for other in others)
    for name in NAMES:
        balance = ledger.books.position.balances[name]
        assert (
            first.lines[name][0].balance == balance == 10_000 + sum(each.net for each in first.scores[name])
        )


@pytest.mark.parametrize(
    ("part", "own", "others"),
    [
        ("statements", [LineRow, StackRow, TransferRow, ReversalRow], [ScoreRow, SeatRow, ResultRow]),
        ("scores", [ScoreRow, SeatRow, ResultRow, ReversalRow], [LineRow, StackRow, TransferRow]),
    ],
)
def test_a_part_alone_keeps_its_own_rows_and_no_others(ledger, history, tmp_path, part, own, others):
    ledger.sit("ann"), ledger.sit("bob")
    ledger.reverse(ledger.hand({"ann": 30, "bob": -30}))
    ledger.reverse(ledger.play(["ann", "cat"], stake=8000))
    ledger.play(["cat", "dan"], stake=0, idle=(1,))
    ledger.play(["bob", "dan"])

    def rows(database, kind):
        return database.rows(kind, f"SELECT * FROM {kind.table}")

    with closing(History(ledger, tmp_path / part, [part]).catch_up(2).database) as alone:
        whole = history.catch_up().database
        assert all(rows(alone, kind) == rows(whole, kind) != [] for kind in own)
        assert not any(rows(alone, kind) for kind in others)


@pytest.mark.parametrize(
    ("query", "call", "rows"),
    [
        (queries.statement, partial(AskStatement, player=NAMES[0]), "lines"),
        (queries.matches, partial(AskMatches, player=NAMES[0], game=None), "matches"),
        (queries.matches, partial(AskMatches, player=NAMES[0], game="ludo"), "matches"),
    ],
)
def test_pages_follow_one_another_and_each_reads_only_its_own_rows(ledger, history, query, call, rows):
    for number in range(120):
        ledger.play(NAMES[number % 3 // 2 :][:2], (number % 2,), "ludo" if number % 4 else "truco")
    database, steps = history.catch_up().database, []
    database._connection.set_progress_handler(lambda: steps.append(1), 10)
    whole = getattr(query(database, call(before=None, limit=200)), rows)
    steps_for_all, paged, before = len(steps), [], None
    while before or not paged:
        steps.clear()
        page = query(database, call(before=before, limit=3))
        paged, before = paged + getattr(page, rows), page.next
        assert len(steps) < steps_for_all / 8
    assert paged == whole
    assert len(whole) >= 60
