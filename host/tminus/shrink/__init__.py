"""Rewrites the firmware's source, on its way to mpy-cross, to take less of the Pico's heap.

MicroPython loads code into RAM, where every name costs its letters, a slot in a table that is never
freed, and more slots in each module that uses it. So constants are replaced by their values, and
most names by short ones. Every line keeps its number, so a traceback still points into the source.
"""

from tminus.shrink.constants import inline_constants
from tminus.shrink.names import shorten_names
from tminus.shrink.strings import with_lasting_strings, with_passing_strings

__all__ = ["inline_constants", "shorten_names", "with_lasting_strings", "with_passing_strings"]
