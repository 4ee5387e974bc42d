import gc
import os
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from readpaths.faults.patience import ration_waiting
from readpaths.faults.sqlite_file import guard_file

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

ration_waiting()
guard_file()
_django = get_wsgi_application()

# Here, because they need the models, which the line above has loaded.
from config.content_type import CheckedRequest  # noqa: E402
from readpaths.web.page_cache import PageCache  # noqa: E402

_django.request_class = CheckedRequest
application: WSGIApplication = _django
if settings.PAGE_CACHE:
    application = PageCache(application, settings.PAGE_CACHE_MB * 1024 * 1024)

# A page makes thousands of short-lived objects, and the default of 700 collects many times in each.
gc.set_threshold(20_000)
