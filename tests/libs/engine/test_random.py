import hmac
import itertools
from collections import Counter

import pytest

from stakehall.engine import RandomStream

SEED = bytes(range(32))


def words(label):
    for counter in itertools.count():
        block = hmac.digest(SEED, label + b"\0" + counter.to_bytes(8, "big"), "sha256")
        yield from (int.from_bytes(block[start : start + 4], "big") for start in range(0, 32, 4))


@pytest.mark.parametrize("label", ["deal", "automatic"])
def test_the_stream_is_hmac_sha256_in_counter_mode(label):
    stream = RandomStream(SEED, label)
    assert [stream.below(2**32) for _ in range(20)] == list(itertools.islice(words(label.encode()), 20))


def test_words_that_would_favour_small_results_are_skipped():
    stream, limit = RandomStream(SEED, "deal"), 2**31 + 1
    fair = (word for word in words(b"deal") if word < limit)
    assert [stream.below(limit) for _ in range(20)] == list(itertools.islice(fair, 20))


def test_every_order_of_a_shuffle_is_equally_likely():
    stream = RandomStream(SEED, "deal")
    counts = Counter("".join(stream.shuffled("abc")) for _ in range(12_000))
    assert len(counts) == 6
    assert all(1850 < count < 2150 for count in counts.values())


@pytest.mark.parametrize("limit", [0, -1, 2**32 + 1])
def test_an_impossible_draw_is_refused(limit):
    with pytest.raises(ValueError, match="outcomes"):
        RandomStream(SEED, "deal").below(limit)
