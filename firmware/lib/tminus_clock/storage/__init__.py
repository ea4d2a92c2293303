"""Games and settings in flash, safe against a power cut at any instant.

`store`, `journal`, `records` and `files` stay in memory during play. The rest is borrowed when
needed. docs/formats.md describes the files.
"""

from .store import Store

__all__ = ["Store"]
