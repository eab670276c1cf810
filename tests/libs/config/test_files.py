import pytest

from stakehall.config import ConfigError, misnamed, read_tree
from stakehall.config.files import MAX_BYTES

TEXT = "# Año\nturn_time: 20s  # each\nlook:\n  name: Peón\n  size: 1\nempty:\n"
TREE = {"turn_time": "20s", "look": {"name": "Peón", "size": "1"}, "empty": None}


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "config.yml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_tree(path, **options)

    return read


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_however_it_was_saved(read, encoding, line_end):
    assert read(TEXT.replace("\n", line_end).encode(encoding)) == TREE


@pytest.mark.parametrize(
    ("plain", "typed"),
    [
        ("turn_time:", "Turn-Time :"),
        ("turn_time:", "turn time\u00a0:"),
        ("turn_time:", "\ufeffturn_time\u200b:"),
        (": 20s", ":20s"),
        (": 20s", ":\t20s"),
        (": 20s", ":\u00a020s"),
        ("20s", "' 20s '"),
        ("20s", "“20s”"),
        ("\n  ", "\n\t"),
        ("\n  ", "\n\u00a0\u00a0"),
        ("  size", "\tsize"),
        ("  name", "\tname"),
        ("ó", "o\u0301"),
        ("empty:", "empty: null"),
        ("# Año", "---"),
        (TEXT, f"```yaml\n{TEXT}```\n"),
        (TEXT, f"{TEXT}{'#' * 99}\n\x1a"),
    ],
)
def test_a_file_reads_the_same_however_it_was_typed(read, plain, typed):
    assert read(TEXT.replace(plain, typed)) == TREE


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        ("Уно", "cp1251"),
        ("Шахматы", "koi8-r"),
        ("Σκάκι", "cp1253"),
        ("チェス盤", "euc-jp"),
        ("+AGE- ~{ab~}", "ascii"),
    ],
)
def test_another_code_page_is_read_rightly(read, word, encoding):
    assert read(f"name: {word}\n".encode(encoding)) == {"name": word}


def test_a_letter_at_the_end_of_a_long_file_decides_its_encoding(read):
    assert read("#" * (MAX_BYTES - 20) + "\nname: Peón\n") == {"name": "Peón"}


@pytest.mark.parametrize("value", ["no", "010", "1:30", "1e3", "“a” or “b”"])
def test_a_value_stays_as_it_was_written(read, value):
    assert read(f"key: {value}") == {"key": value}


def test_a_block_of_text_is_not_mended(read):
    assert read("a: |\n  Note:this\n\n  and:that\nb:1") == {"a": "Note:this\n\nand:that", "b": "1"}


@pytest.mark.parametrize("content", ["", "\n", "# nothing yet\n"])
def test_an_empty_file_sets_nothing(read, content):
    assert read(content) == {}


@pytest.mark.parametrize(
    ("content", "refusal"),
    [
        ("look:\n  a: 1\n  A: 2", "look.a: is set twice, on lines 2 and 3"),
        ("a:\n  b:\n    c: 1\n\td: 2", "line 4: is indented with a tab among spaces"),
        ("a:\n    b: 1\n  c: 2", "line 3: .* indent the keys under one heading alike"),
        ("a: 1\nb = 2\nc: 3", "line 2: .* with a colon"),
        ("a: 1\nb: Chess: a game", "line 2: .* holds a colon needs quotes"),
        ("a: 1\nb: {seat:player} moves", "line 2: .* needs quotes"),
        ("a: 1\nb: !uno starts a game", "line 2: .* needs quotes"),
        ("a: 1\nb: *bold*", "line 2: .* needs quotes"),
        ("a: 'it's'", "line 1: .* apostrophe twice"),
        ('a: "open\nb: 2\n', "line 1: .* quotes must enclose the whole value"),
        ("a: 1\n---\nb: 2", "line 2: .* remove this line"),
        ("- a", "must hold lines of the form"),
        ("a: \x07", "holds control characters"),
        (b"\xff\xfea", "is not text"),
        ("a: " + "[" * 8 + "]" * 8, "nested more than 8 deep"),
        pytest.param("a: " + "[" * 50_000, "nest", id="deep"),
        pytest.param("a: &a [*a]", "expands to over", id="endless"),
        pytest.param(
            f"a: &a {'x ' * 65_000}\nb: [{'*a, ' * 19_000}]", "expands to over .* characters", id="wide"
        ),
        pytest.param(f"? {'x' * 101}\n: 1", "line 1: has a key of over 100", id="key"),
        pytest.param("#" * (MAX_BYTES + 1), "larger than 256 KB", id="large"),
    ],
)
def test_a_refusal_names_the_file_the_place_and_the_cure(read, content, refusal):
    with pytest.raises(ConfigError, match=f"config.yml: .*{refusal}"):
        read(content)


@pytest.mark.parametrize("text", ["Ñandú 🎲 is #1", "#uno", "{seat:player}", "{name}"])
def test_prose_that_yaml_would_cut_or_drop_needs_quotes(read, text):
    with pytest.raises(ConfigError, match="quotes around"):
        read(f"é: 🎲🎲\na: {text}", prose=True)
    assert read(f'a: "{text}"\nb: so  # a comment', prose=True) == {"a": text, "b": "so"}


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(ConfigError, match="cannot be read"):
        read_tree(tmp_path / "config.yml")


def test_a_file_with_nearly_the_right_name_is_pointed_out(tmp_path):
    for name in "config.yml", "config.yaml", "config.yml.txt", "notes.yml":
        (tmp_path / name).touch()
    assert [problem.source for problem in misnamed(tmp_path / "config.yml")] == [
        str(tmp_path / name) for name in ("config.yaml", "config.yml.txt")
    ]
