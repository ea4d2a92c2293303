"""Drives a clock as people do, for the tests, the gallery and the benchmarks."""

from tools.rig.files import saved_game, settings_files
from tools.rig.rig import CONTACT_MS, THINK_MS, Rig

__all__ = ["CONTACT_MS", "THINK_MS", "Rig", "saved_game", "settings_files"]
