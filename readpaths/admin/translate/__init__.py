"""The screens that set source and translation side by side, and the request that saves them."""

from django.urls import path

from readpaths.admin.translate import machine, saving, screen

urlpatterns = [
    path("readpaths/path/<int:item_id>/translate/", screen.of_path, name="path_translate"),
    path("articles/article/<int:item_id>/translate/", screen.of_article, name="article_translate"),
    path("translations/site/", screen.of_site, name="site_translate"),
    path("translations/drafts/", machine.dialog, name="translate_drafts"),
    path("translations/suggest/", machine.suggestion, name="translate_suggest"),
    path("translations/save/", saving.save, name="save_translation"),
    path("translations/accept/", saving.accept, name="accept_translations"),
    path("translations/follow/", saving.follow, name="follow_source"),
]
