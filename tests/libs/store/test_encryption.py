import pytest

from stakehall.store.encryption import decrypt, encrypt

KEY, OTHER_KEY = "ab" * 32, "cd" * 32


def test_a_text_comes_back_only_with_its_key_and_subject():
    encrypted = encrypt(KEY, "¡hola! 🃏", "said.0-a")

    assert decrypt(KEY, encrypted, "said.0-a") == "¡hola! 🃏"
    assert decrypt(OTHER_KEY, encrypted, "said.0-a") is None
    assert decrypt(KEY, encrypted, "said.0-b") is None
    assert encrypt(KEY, "¡hola! 🃏", "said.0-a") != encrypted


@pytest.mark.parametrize(
    "harm", [lambda text: text[:-4], lambda text: text[::-1], lambda _: "", lambda _: "é"]
)
def test_a_changed_text_is_never_read_as_another(harm):
    assert decrypt(KEY, harm(encrypt(KEY, "good luck", "said.0-a")), "said.0-a") is None
