"""The settings of the API's libraries."""

REST_FRAMEWORK = {
    # No session authentication: an answer must never depend on a cookie.
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "readpaths.api.negotiation.AlwaysJSON",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "readpaths.api.pagination.Pages",
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "readpaths.api.schema.Schema",
    "DEFAULT_THROTTLE_CLASSES": ["readpaths.api.limits.PerMinute"],
    "EXCEPTION_HANDLER": "readpaths.api.problems.handle_exception",
}

INTRODUCTION = """\
Reading paths and articles. What is published can be read with no key, in one language at a time.
The routes under `drafts/` edit all languages at once.

## Authenticating

Make a token in the admin, or with `readpaths create_token USERNAME --scope publish`, and send it
as `Authorization: Bearer TOKEN`. Its scope is `read`, `write` or `publish`. Each includes those
before it, and none exceeds the permissions of the token's user.

## Editing

1. Create a path with `POST drafts/paths/`. The document can bring its guide, stages, steps and new
   articles. `{"slug": "…"}` alone refers to an article, guide, author, category or tag that exists.
2. Translate it with `PATCH drafts/paths/{slug}/`. Translated text is a map, as in
   `{"title": {"en": "Bread", "id": "Roti"}}`, whose keys are the codes from `languages/`. A field
   or language that you leave out is left alone, and `null` clears it. A translator's token uses
   `drafts/translations/` instead.
3. Reorder it with `POST drafts/paths/{slug}/steps/{id}/move/`. Positions count from 0.

A write is applied whole or not at all, and answers with what is now stored, and its `ETag`. To
replace an item, GET it, change it, and PUT it with that `ETag` in `If-Match`. A 412 means that
someone else changed it first. `If-Match` is needed by PUT, and by a PATCH that has `stages`. Other
writes to an item honour it if it is sent.

Any write can send `Prefer: return=minimal`. A success then has no body, and a 200 becomes a 204. It
keeps `Location`, and an `ETag` for the next `If-Match`. An error keeps its body.

## Publishing

Edits to a path or an article change only its draft. `POST …/publish/` makes that live: with
`languages` only in those, and with `at` at that time. `GET …/status/` shows what is live, what is
scheduled, and which of a path's articles would be published with it. `POST …/unpublish/` takes it
down. Guides, categories, tags, authors and the site have no draft: readers see edits at once.

## Errors

Every error is `application/problem+json` (RFC 9457). For invalid input, `errors` has a JSON pointer
to each fault. A JSON body can be at most 10 MB.
"""

# In the order of /api/docs/.
PUBLIC_TAGS = [
    "routes",
    "site",
    "guides",
    "paths",
    "articles",
    "categories",
    "tags",
    "authors",
    "languages",
    "search",
    "changes",
]
EDITED = [
    "paths",
    "articles",
    "translations",
    "guides",
    "categories",
    "tags",
    "authors",
    "images",
    "links",
    "site",
]

SPECTACULAR_SETTINGS = {
    "TITLE": "Readpaths API",
    "DESCRIPTION": INTRODUCTION,
    "TAGS": [{"name": name} for name in (*PUBLIC_TAGS, *(f"draft {kind}" for kind in EDITED))],
    "VERSION": "1",
    "DEFAULT_GENERATOR_CLASS": "readpaths.api.description.InEnglish",
    # The choices' labels only repeat their values.
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    # Clients are generated with this name, so no other field called "kind" may displace it.
    "ENUM_NAME_OVERRIDES": {"KindEnum": "readpaths.models.KINDS"},
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    # Every field that can be patched is optional anyway, so one model serves PUT and PATCH.
    "COMPONENT_SPLIT_PATCH": False,
}

# Any origin may write too: that takes a token, which a browser never sends unasked.
CORS_URLS_REGEX = r"^/(api/|openapi\.json$)"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_HEADERS = ["Authorization", "Content-Type", "If-Match", "If-None-Match", "Prefer"]
CORS_EXPOSE_HEADERS = ["ETag", "Location", "Preference-Applied", "Retry-After"]
