from django.db import models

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
