"""The decisions about a sign-up code, with no store."""

import pytest

from stakehall.messages.records.accounts import Account, SignUpCode
from stakehall.messages.refusals import Refusal
from stakehall.store.registry import for_a_restored_hall
from stakehall_gateway.accounts.admission import code_id, new_code, used_once

TEXT = "7KQ4-M2XD-91TB-W0RC"
CODE = SignUpCode(code=TEXT, uses=2, created_at=0, expires_at=1000)


@pytest.mark.parametrize(
    "typed",
    [
        "7kq4m2xd91tbw0rc",
        " 7KQ4 M2XD 91TB W0RC.\n",
        "7KQ4\u2013M2XD\u201391TB\u2013W0RC\u200b",
        "7KQ4-M2XD-9lTB-WORC",
        "\uff17KQ4-M2XD-9ITB-W0RC",
        f"https://hall.example.org/games/#/join/{TEXT}",
        f"<https://hall.example.org/#/join/{TEXT}/?from=chat>",
    ],
)
def test_a_code_is_found_however_it_was_typed_or_pasted(typed):
    assert code_id(typed) == code_id(TEXT) != code_id(TEXT[:-1])


def test_new_codes_differ():
    assert len({code_id(new_code()) for _ in range(1000)}) == 1000


@pytest.mark.parametrize("mode", ["open", "invite"])
def test_a_code_works_until_its_last_use_or_its_last_moment(mode):
    last = used_once(mode, used_once(mode, CODE, 0), 999)
    revoked = CODE.model_copy(update={"revoked": True})
    bad = {
        "code_wrong": (None, 0),
        "code_used": (last, 0),
        "code_lapsed": (CODE, 1000),
        "code_revoked": (revoked, 0),
    }

    assert last.used == 2
    for cause, (code, now) in bad.items():
        with pytest.raises(Refusal) as refused:
            used_once(mode, code, now)
        assert (refused.value.code, refused.value.facts["cause"]) == ("code_needed", cause)


def test_a_restored_hall_has_no_code_that_may_have_been_used_or_revoked_since():
    entries = {SignUpCode.key("c"): CODE, Account.key("a"): Account(id="a", name="ann", created_at=0)}
    assert list(for_a_restored_hall(entries)) == [Account.key("a")]
