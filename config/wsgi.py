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
application: WSGIApplication = get_wsgi_application()

if settings.PAGE_CACHE:
    # Here, because it needs the models, which the line above has loaded.
    from readpaths.web.page_cache import PageCache

    application = PageCache(application, settings.PAGE_CACHE_MB * 1024 * 1024)

# A page makes thousands of short-lived objects, and the default of 700 collects many times in each.
gc.set_threshold(20_000)
