"""How long a text takes to read."""

import math
import re

WORDS_PER_MINUTE = 220

# Scripts that put no spaces between words are counted by the character.
CHARACTERS_PER_MINUTE = {
    re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff]"): 450,  # Chinese, Japanese
    re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]"): 900,  # Thai, Lao, Burmese, Khmer
}
LINK_TARGET = re.compile(r"\]\([^()\s]*\)")


def reading_minutes(text: str) -> int:
    text, minutes = LINK_TARGET.sub("]", text), 0.0
    for script, speed in CHARACTERS_PER_MINUTE.items():
        text, characters = script.subn(" ", text)
        minutes += characters / speed
    words = sum(any(map(str.isalnum, word)) for word in text.split())
    return max(1, math.ceil(minutes + words / WORDS_PER_MINUTE))
