import pytest

from articles.markdown import plain_text
from readpaths.library.passages import locate

BODY = """\
## Mixing {#mix}

Weigh the flour first. Then **add the water** slowly, as [the guide](https://example.com/water)
explains, and stir until nothing is dry. You will recieve a sticky dough.

- Rest the dough for an hour.
- Fold it, and rest the dough again.

面包需要时间发酵，请耐心等待。
"""


def selected(text, quote, nth=0):
    at = -1
    for _ in range(nth + 1):
        at = text.index(quote, at + 1)
    return quote, text[max(0, at - 100) : at], text[at + len(quote) :][:100]


def found(text, selection):
    span = locate(text, *selection)
    return span and text[span.start : span.end]


def test_a_rendered_selection_is_found_in_the_markdown():
    selection = selected(plain_text(BODY), "add the water slowly, as the guide explains")
    assert found(BODY, selection) == (
        "add the water** slowly, as [the guide](https://example.com/water)\nexplains"
    )


def test_a_selection_in_the_markdown_is_found_in_the_rendered_text():
    selection = selected(BODY, "[the guide](https://example.com/water)\nexplains")
    assert found(plain_text(BODY), selection) == "the guide explains"


@pytest.mark.parametrize("source", [BODY, plain_text(BODY)])
@pytest.mark.parametrize(
    ("quote", "old", "new", "expected"),
    [
        ("Weigh the flour first.", "## Mixing", "A new start.\n\n## Kneading", None),
        ("stir until nothing is dry", "nothing is", "none is", "stir until none is dry"),
        ("stir until nothing is dry", "and stir", "and mix", "mix until nothing is dry"),
        ("stir until nothing is dry", "is dry", "is lumpy", "stir until nothing is lumpy"),
        ("recieve", "recieve", "receive", "receive"),
        ("eigh the flo", "first", "now", None),
        ("需要时间发酵", "需要时间", "需要很多时间", "需要很多时间发酵"),
    ],
)
def test_a_passage_is_followed_through_an_edit(source, quote, old, new, expected):
    assert found(BODY.replace(old, new), selected(source, quote)) == (expected or quote)


def test_a_passage_is_followed_to_another_place():
    sentence = "You will recieve a sticky dough."
    moved = f"{sentence}\n\nOther words.\n\n" + BODY.replace(sentence, "")
    assert locate(moved, *selected(BODY, sentence)) == (0, len(sentence))


def test_the_surroundings_tell_repeated_words_apart():
    edited = BODY.replace("an hour", "two hours")
    span = locate(edited, *selected(plain_text(BODY), "the dough", nth=1))
    assert edited[span.end :].startswith(" again")


@pytest.mark.parametrize(
    ("quote", "old", "new"),
    [
        ("You will recieve a sticky dough.", " You will recieve a sticky dough.", ""),
        ("stir until nothing is dry", "stir until nothing is dry", "leave it alone"),
        ("sticky", "sticky", "wet"),
        ("flour", BODY, "Buy good flour at a mill."),
        ("flour", BODY, ""),
    ],
)
def test_a_passage_that_has_gone_is_not_mistaken_for_another(quote, old, new):
    assert found(BODY.replace(old, new), selected(BODY, quote)) is None


def test_a_quote_needs_neither_words_nor_surroundings():
    assert found("Well done 🎉 all", ("🎉", "Good ", " you")) == "🎉"
    assert found(BODY, ("Then add the water", "", "")) == "Then **add the water"


LOAVES = """\
Every loaf in this book begins in the same way, whatever its flour.

- Rest the white dough in a warm place for one hour.
- Rest the rye dough in a warm place for two hours.

Bake it until the crust is dark and the loaf sounds hollow. Slice it only when it is cold, with a
long knife, and keep what is left in a cloth, with its cut side down on a board, away from the sun.

Rolls are quicker, since they are small. Bake them until the crust is pale and they sound hollow.
"""


@pytest.mark.parametrize(
    ("quote", "cut"),
    [
        ("Rest the white dough in a warm place for one hour.", ""),
        ("Bake it until the crust is dark and the loaf sounds hollow.", ""),
        ("Bake it until the crust is dark and the loaf sounds hollow.", LOAVES.split("\n\n")[2]),
    ],
)
def test_a_deleted_passage_is_not_taken_for_one_like_it(quote, cut):
    assert found(LOAVES.replace(cut or quote, ""), selected(LOAVES, quote)) is None


def test_a_passage_away_from_its_surroundings_is_not_guessed_among_copies():
    sentence = "You will recieve a sticky dough."
    assert found(f"One. {sentence} Two. {sentence}", selected(BODY, sentence)) is None
