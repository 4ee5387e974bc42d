"""The real settings, on a throwaway data folder and unaffected by the developer's own variables."""

import atexit
import os
import shutil
import tempfile

_data_dir = tempfile.mkdtemp(prefix="readpaths-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)

_SERVICES = ("READPATHS_S3_", "READPATHS_TRANSLATOR")
for _name in [name for name in os.environ if name.startswith(_SERVICES)]:
    del os.environ[_name]
os.environ.update(
    AWS_EC2_METADATA_DISABLED="true",
    PYTHON_DOTENV_DISABLED="1",
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
    READPATHS_DATA_DIR=_data_dir,
    READPATHS_LANGUAGES="en,id",
    READPATHS_RETIRED_LANGUAGES="",
    READPATHS_APPS="",
    READPATHS_BASE_URL="http://testserver",
    # Playwright runs an event loop in the main thread, which Django mistakes for async code.
    DJANGO_ALLOW_ASYNC_UNSAFE="1",
)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory: the live server's threads must lock it as production's workers do.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
