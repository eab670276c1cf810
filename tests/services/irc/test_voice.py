from stakehall.client import Refusal, Snapshot
from stakehall.engine import Catalog
from stakehall.messages.records.commits import Opened
from stakehall.referee import MatchReferee
from stakehall.settings.irc import ChannelSettings
from stakehall.texts import Library
from stakehall_irc.house import House
from stakehall_irc.voice import Voice


def test_a_match_that_was_called_off_with_nothing_to_show_is_told_to_its_end():
    catalog, terms = Catalog.bundled(), dict(players=("ann", "bob"), stake=0, fee_bps=0, batch=1)
    opened = Opened(
        match="0-abc", game="uno", rules_version=1, rules={"turn_time": "?"}, seed="00" * 32, **terms
    )
    referee = MatchReferee(catalog, opened)
    referee.step(opened, 0)
    step, uno = Snapshot.decode(referee.shown("ann").json), catalog.module("uno")
    voice = Voice(House(ChannelSettings(), uno, uno.config.resolved()), Library())

    assert (step.state, step.view) == ("called_off", {})
    assert voice.step(step, str).endswith(voice.line("over"))


def test_a_newcomer_who_is_kept_out_for_one_turn_is_told_to_try_again():
    uno = Catalog.bundled().module("uno")
    voice = Voice(House(ChannelSettings(), uno, uno.config.resolved()), Library())
    refusal = Refusal("table_full", "a colour is pending; join again after this turn")

    assert voice.refusal(refusal) == f"You cannot join this game just now. ({refusal.detail})"
