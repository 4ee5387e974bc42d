"""Django's settings, derived from the variables that docs/settings.md describes."""

import time
from datetime import timedelta
from pathlib import Path

import django_stubs_ext
from csp.constants import NONE, SELF
from django.conf.locale import LANG_INFO
from dotenv import load_dotenv

from config import data_folder, own_apps, services
from config import environment as env
from config.api_settings import *  # noqa: F403

# Lets annotations such as ModelAdmin[Article] run.
django_stubs_ext.monkeypatch()
load_dotenv(Path.cwd() / ".env")

CONFIG_DIR = Path(__file__).resolve().parent
ROOT_DIR = CONFIG_DIR.parent
DATA_DIR = data_folder.folder("READPATHS_DATA_DIR", "data")

DEBUG = env.switch("READPATHS_DEBUG", default=False)
SECRET_KEY = env.secret("READPATHS_SECRET_KEY") or data_folder.stored_secret(DATA_DIR / "secret")

DATABASES = {"default": services.database("DATABASE_URL", DATA_DIR / "readpaths.sqlite3")}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}

# Addresses

# True while `build_static` renders: pages then leave out what needs a server.
STATIC_BUILD = False
BASE_URL = env.origin("READPATHS_BASE_URL") or "http://127.0.0.1:8000"
ALLOWED_HOSTS = [env.host_of(BASE_URL), "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [BASE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = BASE_URL.startswith("https://")
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SESSION_COOKIE_SECURE else 0
ALLOW_PRIVATE_HOSTS = env.hosts("READPATHS_ALLOW_PRIVATE_HOSTS")
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

# Machine translation

TRANSLATOR, TRANSLATOR_URL, TRANSLATOR_KEY, TRANSLATOR_MODEL = services.translator()

# Caches

PAGE_CACHE = env.switch("READPATHS_PAGE_CACHE", default=True)
PAGE_CACHE_MB = env.number("READPATHS_PAGE_CACHE_MB", 64)
OUTPUT_CACHE_MB = env.number("READPATHS_OUTPUT_CACHE_MB", 1024)
OUTPUT_CACHE_DIR = DATA_DIR / "outputs"
# No output that was made before this is served.
STARTED_AT = time.time()
CDN_SECONDS = env.number("READPATHS_CDN_SECONDS", 0)

# Languages

_active = env.languages("READPATHS_LANGUAGES", "en,id")
RETIRED_LANGUAGES = env.languages("READPATHS_RETIRED_LANGUAGES")
if _both := sorted(set(_active) & set(RETIRED_LANGUAGES)):
    env.refuse("READPATHS_RETIRED_LANGUAGES", f"“{_both[0]}” is in READPATHS_LANGUAGES too.")

LANGUAGE_CODE = _active[0]
LANGUAGES = [(code, str(LANG_INFO[code].get("name", code))) for code in _active]
MODELTRANSLATION_LANGUAGES = [*_active, *RETIRED_LANGUAGES]
MODELTRANSLATION_DEFAULT_LANGUAGE = LANGUAGE_CODE
# The operator's catalogues are compiled at start-up, and come before ours.
OWN_LOCALE_DIR, COMPILED_LOCALE_DIR = DATA_DIR / "locale", DATA_DIR / "compiled-locale"
READERS_LOCALE_DIR = ROOT_DIR / "readpaths/web/locale"
EDITORS_LOCALE_DIR = ROOT_DIR / "readpaths/admin/locale"
LOCALE_PATHS = [COMPILED_LOCALE_DIR, READERS_LOCALE_DIR, EDITORS_LOCALE_DIR]
# Only editors have a language cookie; it is a preference, so it outlasts their session.
LANGUAGE_COOKIE_PATH = "/admin/"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
TIME_ZONE = env.time_zone("READPATHS_TIME_ZONE")

# Applications

INSTALLED_APPS = [
    "modeltranslation",
    "readpaths",
    "articles",
    "config.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "config.apps.StaticFilesConfig",
    "axes",
    "corsheaders",
    "django_filters",
    "django_otp",
    "django_otp.plugins.otp_static",
    "django_otp.plugins.otp_totp",
    "django_tasks",
    "django_tasks_db",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "ordered_model",
    "rest_framework",
]
# After ours, so that none of their commands, templates or static files replaces one of ours.
OWN_APPS = own_apps.find_apps("READPATHS_APPS", DATA_DIR / "apps", taken=INSTALLED_APPS)
INSTALLED_APPS += OWN_APPS

MIDDLEWARE = [
    "readpaths.web.health.middleware",
    "readpaths.web.counting.middleware",
    "django.middleware.security.SecurityMiddleware",
    "config.storage.StaticFilesMiddleware",
    "readpaths.web.caching.middleware",
    "corsheaders.middleware.CorsMiddleware",
    "readpaths.api.problems.middleware",
    "config.conditional.ConditionalReadMiddleware",
    "config.policy.PolicyMiddleware",
    "readpaths.admin.language.editor_language",
    "config.bodies.require_whole_body",
    "readpaths.admin.once.middleware",
    "django.middleware.common.CommonMiddleware",
    "readpaths.web.redirects.middleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "readpaths.web.pages.shortcut",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "axes.middleware.AxesMiddleware",
]

# The operator's files, which take the place of ours that have the same names.
OWN_TEMPLATES_DIR, OWN_STATIC_DIR = DATA_DIR / "templates", DATA_DIR / "static"

# A checkout has the templates at its top; the wheel carries them inside this package.
_packaged_templates = CONFIG_DIR / "templates"
TEMPLATES_DIR = _packaged_templates if _packaged_templates.is_dir() else ROOT_DIR / "templates"
# For the admin. readpaths/web/rendering.py has the readers' templates.
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [OWN_TEMPLATES_DIR, TEMPLATES_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# Files

STATIC_URL = "/static/"
STATICFILES_DIRS = [OWN_STATIC_DIR] if OWN_STATIC_DIR.is_dir() else []
STATIC_ROOT = DATA_DIR / "collected"
STATIC_ROOT.mkdir(exist_ok=True)
MEDIA_URL = "/media/"
MEDIA_ROOT = DATA_DIR / "media"
STORAGES = {
    "default": services.image_storage(),
    "staticfiles": {"BACKEND": "config.storage.StaticFilesStorage"},
}
WHITENOISE_USE_FINDERS = True

# Mail

_smtp = services.smtp("READPATHS_SMTP_URL")
EMAIL_HOST, EMAIL_PORT = _smtp["host"], _smtp["port"]
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _smtp["user"], _smtp["password"]
EMAIL_USE_SSL, EMAIL_USE_TLS = _smtp["ssl"], _smtp["starttls"]
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = env.text("READPATHS_EMAIL_FROM", f"readpaths@{env.host_of(BASE_URL)}")

# Safety

DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 1024 * 1024
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "readpaths.admin.oversized.UnnamedUploadHandler",
]
RATE_LIMIT = env.number("READPATHS_RATE_LIMIT", 3000)
PUBLIC_RATE_LIMIT = env.number("READPATHS_PUBLIC_RATE_LIMIT", 0)
PROXIES = env.number("READPATHS_PROXIES", 0)
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXIES else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        # An editor may choose to embed an image from another site in an article.
        "img-src": [SELF, "data:", "https:"],
        # Players, which a page loads only once the reader has clicked on one.
        "frame-src": [SELF, "https://www.youtube-nocookie.com", "https://player.vimeo.com"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [SELF],
    }
}
EXTRA_ORIGINS = env.origins("READPATHS_EXTRA_ORIGINS")
X_FRAME_OPTIONS = "SAMEORIGIN"
SILENCED_SYSTEM_CHECKS = [
    # HSTS for subdomains, and preloading, would bind the operator's other sites too.
    "security.W005",
    "security.W021",
    # Redirecting to https is for the proxy that ends TLS. From here it would loop behind one that
    # does not pass the scheme on, and would turn away health checks.
    "security.W008",
    # The admin shows previews in a frame. Other origins still cannot.
    "security.W019",
]

# Logging in

LOGIN_URL = "admin:login"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
# By name alone a stranger could lock an editor out, and by address alone one typist an office.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_CLIENT_IP_CALLABLE = "readpaths.clients.client_address"
AXES_USERNAME_CALLABLE = "readpaths.admin.lock_out.name_tried"
AXES_LOCKOUT_CALLABLE = "readpaths.admin.lock_out.page"
# Kept out of logs: a name may be a misplaced password, and "proof" turns two-factor off.
AXES_SENSITIVE_PARAMETERS = ["username", "proof"]
OTP_TOTP_ISSUER = env.host_of(BASE_URL)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "config.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Django's own handlers print nothing with debug off, and a 404 is not worth a line.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
