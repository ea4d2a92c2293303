"""A simulated Pico, which runs the unchanged firmware in virtual time."""

from .flash import Flash
from .pico import SimPico

__all__ = ["Flash", "SimPico"]
