from modeltranslation.translator import translator

from articles.models import Article, Author, Category

for model in (Article, Author, Category):
    translator.register(model, fields=model.translated_fields)
