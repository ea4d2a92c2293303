"""Rewrites the firmware's font modules from their sources."""

from tools.fonts.generate import modules

for path, text in modules().items():
    path.write_text(text, encoding="utf-8", newline="\n")
