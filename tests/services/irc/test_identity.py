"""A nick proves nothing."""

import time

import orjson

from stakehall_irc.accounts import member_name
from tests.support.hall import eventually, refusal_of
from tests.support.irc import BOT, deal, sees_bot

HAND = r"Your cards: ([^.]*)\."


async def assert_locked_out(stranger):
    stranger.say("ca")
    await stranger.sees("Cards in hand")
    stranger.say("pe")
    await stranger.is_told("You have no seat")
    assert not any("Your cards" in text for text in stranger.private)


async def hand_of(chatter):
    chatter.say("ca")
    return (await chatter.is_told(HAND))[1]


async def test_a_seat_follows_its_player_to_a_new_nick_and_not_whoever_takes_the_old_one(scene):
    ann, bob = await scene.chatter("ann"), await scene.chatter("bob")
    await scene.bring_bot(ann)
    await deal(ann, bob)
    hand = (await ann.is_told(HAND))[1]

    await ann.rename("annie")
    await assert_locked_out(await scene.chatter("ann"))
    assert await hand_of(ann) == hand
    await bob.sees("Cards in hand: .*annie 7")


async def test_a_guest_who_lost_their_connection_gets_back_in_with_their_code_which_works_once(scene):
    ann, bob = await scene.chatter("ann"), await scene.chatter("bob")
    await scene.bring_bot(ann)
    await deal(ann, bob)
    code = (await ann.is_told(r"in private: jo (\w+)"))[1]
    hand = (await ann.is_told(HAND))[1]
    await ann.ask("QUIT", "ERROR")

    stranger = await scene.chatter("ann")
    await assert_locked_out(stranger)
    again = await scene.chatter("ann_")
    again.say(f"jo {code}", to=BOT)
    assert (await again.is_told(HAND))[1] == hand
    stranger.say(f"jo {code}", to=BOT)
    await stranger.is_told("opens no seat")
    assert code not in (scene.data / "irc-state.json").read_text()


async def test_a_nick_taken_while_the_bridge_is_down_gets_nothing_even_from_the_same_user_and_host(scene):
    ann, bob = await scene.chatter("ann"), await scene.chatter("bob")
    signed_on_s = int(time.time())
    await scene.bring_bot(ann)
    await deal(ann, bob)
    hand = (await bob.is_told(HAND))[1]
    await scene.stop_bridge(bob)
    await ann.ask("QUIT", "ERROR")
    await eventually(lambda: time.time() > signed_on_s + 1.1)
    stranger = await scene.chatter("ann")

    await scene.bring_bot(bob)

    await bob.sees("Back to the game")
    assert (await bob.is_told(HAND))[1] == hand
    await assert_locked_out(stranger)
    await bob.sees(r"ann \(away\) 7")
    assert orjson.loads((scene.data / "irc-state.json").read_bytes())["v"] == 2


async def test_chips_go_with_the_login_and_never_with_the_nick(scene, hall):
    ann = await scene.chatter("ann", account="Ann")
    bob = await scene.chatter("bob", account="robert")
    guest = await scene.chatter("robert")
    await scene.bring_bot(ann, stake=10)
    guest.say("!uno")
    await guest.is_told("log in to your account")
    match = await deal(ann, bob)
    hand = (await ann.is_told(HAND))[1]
    assert (await hall.spectator.match(match)).players == [f"ann@{scene.network}", f"robert@{scene.network}"]
    await scene.stop_bridge(bob)
    await ann.ask("QUIT", "ERROR")
    stranger = await scene.chatter("ann")

    await scene.bring_bot(bob, stake=10)

    await bob.sees("Back to the game")
    await assert_locked_out(stranger)
    stranger.say("jo")
    await stranger.is_told("log in to your account")
    elsewhere = await scene.chatter("laptop", account="ANN")
    assert await hand_of(elsewhere) == hand
    wallet = await hall.client(await hall.admin.bridge_token(scene.network, "ann")).wallet()
    assert (wallet.available, wallet.held) == (990, 10)


async def test_a_guest_has_an_account_apart_from_the_login_of_that_name(scene, hall):
    member, guest = await scene.chatter("real", account="ann"), await scene.chatter("ann")
    await scene.bring_bot(member)

    players = (await hall.spectator.match(await deal(member, guest))).players

    assert players[0] == f"ann@{scene.network}"
    assert players[1].startswith("~ann.")
    assert member_name(players[1].partition("@")[0], scene.network).lower() != players[1].lower()


async def test_the_bot_comes_back_to_its_game_after_losing_its_connection(scene):
    ann, bob = await scene.chatter("ann"), await scene.chatter("bob")
    await scene.bring_bot(ann)
    await deal(ann, bob)
    hand = (await ann.is_told(HAND))[1]

    await scene.as_services(f"KILL {BOT} :testing")

    await sees_bot(ann, "QUIT")
    await ann.sees("Back to the game")
    assert (await ann.is_told(HAND))[1] == hand


async def test_a_hall_by_invitation_seats_only_those_who_bring_a_code(scene, hall):
    member, guest = await scene.chatter("ann", account="ann"), await scene.chatter("bob")
    await scene.bring_bot(member)
    async with hall.set_to(sign_up="invite"):
        code = (await hall.admin.make_sign_up_code())["code"]
        for newcomer in (member, guest):
            newcomer.say("!uno")
            await newcomer.is_told("by invitation.*!signup CODE")
        guest.say(f"!signup {code}", to=BOT)
        await guest.is_told("Log in to your account")

        member.say(f"!signup {code}", to=BOT)
        await member.is_told(f"You play as ann@{scene.network}")
        member.say("!uno")
        await member.sees("ann opens a game")

        late = hall.admin.bridge_token(scene.network, "cy", sign_up_code=code)
        assert (await refusal_of(late)).facts["cause"] == "code_used"
    async with hall.set_to(sign_up="closed"):
        guest.say("jo")
        await guest.is_told("closed to new players")
        assert await hall.admin.bridge_token(scene.network, "ann")
    async with hall.set_to(visibility="members"):
        guest.say("jo")
        await guest.is_told("takes no guests")
