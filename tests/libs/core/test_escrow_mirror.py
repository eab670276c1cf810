from stakehall.core.escrow_mirror import EscrowMirror
from stakehall.messages.calls.wallet import EscrowNews, OpenEscrows
from stakehall.messages.open_escrows import Escrows
from stakehall.messages.records.ledger import Escrow
from stakehall.messages.refusals import Unavailable

ESCROW = Escrow("chess", "t", 0, 0, 0, {})


def fetching():
    """A mirror, and the list that gets the way to answer each of its fetches."""
    asked = []
    mirror = EscrowMirror(lambda _, then: asked.append(then), lambda _: None, lambda: None)
    mirror.fetch()
    return mirror, asked


def news(batch, **escrows):
    return EscrowNews(after=batch - 1, batch=batch, escrows=escrows)


def test_news_that_overtakes_a_fetch_is_applied_after_it_and_a_repeat_is_not():
    mirror, asked = fetching()
    for each in (news(3, a=ESCROW), news(4, a=None, b=ESCROW)):
        mirror.hear(each)
    asked.pop()(OpenEscrows(batch=3, escrows=Escrows({"a": ESCROW})))
    mirror.hear(news(3, a=ESCROW))
    assert (list(mirror.open), mirror.batch, asked) == (["b"], 4, [])


def test_a_gap_is_fetched_until_an_answer_is_no_older_than_the_copy():
    mirror, asked = fetching()
    asked.pop()(OpenEscrows(batch=3, escrows=Escrows({"a": ESCROW})))
    for answer in (Unavailable("away"), OpenEscrows(batch=2, escrows=Escrows({}))):
        mirror.hear(EscrowNews(after=5, batch=5))
        asked.pop()(answer)
        assert list(mirror.open) == ["a"]
    mirror.hear(news(6, c=ESCROW))
    asked.pop()(OpenEscrows(batch=5, escrows=Escrows({"b": ESCROW})))
    assert list(mirror.open) == ["b", "c"]


def test_a_mirror_of_the_bots_escrows_keeps_one_only_while_a_bot_is_in_it():
    with_bot = Escrow("chess", "t", 0, 0, 0, {"bot:Cog": 0})
    answer = OpenEscrows(batch=3, escrows=Escrows({"a": with_bot}))
    mirror = EscrowMirror(lambda _, then: then(answer), lambda _: None, lambda: None, with_bots=True)
    mirror.fetch()
    mirror.hear(news(4, a=ESCROW, b=ESCROW, c=with_bot))
    assert list(mirror.open) == ["c"]
