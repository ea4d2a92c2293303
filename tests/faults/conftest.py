import pytest

from tests.faults.watch import first_moment


@pytest.fixture
def table():
    return first_moment()
