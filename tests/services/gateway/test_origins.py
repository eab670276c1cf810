from stakehall_gateway.accounts.origins import (
    KEEP_MS,
    MAX_USUAL,
    STRANGERS,
    Origin,
    count_for,
    is_news,
    with_origin,
)

HOME = Origin("203.0.113.7")


def test_an_origin_is_usual_until_it_has_been_unused_for_too_long():
    usual = with_origin(HOME, 1, None)
    assert count_for(HOME, usual, None, KEEP_MS) != STRANGERS
    assert count_for(HOME, usual, None, KEEP_MS + 1) == STRANGERS
    assert not is_news(HOME, usual, 2)
    assert is_news(HOME, usual, KEEP_MS // 2)


def test_only_the_latest_origins_are_kept_and_none_in_the_clear():
    usual, origins = None, [Origin(f"203.0.113.{n}") for n in range(MAX_USUAL + 1)]
    for now, origin in enumerate(origins):
        usual = with_origin(origin, now, usual)
    assert [count_for(each, usual, None, 99) == STRANGERS for each in origins] == [True] + [False] * MAX_USUAL
    assert b"203.0" not in usual.encode()


def test_where_a_player_was_last_seen_is_usual_with_no_login_on_record():
    assert count_for(HOME, None, HOME.address, 1) != STRANGERS
    assert count_for(HOME, None, "203.0.113.8", 1) == count_for(Origin(""), None, None, 1) == STRANGERS
