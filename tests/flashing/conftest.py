"""Every test here runs on a computer of its own, with nothing plugged in and no Internet."""

import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from tminus.flashing import bootsel, usb
from tminus.link import ports


@pytest.fixture(autouse=True)
def computer(tmp_path, monkeypatch):
    monkeypatch.setattr(ports, "candidates", list)
    monkeypatch.setattr(usb, "USB_DEVICES", tmp_path / "usb")
    monkeypatch.setattr(bootsel, "LINUX_MOUNTS", tmp_path / "mounts")
    monkeypatch.setattr(bootsel, "LINUX_LABELS", tmp_path / "labels")
    monkeypatch.setattr(bootsel, "MACOS_VOLUMES", tmp_path / "volumes")
    monkeypatch.setenv("TMINUS_IMAGE_SITE", (tmp_path / "no-site").as_uri())
    for name in ("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name.lower()))


@pytest.fixture
def site(computer, tmp_path, monkeypatch):
    """A folder that a local web server offers in place of micropython.org."""
    folder = tmp_path / "site"
    folder.mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("TMINUS_IMAGE_SITE", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder
        server.shutdown()
