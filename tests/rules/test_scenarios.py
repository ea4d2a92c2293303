import json
from pathlib import Path

import pytest

from tests.support import scenario

FILES = sorted((Path(__file__).parents[1] / "scenarios").glob("*/*.txt"))
each_scenario = pytest.mark.parametrize("path", FILES, ids=lambda p: f"{p.parent.name}/{p.stem}")


def run(path):
    return scenario.check(path.read_text(encoding="utf-8").split("\n"))


@each_scenario
def test_on_cpython(path):
    assert "#>" in path.read_text(encoding="utf-8")
    run(path)


@pytest.mark.micropython
@each_scenario
def test_on_micropython(path, micropython):
    assert json.loads(micropython(scenario.__file__, path)) == run(path).trace()


@pytest.mark.parametrize("claim", ["life=6:00:00,5:00:00", "refused"])
def test_a_false_claim_fails(claim):
    with pytest.raises(AssertionError, match="line 1"):
        scenario.check([f"game t-minus players=2 #> {claim}"])
