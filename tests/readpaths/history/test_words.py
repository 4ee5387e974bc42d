import random

import pytest

from readpaths.history.words import MAX_LENGTH, MAX_PIECES, word_diff


def marked(before, after):
    marks = {"removed": "[-{}-]", "added": "[+{}+]"}
    return "".join(marks.get(kind, "{}").format(text) for kind, text in word_diff(before, after))


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("Knead the dough.", "Knead the wet dough.", "Knead the [+wet +]dough."),
        ("a big red loaf", "a small blue loaf", "a [-big red-][+small blue+] loaf"),
        ("", "New", "[+New+]"),
        ("Old", "", "[-Old-]"),
        ("我喜欢面包和茶", "我喜欢米饭和茶", "我喜欢[-面包-][+米饭+]和茶"),
        ("ฉันกินข้าว", "ฉันดื่มข้าว", "ฉัน[-กิน-][+ดื่ม+]ข้าว"),
        ("यह किताब है", "यह किताबें है", "यह [-किताब-][+किताबें+] है"),
    ],
)
def test_only_the_words_that_changed_are_marked(before, after, expected):
    assert marked(before, after) == expected


def test_the_pieces_add_up_to_both_texts():
    chance = random.Random(1)
    tokens = ["a", "b", "cd", " ", " ", "\n", "面", ".", "é"]
    for _ in range(500):
        before, after = ("".join(chance.choices(tokens, k=chance.randrange(60))) for _ in "ab")
        pieces = word_diff(before, after)
        assert "".join(text for kind, text in pieces if kind != "added") == before
        assert "".join(text for kind, text in pieces if kind != "removed") == after


@pytest.mark.parametrize("separator", [" ", "\n"])
def test_a_megabyte_shows_only_the_surroundings_of_its_changes(separator):
    words = [f"word{number}" for number in range(100_000)]
    before = separator.join(words)
    words[100], words[50_000], words[-100] = "one", "two", "three"
    pieces = word_diff(before, separator.join(words))
    assert [text for kind, text in pieces if kind == "added"] == ["one", "two", "three"]
    assert sum(len(text) for _kind, text in pieces) < 1000


def test_a_text_that_changed_everywhere_is_cut_short():
    before, after = ("".join(f"line {n} is {word}\n" for n in range(5000)) for word in ("a", "b"))
    pieces = word_diff(before, after)
    assert len(pieces) == MAX_PIECES + 1
    assert pieces[-1].kind == "gap"


def test_many_long_additions_are_cut_short():
    before = "".join(f"line {n}\n" for n in range(200))
    pieces = word_diff(before, before.replace("\n", f"\n{'x' * 4000}\n"))
    assert sum(len(text) for _kind, text in pieces) < 2 * MAX_LENGTH
    assert pieces[-1].kind == "gap"
