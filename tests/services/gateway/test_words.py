import pytest

from stakehall_gateway.words import masked

BANNED = ("shit", "ass", "cunt", "whore", "penis", "puta", "hell", "cabrón", "go away")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("oh SHIT!", "oh ****!"),
        ("shït", "****"),
        ("CABRON", "******"),
        ("s h i t", "* * * *"),
        ("a s.h.i.t hand", "a ******* hand"),
        ("sh it", "** **"),
        ("s_hit", "*****"),
        ("sh\u200bit", "*****"),
        ("\uff53\uff48\uff49\uff54", "****"),
        ("shiiiiit", "********"),
        ("asssss", "******"),
        ("shit's bad", "****** bad"),
        ("🃏shit🃏", "🃏****🃏"),
        ("sh1t, 5H17 and $h!t!", "****, **** and ****!"),
        ("he11 wh0r3", "**** *****"),
        ("s h 1 t", "* * * *"),
        ("@shit!now", "@****!now"),
        ("please Go  Away", "please **  ****"),
    ],
)
def test_a_banned_word_is_masked_however_it_is_dressed(line, shown):
    assert masked(line, BANNED) == shown


@pytest.mark.parametrize(
    "line",
    [
        "a class act from Scunthorpe, I pass",
        "who re-raised?",
        "my pen is out",
        "put a chip in",
        "it's hit the river",
        "he'll call, hello",
        "as soon as she disputa",
        "push it",
        "I put 4 chips in, then $455",
        "A5s on A55, or As 5s",
        "👨‍👩‍👧 ♠️ ñandú",
    ],
)
def test_innocent_words_are_left_alone(line):
    assert masked(line, BANNED) == line


def test_an_empty_list_masks_nothing():
    assert masked("shit !", ()) == masked("shit !", ("!",)) == "shit !"


@pytest.mark.parametrize(
    ("banned", "line", "shown"),
    [
        ("coño", "un cono de helado", "un cono de helado"),
        ("coño", "¡CÓÑO!", "¡****!"),
        ("coño", "con\u0303o", "*****"),
        ("ano", "feliz año, áno", "feliz año, ***"),
        ("笨蛋", "你是笨蛋", "你是**"),
        ("笨蛋", "你是笨 蛋吗", "你是* *吗"),
        ("笨蛋", "笨人吃蛋", "笨人吃蛋"),
        ("shit", "你是sh1t啊", "你是****啊"),
        ("ass", "我有455", "我有455"),
        ("ばか", "おまえはばかだ", "おまえは**だ"),
        ("ばか", "はかまいり", "はかまいり"),
        ("バカ", "ﾊﾞｶです", "***です"),
        ("โง่", "คุณโง่มาก", "คุณ***มาก"),
        ("바보", "너 바보", "너 **"),
        ("कमीना", "तू कमीना है", "तू ***** है"),
        ("कुत्ता", "कत्ता", "कत्ता"),
        ("мой", "мои и МОЙ", "мои и ***"),
    ],
)
def test_each_script_is_read_by_its_own_letters_and_words(banned, line, shown):
    assert masked(line, (banned,)) == shown
