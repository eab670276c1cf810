import pytest

from stakehall.config import ConfigError
from stakehall.texts import Guide, Library, Texts
from stakehall.texts.check import check_texts
from tests.support.folders import lay_out

NIM = "en/modules/nim/messages.yml"
ENGLISH = {NIM: "name: Nim\nlog:\n  took: '{seat:player} takes {stones}.'"}


def findings(root, files):
    """The errors and the missing keys in an operator's folder, each without its path."""
    found = check_texts(Library(lay_out(root, ENGLISH | files)), {"nim": ["stones"]})
    return [
        [f"{problem.key}: {problem.cause}" for problem in problems if problem.source.startswith(str(root))]
        for problems in (found.errors, found.missing)
    ]


def test_an_operator_rewords_one_text_and_keeps_the_rest(tmp_path):
    texts = Library(lay_out(tmp_path, {"es/modules/chess/messages.yml": "name: Escaques"})).texts(
        "es", "chess"
    )
    assert (texts.say("name"), texts.word("rook")) == ("Escaques", "una torre")


def test_a_region_falls_back_to_its_language_and_then_to_english(tmp_path):
    files = {"fr/messages.yml": "words: {a: fr, b: fr}", "fr_CA/messages.yml": "words:\n  a: ca\n  b:"}
    library = Library(lay_out(tmp_path, files))
    assert list(map(library.texts("FR-ca").word, ["a", "b", "resigned"])) == ["ca", "fr", "resignation"]
    assert list(map(library.nearest, ["fr-BE", "xx", "../es"])) == ["fr", "en", "en"]


def test_a_game_with_no_texts_is_named_after_its_folder():
    texts = Library().texts("es", "last_stone")
    assert (texts.say("name"), texts.say("tagline"), texts.guide({})) == ("Last Stone", "", Guide("", ""))
    assert texts.log_line({"type": "took"}, []) == ""
    found = check_texts(Library(), {"last_stone": []})
    assert not [problem for problem in found.errors + found.missing if "last_stone" in problem.source]


@pytest.mark.parametrize(
    ("rules", "play"),
    [({"wild": True, "extras": ["jump"]}, "5\n\nwild\n\njump"), ({"wild": False, "extras": []}, "5\n\ntame")],
)
def test_a_guide_follows_the_rules_in_force(rules, play):
    paragraphs = {"dice": "{dice}", "if_wild": "wild", "unless_wild": "tame", "if_extras_has_jump": "jump"}
    texts = Texts({f"guide.play.{name}": text for name, text in paragraphs.items()})
    assert texts.guide({"dice": 5, **rules}).play == play


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("nmae: Nim", "nmae: is not a known key; did you mean name?"),
        ("log.took: '{seat} {stone}'", "log.took: {stone} is not a placeholder here; did you mean stones?"),
        ("log.took: '{seat}'", "log.took: leaves out the placeholder {stones}"),
        ("log.took: '{seat} {stones'", "log.took: has a stray { or }"),
        ("guide.play.if_stone: Hi", "guide.play.if_stone: depends on stone, which is not a rule"),
        ("name: [Nim]", "name: a text that starts with [ needs quotes"),
        ("name: Nim #1", "name: # would cut this text short"),
        ("log.took: a\nlog:\n  took: b", "log.took: is set twice"),
    ],
)
def test_a_faulty_text_is_an_error(tmp_path, text, error):
    [found], _ = findings(tmp_path, {"es/modules/nim/messages.yml": text})
    assert found.startswith(error)


@pytest.mark.parametrize(
    ("path", "error"),
    [
        ("messages.yml", "would not be read here"),
        ("es/nim/messages.yml", "would not be read here"),
        ("modules/nim/messages.yml", "would not be read here"),
        ("lang/es/modules/nim/messages.yml", "would not be read here"),
        ("es/modules/nim/messages.yaml", "name it messages.yml"),
        ("es/modules/nimm/messages.yml", "did you mean nim?"),
    ],
)
def test_a_file_that_would_go_unread_is_an_error(tmp_path, path, error):
    [found], _ = findings(tmp_path, {path: "name: Nim"})
    assert error in found


def test_a_missing_translation_is_reported_but_is_no_error(tmp_path):
    assert findings(tmp_path, {"es/modules/nim/messages.yml": "name: Nim"}) == [
        [],
        ["log.took: is missing; English stands in"],
    ]


def test_a_missing_translation_is_asked_for_in_the_operators_folder_and_not_in_the_package(tmp_path):
    found = check_texts(Library(lay_out(tmp_path, ENGLISH)), {"nim": ["stones"]})
    assert {problem.source for problem in found.missing} == {str(tmp_path / "es/modules/nim/messages.yml")}


def test_a_lang_folder_must_exist(tmp_path):
    with pytest.raises(ConfigError, match="is not a folder"):
        Library(tmp_path / "nowhere")
