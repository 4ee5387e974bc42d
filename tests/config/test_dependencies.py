import tomllib
from pathlib import Path

import pytest

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]


@pytest.mark.parametrize(
    "name", ["django-tasks-db", "drf-spectacular", "granian", "jinja2", "openpyxl"]
)
def test_a_library_whose_internals_we_use_has_an_upper_bound(name):
    [requirement] = [each for each in PROJECT["dependencies"] if each.startswith(name)]
    assert "<" in requirement
