import json
import subprocess
import sys
from pathlib import Path

import pytest

FUZZ = Path(__file__).with_name("fuzz.py")


def test_on_cpython(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "tests.link.fuzz", tmp_path, "1", "1500"],
        cwd=FUZZ.parents[2],
        capture_output=True,
        text=True,
        timeout=200,
    )
    assert done.returncode == 0, done.stderr
    assert min(json.loads(done.stdout).values()) > 200


@pytest.mark.micropython
def test_on_micropython(tmp_path, micropython):
    assert min(json.loads(micropython(FUZZ, tmp_path, 2, 1500)).values()) > 200
