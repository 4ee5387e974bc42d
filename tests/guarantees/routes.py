"""Every admin route, by the first role on the ladder that may use it."""

LADDER = ["visitor", "staff", "Writer", "Editor", "Administrator"]


def _each(kinds, views):
    return [f"{kind}_{view}" for kind in kinds.split() for view in views.split()]


_DRAFTED = "readpaths_path articles_article"
_SHARED = "readpaths_guide articles_author articles_category articles_tag"

OPEN_TO = {
    "visitor": ["login", "logout", *_each("password", "reset reset_sent reset_choose reset_done")],
    "staff": [
        "index",
        "render_markdown",
        "pasted_markdown",
        "set_language",
        "jsi18n",
        "tokens",
        "emails",
        "revoke_token",
        "two_factor",
        *_each("password", "change change_done"),
    ],
    "Writer": [
        *_each(_DRAFTED, "changelist add change"),
        *_each(_SHARED, "changelist add"),
        *_each("path", "outline duplicate preview_step review readers"),
        *_each("outline", "rows state undo links articles replace_article"),
        "review_queue",
        *_each("outline_add outline_write outline_move outline_remove", "stage step"),
        *_each("outline_move outline_gather outline_remove outline_copy", "steps"),
        *_each("outline_split outline_merge", "stage"),
        *_each("outline", "mark_optional targets library"),
        *_each("path article", "ready history revision restore discard"),
        *_each("path article", "presence comments comment"),
        *_each("thread", "answer reopen delete_comment passage"),
        *_each("path article", "preview preview_page share revoke_share"),
        *_each("guide guide_path", "order order_rows"),
        *["path_translate", "article_translate", "save_translation", "accept_translations"],
        *["glossary", "translate_drafts", "translate_suggest", "follow_source"],
        *["autocomplete", "translations", "translation_files", "list_images", "upload_image"],
        *["files", "file"],
        *["links", *_each("links", "check adopt dismiss undismiss")],
        *["import_start", "import_review", "path_export", "articles_export"],
    ],
    "Editor": [
        *_each(f"{_DRAFTED} {_SHARED}", "delete"),
        *_each(_SHARED, "change"),
        *_each("path article", "publish_dialog publish unpublish withdraw schedule_cancel"),
        "path_publish_concerns",
        "article_unpublish_dead",
        *_each("path article", "deleted bring_back"),
        *_each("guide guide_path", "move"),
        *_each("path outline", "reviewed"),
        "site_translate",
        "file_delete",
        *["redirects", "redirect", "redirect_remove", *_each("redirects", "add import")],
    ],
    "Administrator": [
        *_each("auth_user auth_group", "changelist add change delete"),
        *["auth_user_password_change", "clear_two_factor", "readpaths_site_changelist"],
        *["webhooks", "webhook", *_each("webhook", "switch rotate delete send_again")],
    ],
}

# Forms that an earlier role may read, but not send.
READ_ONLY_TO = {
    "Writer": _each(_SHARED, "change"),
    "Editor": ["readpaths_site_changelist"],
}

# A Translator is not on the ladder. Beyond what all staff may, they use these, and read those.
TRANSLATOR_USES = [
    "translations",
    "save_translation",
    "accept_translations",
    "translation_files",
    *["glossary", "translate_drafts", "translate_suggest", "follow_source"],
    *_each("path article site", "translate"),
    *_each("path article", "presence comments comment"),
    *_each("thread", "answer reopen delete_comment passage"),
    *_each(_DRAFTED, "changelist"),
]
TRANSLATOR_READS = [
    *_each(_DRAFTED, "change"),
    *_each("path", "outline preview_step review readers"),
    "review_queue",
    *_each("outline", "rows state"),
    *_each("path articles", "export"),
    *_each("path article", "history revision discard preview preview_page"),
]


def ranks(table):
    return {name: LADDER.index(role) for role, names in table.items() for name in names}
