"""Many asking for the same thing at once."""

import asyncio

from stakehall.client import Balance, Refusal, Table


async def test_twenty_copies_of_one_move_play_once(hall):
    match, mover = await hall.match_and_mover()

    async with mover.live() as first, mover.live() as second:
        senders = [first, second, *[mover] * 18]
        answers = await asyncio.gather(*(sender.move(match, "d", id="only-once") for sender in senders))

    assert {(answer.moves, answer.version) for answer in answers} == {(1, 2)}
    assert (await hall.spectator.match(match)).moves == 1


async def test_twenty_players_racing_for_a_seat_get_one_seat(hall):
    host, *rivals = await hall.players(21)
    table = await host.open_table("four_in_a_row", 50)

    answers = await asyncio.gather(*(rival.join(table.id) for rival in rivals), return_exceptions=True)

    [winner] = [rival for rival, answer in zip(rivals, answers, strict=True) if isinstance(answer, Table)]
    assert [answer.code for answer in answers if isinstance(answer, Refusal)] == ["table_full"] * 19
    assert (await host.table(table.id)).players == (host.username, winner.username)
    assert [(await rival.wallet()).held for rival in rivals] == [50 * (rival is winner) for rival in rivals]


async def test_one_wallet_joining_ten_tables_never_stakes_more_than_it_has(hall):
    spender, *hosts = await hall.players(11)
    tables = [await host.open_table("four_in_a_row", 300) for host in hosts]

    answers = await asyncio.gather(*(spender.join(table.id) for table in tables), return_exceptions=True)

    assert [answer.code for answer in answers if isinstance(answer, Refusal)] == ["insufficient_funds"] * 7
    assert await spender.wallet() == Balance(available=100, held=900)
    for host, table, answer in zip(hosts, tables, answers, strict=True):
        now, wallet = await host.table(table.id), await host.wallet()
        expected = ("playing", 2, 300) if isinstance(answer, Table) else ("open", 1, 0)
        assert (now.state, len(now.players), wallet.held) == expected


async def test_a_table_closes_if_its_host_has_spent_the_stake_by_the_time_it_fills(hall):
    host, early, late = await hall.players(3)
    first, second = [await host.open_table("four_in_a_row", 600) for _ in range(2)]
    await early.join(first.id)

    closed = await late.join(second.id)

    assert (closed.state, closed.match) == ("closed", None)
    assert await late.wallet() == Balance(available=1000, held=0)


async def test_one_name_signed_up_ten_times_makes_one_account_with_one_grant(hall):
    clients = [hall.client() for _ in range(10)]
    names = ["Contested", "contested"] * 5

    attempts = [client.sign_up(name, "some password") for client, name in zip(clients, names, strict=True)]
    answers = await asyncio.gather(*attempts, return_exceptions=True)

    assert [answer.code for answer in answers if answer] == ["username_taken"] * 9
    await clients[0].log_in("CONTESTED", "some password")
    assert await clients[0].wallet() == Balance(available=1000, held=0)
