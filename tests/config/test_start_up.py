import pytest

ONLY_FOR_IMPORTS = {"bs4", "feedparser", "markdownify", "openpyxl"}


@pytest.mark.any_database
def test_a_web_worker_starts_without_the_libraries_that_only_imports_need(installation):
    loaded = installation.python("import sys, config.asgi, config.urls; print(*sys.modules)")
    assert not ONLY_FOR_IMPORTS & set(loaded.split())
