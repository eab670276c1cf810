import pytest

from stakehall.engine import Catalog, ConfigError
from tests.support.folders import lay_out


def gomoku(root, config):
    return Catalog(lay_out(root, {"gomoku/config.yml": config})).module("gomoku")


def test_an_operators_file_may_hold_a_single_key(tmp_path):
    bundled = Catalog.bundled().module("gomoku").config.resolved()
    assert gomoku(tmp_path, "Size: '9'").config.resolved() == bundled | {"size": 9}


def test_terms_look_and_sounds_are_read_as_people_write_them(tmp_path):
    terms = "enabled: Off\nmax_stake: 10,000\nfee_percent: 2,5%\n"
    config = gomoku(tmp_path, terms + "look:\n  board: ABC\nsounds:\n  placed: Pop | 0,5").config
    assert (config.terms.enabled, config.terms.max_stake, config.terms.fee_percent) == (False, 10_000, 2.5)
    assert config.look["board"] == "#abc"
    assert config.sounds == {"placed": {"name": "pop", "volume": 0.5, "pitch": 1}}


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("turn_time: 20", 'turn_time: "20" has no unit'),
        ("sise: 9", "sise: is not a known key; did you mean size?"),
        ("size: 20", "size: 20 is too large; the most is 19"),
        ("min_stake: 10\nmax_stake: 5", "max_stake: 5 is below min_stake, 10"),
        ("look:\n  board: #123456", "look.board: is empty; a colour needs quotes"),
        ("sounds:\n  placed: clik", 'sounds.placed: "clik" is not a sound; did you mean click?'),
        ("sounds:\n  placed: pop|2", "sounds.placed: the volume 2 is out of range"),
    ],
)
def test_bad_config_is_refused_with_the_file_key_and_cause(tmp_path, text, refusal):
    with pytest.raises(ConfigError) as error:
        _ = gomoku(tmp_path, text).config
    assert str(error.value).startswith(f"{tmp_path}/gomoku/config.yml: {refusal}")


def test_rules_come_back_from_a_log_as_they_went_in():
    module = Catalog.bundled().module("gomoku")
    rules = module.rules_with({"turn_time": "1500ms"})
    assert module.stored_rules(rules.model_dump(mode="json")).model_dump() == {"turn_time": 1500, "size": 15}


def test_an_operator_may_replace_one_file_of_a_game(tmp_path):
    bot = "from .rules import LINE\n\ndef choose(sight):\n    return f'a{LINE}'"
    assert Catalog(lay_out(tmp_path, {"gomoku/bot.py": bot})).module("gomoku").brain(None) == "a5"


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({"gomokku/config.yml": ""}, "did you mean gomoku?"),
        ({"gomoku/config.yaml": ""}, "name it config.yml"),
        ({"my game/rules.py": ""}, "a game's folder is named with"),
        ({"nim/rules.py": ""}, "must define one subclass of Game, not 0"),
        ({"nim/rules.py": "\n1 / 0"}, "line 2: ZeroDivisionError"),
        (
            {"nim/rules.py": "from stakehall.engine import Game\nclass Nim(Game): ..."},
            "lacks bound_ms, legal",
        ),
    ],
)
def test_a_faulty_folder_is_a_problem_and_not_a_traceback(tmp_path, files, problem):
    found = [
        str(each) for each in Catalog(lay_out(tmp_path, files)).problems() if str(tmp_path) in each.source
    ]
    assert len(found) == 1
    assert problem in found[0]


def test_the_folder_must_be_one_of_games(tmp_path):
    with pytest.raises(ConfigError, match="is not a folder"):
        Catalog(tmp_path / "nowhere")
    with pytest.raises(ConfigError, match="name the folder above it"):
        Catalog(lay_out(tmp_path, {"config.yml": "size: 9"}))


def test_stored_rules_load_after_a_key_has_been_added_or_dropped(tmp_path):
    module = gomoku(tmp_path, "size: 9")
    stored = module.config.rules.model_dump(mode="json")
    older = {key: value for key, value in stored.items() if key != "size"} | {"dropped": 1}
    assert module.stored_rules(older).model_dump(mode="json") == stored | {"size": 15}


def test_a_key_that_an_operators_own_rules_add_to_a_bundled_game_takes_their_value(tmp_path):
    rules = Catalog.bundled().module("gomoku").file("rules.py").read_text()
    rules = rules.replace("    turn_time: Duration", "    turn_time: Duration\n    pause: Duration")
    module = Catalog(lay_out(tmp_path, {"gomoku/rules.py": rules, "gomoku/config.yml": "pause: 2s"})).module(
        "gomoku"
    )
    assert module.stored_keys({"turn_time": 1500, "size": 9}) == {"turn_time": 1500, "size": 9, "pause": 2000}


def test_a_stored_value_that_the_rules_now_refuse_is_named():
    with pytest.raises(ConfigError, match="the stored rules of gomoku: size: 99 is too large"):
        Catalog.bundled().module("gomoku").stored_rules({"turn_time": 1500, "size": 99})
