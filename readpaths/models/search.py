from django.db import models

from articles.models import Article
from articles.models.record import Record


class SearchEntry(Record):
    """A live path or article in one language. Its terms are in a table that Django cannot model."""

    # Plain ids, so that an entry never goes without its terms.
    path = models.BigIntegerField(null=True, db_index=True)
    article = models.BigIntegerField(null=True, db_index=True)
    language = models.CharField(max_length=15, db_index=True)
    # [language, plain text] pairs, for snippets.
    passages = models.JSONField()

    def __str__(self) -> str:
        return f"{self.path or self.article} in {self.language}"


class DraftWords(Record):
    """What an article's draft is about in one language: the words that it uses most."""

    article = models.ForeignKey(Article, models.CASCADE, "draft_words")
    language = models.CharField(max_length=15)
    # By stem: how often it is used, and how the text writes it.
    words = models.JSONField()
    # Of all that was indexed, so that a write that changes no text indexes nothing.
    digest = models.CharField(max_length=64)
    # Scatters the articles, so that the first rows in this order are a fair sample of them.
    lot = models.IntegerField()

    class Meta(Record.Meta):
        indexes = [models.Index(fields=["language", "lot"], name="draft_words_sample")]
