"""The shrunk source is run beside the real one, and must do exactly the same."""

import copy

import pytest

from tests.link.wire import SimWire, long_log, pause, start_moment
from tminus import logs
from tminus.build import source_texts
from tminus.config import transfer
from tminus.sim import SimPico, modules
from tminus_board.pins import PADS
from tminus_clock.settings import read_settings
from tools.screens.gallery import stops, tours

INPUTS = ("power_on", "power_off", "set_button", "plug", "unplug", "serial_in", "short_bus")
INPUTS += ("fit_multiplexer", "wire_direct", "bridge", "inject", "run")


@pytest.fixture(scope="module")
def shrunk():
    return {path: modules.compile_source(text, path) for path, text in source_texts(True).items()}


@pytest.fixture
def twins(monkeypatch, shrunk):
    """Gives each simulated Pico a twin with the shrunk firmware, and compares them throughout."""
    twin_of, busy, compared = {}, [], []

    def mirror(name):
        method = getattr(SimPico, name)

        def both(pico, *arguments, **keywords):
            if busy or (name != "__init__" and pico not in twin_of):
                return method(pico, *arguments, **keywords)
            busy.append(name)
            if name == "__init__":
                twin_of[pico] = SimPico(*copy.deepcopy(arguments), **copy.deepcopy(keywords))
            method(pico, *arguments, **keywords)
            if name != "__init__":
                twin = twin_of[pico]
                twin.on_usb, twin.supply_mv = pico.on_usb, pico.supply_mv
                with monkeypatch.context() as patch:
                    patch.setattr(modules, "compiled", shrunk.get)
                    patch.setattr(modules, "_RULES", None)  # so the rules are not the host's own
                    method(twin, *arguments, **keywords)
                compare(pico, twin)
            busy.clear()
            return None

        monkeypatch.setattr(SimPico, name, both)

    def compare(pico, twin):
        assert (twin.error, twin.tones) == (None, pico.tones)
        assert twin.flash.files == pico.flash.files
        assert [twin.frame(pad) for pad in range(PADS)] == [pico.frame(pad) for pad in range(PADS)]
        assert twin.port.outgoing.endswith(pico.port.outgoing)
        compared.append(twin.clock is None)  # its class has lost that name

    for name in ("__init__", *INPUTS):
        mirror(name)
    yield
    assert len(compared) > 20
    assert all(compared)


@pytest.mark.parametrize("tour", tours())
def test_every_screen_sound_and_file_of_a_tour(twins, tour):
    assert list(stops(tour))


def test_the_requests_of_a_host(twins, tmp_path):
    with SimPico() as pico:
        pico.run(1500)
        clock = SimWire(pico).connect()
        game_id = start_moment(clock)
        clock.request("name", kind="moment", number=1, text="The bar")
        assert clock.request("status")["state"]["phase"] == "moment"
        pause(pico)
        transfer.push(clock, read_settings({"chess": {"control": "40/90+30, 30+30"}}))
        assert transfer.pull(clock)["chess"]["control"]
        log = long_log(400)
        logs.upload(clock, log)
        assert log in [path.read_bytes() for path in logs.download_all(clock, tmp_path)]
        clock.request("log_open", id=game_id)
        clock.request("selftest")
        assert clock.request("selftest_report")["report"]
        assert clock.request("crashes")["count"] == 0
