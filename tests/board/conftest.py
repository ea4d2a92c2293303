import pytest

from tests.support.bare_board import BareBoard


@pytest.fixture
def bare():
    """Makes boards that are not yet powered, and powers them off afterwards."""
    made = []

    def make(**options):
        made.append(BareBoard(**options))
        return made[-1]

    yield make
    for pico in made:
        pico.power_off()
