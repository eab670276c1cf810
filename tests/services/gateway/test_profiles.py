import pytest

from tests.support.desk import greeted, last_words, trail_of
from tests.support.hall import refusal_of


async def test_a_profile_is_kept_with_the_account_and_others_see_only_its_public_part(hall):
    ann, bob = await hall.players(2)
    await ann.request("PATCH", "/v1/profile", {"avatar": "🦊", "country": "ar", "theme": "midnight"})
    await ann.request("PATCH", "/v1/profile", {"country": None})

    own = await ann.request("GET", "/v1/profile")
    names = f"{ann.username.upper()},bot:Cog,,{bob.username}"
    public = await hall.spectator.request("GET", "/v1/profiles", query={"names": names})

    assert (own["avatar"], own["country"], own["theme"]) == ("fox", None, "midnight")
    assert public["profiles"] == [
        {"username": ann.username, "avatar": "fox", "country": None, "bot": False},
        {"username": bob.username, "avatar": None, "country": None, "bot": False},
    ]


async def test_an_avatar_may_be_any_word_or_emoji(hall):
    await (ann := hall.client()).sign_up("a-wizard", "a password", avatar="wizard")
    assert (await ann.request("GET", "/v1/profile"))["avatar"] == "wizard"
    for avatar in ("Ñandú", "robot_2", "🎲", "♟️", "🧙🏽\u200d♀️", "🇦🇷"):
        assert (await ann.request("PATCH", "/v1/profile", {"avatar": avatar}))["avatar"] == avatar
    for avatar in ("", "two words", "a\u202eb", "a\u2028b", "../x", "x" * 33):
        assert (await refusal_of(ann.request("PATCH", "/v1/profile", {"avatar": avatar}))).code == "invalid"


@pytest.mark.parametrize("change", [{"avatar": "<img>"}, {"country": "ZZ"}, {"theme": "a b"}, {"epoch": 0}])
async def test_a_choice_that_is_not_on_offer_is_refused_by_name(hall, change):
    refusal = await refusal_of((await hall.player()).request("PATCH", "/v1/profile", change))
    assert (refusal.code, refusal.detail.partition(":")[0]) == ("invalid", *change)


async def test_changing_a_password_ends_every_other_login(hall):
    here, there = hall.client(), hall.client()
    await here.sign_up("changes-it", "the old one")
    await there.log_in("changes-it", "the old one")
    wrong = here.request("PUT", "/v1/profile/password", {"current": "a guess", "new": "the new one"})
    assert (await refusal_of(wrong)).code == "forbidden"

    async with greeted(hall.url, there.token) as (socket, _):
        await here.request("PUT", "/v1/profile/password", {"current": "the old one", "new": "the new one"})
        assert (await last_words(socket))["code"] == "unauthorized"

    assert (await here.wallet()).available == 1000
    assert (await refusal_of(there.wallet())).code == "unauthorized"
    assert (await refusal_of(there.log_in("changes-it", "the old one"))).code == "unauthorized"
    await there.log_in("changes-it", "the new one")


async def test_the_admin_resets_a_lost_password(hall):
    player = await hall.player()
    reset = await hall.admin.request("POST", f"/v1/admin/accounts/{player.username}/password")

    assert (await refusal_of(player.wallet())).code == "unauthorized"
    await player.log_in(player.username, reset["password"])
    recorded = (await trail_of(hall, player=player.username))[-1]
    assert (recorded["action"], recorded["facts"]) == ("reset_password", {"player": player.username})


async def test_a_profile_takes_only_a_language_that_the_hall_speaks(hall):
    ann = await hall.player()
    assert (await ann.request("PATCH", "/v1/profile", {"language": "es"}))["language"] == "es"
    refusal = await refusal_of(ann.request("PATCH", "/v1/profile", {"language": "tlh"}))
    assert (refusal.code, refusal.detail) == ("invalid", "language: this hall speaks en, es")


async def test_only_the_token_that_changed_a_password_may_repeat_the_change(hall):
    ann, later = hall.client(), hall.client()
    await ann.sign_up("repeater", "the old secret")
    change = {"current": "the old secret", "new": "the new secret"}
    for _ in range(2):
        await ann.request("PUT", "/v1/profile/password", change)
    await later.log_in("repeater", "the new secret")
    for client, body in [(later, change), (ann, change | {"new": "a third secret"})]:
        assert (await refusal_of(client.request("PUT", "/v1/profile/password", body))).code == "forbidden"
