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

SPECTACULAR_SETTINGS = {
    "TITLE": "Readpaths API",
    "DESCRIPTION": (
        "The site's published reading paths and articles, in one language at a time. "
        "Reading needs no key. Errors are `application/problem+json` (RFC 9457)."
    ),
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
}

CORS_URLS_REGEX = r"^/(api/|openapi\.json$)"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET", "HEAD", "OPTIONS"]
