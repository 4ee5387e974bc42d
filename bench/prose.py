"""Made-up text whose words are as unevenly common as those of a real language."""

import itertools
import random

VOCABULARY = 30_000
SYLLABLES = [onset + vowel for onset in "bdfgklmnprstvz" for vowel in "aeiou"]
# Zipf's law: the word of rank n is n times as rare as the commonest.
WEIGHTS = list(itertools.accumulate(1 / rank for rank in range(1, VOCABULARY + 1)))


def vocabulary(language: str) -> list[str]:
    """The commonest word first. It is the same on every run."""
    chance = random.Random(language)
    words: dict[str, None] = {}
    while len(words) < VOCABULARY:
        words["".join(chance.choices(SYLLABLES, k=chance.randint(3, 4)))] = None
    return list(words)


class Writer:
    def __init__(self, language: str, seed: str = "") -> None:
        self.chance, self.vocabulary = random.Random(language + seed), vocabulary(language)

    def words(self, fewest: int, most: int) -> str:
        count = self.chance.randint(fewest, most)
        return " ".join(self.chance.choices(self.vocabulary, cum_weights=WEIGHTS, k=count))

    def title(self) -> str:
        return self.words(3, 8).capitalize()

    def sentence(self) -> str:
        return f"{self.words(8, 22).capitalize()}."

    def paragraph(self) -> str:
        return " ".join(self.sentence() for _ in range(self.chance.randint(2, 6)))

    def body(self, link: str) -> str:
        """Markdown. Most are a few hundred words long, and a few some thousands."""
        sections = (self._section() for _ in range(1 + int(self.chance.lognormvariate(0.3, 0.8))))
        return "\n\n".join([self.paragraph(), *sections, f"[{self.title()}]({link})"])

    def _section(self) -> str:
        blocks = [f"## {self.title()}", self.paragraph()]
        if self.chance.random() < 0.3:
            blocks.append("\n".join(f"- **{self.words(1, 2)}** {self.words(3, 9)}" for _ in "abc"))
        if self.chance.random() < 0.1:
            blocks.append(f"```sh\n{self.words(2, 6)}\n```")
        return "\n\n".join(blocks)
