"""What a test may need beyond Python. Where it is absent the test skips, but never in CI."""

import os
import shutil
from pathlib import Path

import pytest

SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "samples"


def missing(reason):
    if os.environ.get("TEST_NOTHING_MAY_SKIP"):
        pytest.fail(reason)
    pytest.skip(reason)


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or missing(f"{names[0]} is not on PATH")


def sample(name):
    """Other people's files are kept outside the repository, so even CI may lack them."""
    if not (SAMPLES / name).exists():
        pytest.skip(f"../shared/samples/{name} is absent")
    return SAMPLES / name
