from modeltranslation.translator import translator

from articles.models import Article, Author, Category, Tag

for model in (Article, Author, Category, Tag):
    translator.register(model, fields=model.translated_fields)
