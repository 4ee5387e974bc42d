# django-ordered-model ships no types. These cover the part of it that Readpaths uses.
from typing import ClassVar, Self, TypeVar

from django.db import models

_M = TypeVar("_M", bound=models.Model)

class OrderedModelManager(models.Manager[_M]): ...

class OrderedModel(models.Model):
    order = models.PositiveIntegerField()
    order_with_respect_to: ClassVar[str | None]

    class Meta:
        abstract = True

    def get_ordering_queryset(self) -> models.QuerySet[Self]: ...
    def to(self, order: int) -> None: ...
