import hashlib
import json
import re
from pathlib import Path

from stakehall.engine.random import RandomStream
from tests.support.node import PACKAGE, SHARED, call_each, node, require_node


def test_the_pages_copy_of_noble_is_what_the_pinned_releases_bundle_to():
    require_node("esbuild", "@noble/hashes", "@noble/ed25519")
    for part in ("hashes", "ed25519"):
        copy = SHARED / f"noble/{part}.js"
        assert node(PACKAGE / "bundle-noble.js", part) == copy.read_text(), "run `make noble`"


def test_a_text_is_hashed_as_utf_8():
    texts = ["", "ñ" * 3, "x" * 3328]
    expected = [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    assert call_each("proof/hashes.js", "hashOfText", [[text] for text in texts]) == expected


def test_the_shared_code_imports_nothing_from_outside_its_folder():
    imported = {
        (script.parent / name).resolve()
        for script in SHARED.rglob("*.js")
        for name in re.findall(r'(?:from |import\()"([^"]+)"', script.read_text())
    }
    assert imported
    assert [path for path in imported if not path.is_relative_to(SHARED.resolve())] == []


def test_the_random_stream_draws_what_the_engines_does():
    script = f"""
        import {{ RandomStream }} from "{(SHARED / "proof/stream.js").as_uri()}";
        const stream = new RandomStream(new Uint8Array(32).fill(7), "seat ñ");
        const wide = Array.from({{ length: 40 }}, () => stream.below(2 ** 31 + 1));
        console.log(JSON.stringify([wide, stream.dice(5), stream.shuffled("abcdef"), stream.choice("xyz")]));
    """
    stream = RandomStream(b"\7" * 32, "seat ñ")
    wide = [stream.below(2**31 + 1) for _ in range(40)]  # nearly half of all words are passed over
    expected = [wide, stream.dice(5), stream.shuffled("abcdef"), stream.choice("xyz")]
    assert json.loads(node("--input-type=module", stdin=script)) == expected


def test_a_secret_is_revealed_once_and_every_trick_is_reported():
    assert "\nok 1 " in node("--test-reporter=tap", Path(__file__).with_name("pledges.test.js"))


def test_a_socket_gives_up_only_where_it_is_given_a_patience():
    assert "\nok 1 " in node("--test-reporter=tap", Path(__file__).with_name("socket.test.js"))
