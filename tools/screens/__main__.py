"""`make screens`, or `python -m tools.screens TOUR...` for some of them."""

import sys
from pathlib import Path

from tools.screens.gallery import tours, write

FOLDER = Path("build/screens")

if unknown := set(sys.argv[1:]) - set(tours()):
    sys.exit(f"no tour named {', '.join(sorted(unknown))}; there are {', '.join(tours())}")
print(f"{write(FOLDER, sys.argv[1:] or tours())} screens: {FOLDER / 'index.html'}")
