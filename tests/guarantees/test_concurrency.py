import json
from pathlib import Path

import pytest

from tests.guarantees.crowd import PROCESSES, ROUNDS

ROOT = Path(__file__).parents[2]


@pytest.mark.prepared
def test_eight_processes_editing_at_once_leave_no_twin_gap_or_lost_step(installation):
    script = "from tests.guarantees.crowd import main; main()"
    result = json.loads(installation.python(script, PYTHONPATH=str(ROOT)))
    assert {status for answers in result["answers"] for status in answers} == {200}
    assert [order for order, _steps in result["stages"]] == [0, 1, 2]
    assert all(steps == list(range(len(steps))) for _order, steps in result["stages"])
    assert sum(len(steps) for _order, steps in result["stages"]) == 3 + PROCESSES * ROUNDS
