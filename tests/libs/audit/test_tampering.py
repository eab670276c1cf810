"""Whatever is done to an export, or to the history in it, the audit says so and says where."""

import copy
import json

import pytest

from stakehall.messages.records.ledger import FEES, HOUSE
from stakehall.messages.records.privacy import Privacy
from stakehall.messages.records.stakes import match_subject
from tests.support.audit import assert_clean_audit, audit_of
from tests.support.paper import Forgery, PaperHall


@pytest.fixture
def file(tmp_path):
    return tmp_path / "hall.jsonl"


@pytest.fixture
def paper():
    return PaperHall()


def won_match(paper):
    referee = paper.open(stake=100)
    for move in "abababa":
        paper.move(referee, referee.players[referee.match.to_act[0]], move)
    assert referee.result.winners
    return referee


async def problems_in(forgery, file):
    """A forger who recomputes every hash leaves the chains and the manifest sound."""
    problems = (await audit_of(forgery.export(file))).problems
    assert not [problem for problem in problems if "hash" in problem.what or "manifest" in problem.what]
    return problems


def damaged_copies(lines):
    for at, line in enumerate(lines):
        before, after = lines[:at], lines[at + 1 :]
        yield f"drop {at}", before + after
        yield f"repeat {at}", [*before, line, line, *after]
        yield f"change {at}", [*before, line.replace(b'"v":2', b'"v":0'), *after]
        yield f"cut in {at}", [*before, line[: len(line) // 2]]
        yield f"cut before {at}", before
        if after:
            yield f"swap {at}", [*before, after[0], line, *after[1:]]
    yield "claim to be partial", [*lines[:-1], lines[-1].replace(b"false", b"true")]


async def test_changing_dropping_repeating_or_moving_any_line_is_caught_and_so_is_any_cut(paper, file):
    won_match(paper)
    await assert_clean_audit(paper.export(file), matches=1)
    for damage, lines in damaged_copies(file.read_bytes().splitlines(keepends=True)):
        file.write_bytes(b"".join(lines))
        assert (await audit_of(file)).problems, damage


async def test_a_change_under_a_new_manifest_breaks_the_chain(paper, file):
    referee = won_match(paper)
    third = paper.log(referee)[2]
    object.__setattr__(third, "data", third.data.replace(b'"id":"2"', b'"id":"x"'))
    [problem] = (await audit_of(paper.export(file))).problems
    assert (problem.match, problem.commit) == (referee.match_id, 4)
    assert "hash of the record before" in problem.what


async def test_recomputing_the_hashes_alone_is_no_forgery(paper, file):
    won_match(paper)
    forgery = Forgery(paper)
    for stream in forgery.streams.values():
        stream[0][1]["padding"] = "changes every hash"
    await assert_clean_audit(forgery.export(file), matches=1)


async def test_an_illegal_move(paper, file):
    referee = won_match(paper)
    forgery = Forgery(paper)
    forgery.commits(referee)[3]["input"]["move"] = "z"
    [problem] = await problems_in(forgery, file)
    assert (problem.match, problem.commit) == (referee.match_id, 4)
    assert "not a legal move" in problem.what


async def test_a_private_match_is_audited_and_cannot_be_made_public(paper, file):
    referee = paper.open(privacy=Privacy(key="k" * 32))
    paper.move(referee, referee.players[0], "resign")
    await assert_clean_audit(paper.export(file), matches=1)
    forgery = Forgery(paper)
    del forgery.commits(referee)[0]["input"]["privacy"]
    [problem] = await problems_in(forgery, file)
    assert (problem.match, problem.commit) == (referee.match_id, 1)
    assert "privacy" in problem.what


async def test_a_card_that_the_seed_did_not_deal(paper, file):
    referee = paper.play("poker", starting_points=20)
    forgery = Forgery(paper)
    hole = next(event["data"] for event in forgery.commits(referee)[0]["events"] if event.get("to"))
    dealt, hole["cards"] = hole["cards"], ["As", "As"]
    [problem] = await problems_in(forgery, file)
    assert (problem.match, problem.commit) == (referee.match_id, 1)
    assert '["As","As"]' in problem.what and json.dumps(dealt).replace(" ", "") in problem.what


def pay_the_loser(forgery, referee):
    """In the request and the ledger, so that those two agree."""
    winner = referee.result.winners[0]
    entry = forgery.entries(referee)[-1]
    for request in (forgery.requests(referee)[-1]["request"], entry["request"]):
        request["winners"] = [1 - winner]
    holds = [[f"{referee.match_id}/{player}", -100] for player in referee.players]
    holds.insert(2 - winner, [referee.players[1 - winner], 190])
    entry["postings"] = [*holds, [FEES, 10]]
    return [1 - winner]


async def test_a_wrong_winner_in_the_ledger(paper, file):
    referee = won_match(paper)
    forgery = Forgery(paper)
    pay_the_loser(forgery, referee)
    [problem] = await problems_in(forgery, file)
    assert (problem.match, problem.commit) == (referee.match_id, 8)
    assert "the ledger has" in problem.what


async def test_a_wrong_winner_everywhere(paper, file):
    referee = won_match(paper)
    forgery = Forgery(paper)
    last, winners = forgery.commits(referee)[-1], pay_the_loser(forgery, referee)
    last["result"]["winners"] = last["requests"][0]["winners"] = last["events"][-1]["data"]["winners"] = (
        winners
    )
    [problem] = await problems_in(forgery, file)
    assert (problem.match, problem.commit) == (referee.match_id, 8)
    assert "the rules give" in problem.what


async def test_a_wrong_fee(paper, file):
    referee = won_match(paper)
    forgery = Forgery(paper)
    for posting in forgery.entries(referee)[-1]["postings"]:
        posting[1] = {190: 180, 10: 20}.get(posting[1], posting[1])
    [problem] = await problems_in(forgery, file)
    assert (problem.match, problem.batch) == (referee.match_id, paper.batch)
    assert '["hall:fees",20]' in problem.what and '["hall:fees",10]' in problem.what


async def test_a_fee_other_than_the_one_that_the_match_was_opened_with(paper, file):
    referee = paper.open()
    forgery = Forgery(paper)
    forgery.requests(referee)[0]["request"]["fee_bps"] = forgery.entries(referee)[0]["request"]["fee_bps"] = (
        900
    )
    [problem] = await problems_in(forgery, file)
    assert problem.what == "fee_bps: stored 500, but the ledger has 900"


@pytest.mark.parametrize("with_request", [True, False])
async def test_a_double_payout(paper, file, with_request):
    referee = won_match(paper)
    forgery, seq = Forgery(paper), len(paper.streams["STAKES"]) + 1
    entry = copy.deepcopy(forgery.entries(referee)[-1]) | {"seq": seq, "n": 3, "hash": "again"}
    entry["postings"] = [[HOUSE, -190], [referee.players[referee.result.winners[0]], 190]]
    if with_request:
        forgery.add(
            "STAKES",
            match_subject(referee.match_id),
            forgery.requests(referee)[-1] | {"n": 3, "was": "again"},
        )
    forgery.add(
        "LEDGER", "ledger", {"v": 1, "n": paper.batch + 1, "at": paper.at, "cursor": seq, "entries": [entry]}
    )
    problems = await problems_in(forgery, file)
    assert {(problem.match, problem.batch) for problem in problems} == {(referee.match_id, paper.batch + 1)}


async def test_chips_from_nowhere(paper, file):
    forgery = Forgery(paper)
    forgery.subjects["ledger"][0]["entries"][0]["postings"][1][1] += 5
    report = await audit_of(forgery.export(file))
    assert report.ledger_sum == 5 and "sum to 5" in report.problems[0].what


@pytest.mark.parametrize(("kept", "complaint"), [(0, "has no log"), (5, "no commit made request 2")])
async def test_a_payout_whose_log_is_gone_or_cut_short(paper, file, kept, complaint):
    referee = won_match(paper)
    [name] = [name for name in paper.streams if name.startswith("MATCHES")]
    del paper.streams[name][kept:]
    [problem] = (await audit_of(paper.export(file))).problems
    assert problem.match == referee.match_id and complaint in problem.what


async def test_a_move_after_the_end(paper, file):
    referee = won_match(paper)
    forgery = Forgery(paper)
    [name] = [name for name in paper.streams if name.startswith("MATCHES")]
    forgery.add(name, paper.log(referee)[0].subject, forgery.commits(referee)[1] | {"n": 9, "was": ""})
    [problem] = await problems_in(forgery, file)
    assert problem.commit == 9 and "after the end" in problem.what


def busy_room(paper, hands=3):
    referee = paper.open_room()
    for player in ("ann", "bob", "cat"):
        paper.move(referee, player, f"sit {len(referee.viewers)} 300")
    for _ in range(hands):
        paper.play_hand(referee)
    return referee


async def test_each_forged_hand_of_a_room_is_named(paper, file):
    referee = busy_room(paper)
    forgery = Forgery(paper)
    deals = [commit for commit in forgery.commits(referee) if any(e.get("to") for e in commit["events"])]
    for deal in (deals[0], deals[-1]):
        deal["input"]["seed"] = "00" * 32
    problems = await problems_in(forgery, file)
    assert [(each.match, each.commit) for each in problems] == [
        (referee.match_id, deals[at]["n"]) for at in (0, -1)
    ]


async def test_a_stack_that_the_wallet_never_paid_for(paper, file):
    referee = busy_room(paper, hands=0)
    forgery = Forgery(paper)
    answer = forgery.commits(referee)[-1]
    answer["input"]["chips"] = answer["events"][0]["data"]["stack"] = 9000
    [problem] = await problems_in(forgery, file)
    assert (problem.commit, problem.what) == (answer["n"], "chips: stored 9000, but the ledger has 300")


async def test_stacks_that_are_not_what_the_ledger_holds(paper, file):
    referee = busy_room(paper, hands=0)
    referee.room.state.seats[0].stack += 1
    paper.deal(referee)
    problems = (await audit_of(paper.export(file))).problems
    assert "does not hold the room as the last hand left it" in problems[0].what


NONSENSE = [None, True, -1, 2**63, 2**70, "", "x", "\n\x1b", [], {}, [[]], {"type": "expired"}]


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list) and key not in ("leaves", "rules"):
            yield from places(inner)


async def test_nonsense_in_any_field_is_never_a_crash(paper, file):
    paper.reverse(won_match(paper), "why")
    busy_room(paper, hands=1)
    caught = 0
    for _ in range(150):
        forgery = Forgery(paper)
        stream = paper.chance.choice(list(forgery.streams.values()))
        holder, key = paper.chance.choice(list(places(paper.chance.choice(stream)[1])))
        if key not in ("was", "entries", "commit", "hash") and not (
            isinstance(holder[key], dict) and "hash" in holder[key]
        ):
            holder[key] = paper.chance.choice(NONSENSE)
            caught += bool((await audit_of(forgery.export(file))).problems)
    assert caught > 90
