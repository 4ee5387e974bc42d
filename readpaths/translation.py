from modeltranslation.translator import translator

from readpaths.models import Guide, Path, Site, Stage, Step

for model in (Guide, Path, Site, Stage, Step):
    translator.register(model, fields=model.translated_fields)
