from stakehall.texts.library import Texts

TEXTS = Texts(
    {
        "log.won": "{seat:player} wins with {name:word}.",
        "words.pair": "a pair of {first:word}",
        "words.kings": "Kings",
        "words.luck": "luck",
    }
)


def line(name):
    return TEXTS.log_line({"type": "won", "seat": 0, "name": name}, ["ann"])


def test_a_phrase_fills_the_text_of_its_word_from_its_other_fields():
    assert line([{"word": "pair", "first": "kings"}, "luck"]) == "ann wins with a pair of Kings, luck."


def test_braces_in_a_field_of_a_phrase_stay_text():
    assert line({"word": "pair", "first": "{word}"}) == "ann wins with a pair of {word}."
