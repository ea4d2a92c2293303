"""`python -m tools.emulator [--blank]`: an emulated Pico for mpremote and `tminus` to talk to."""

import argparse
import sys
import threading
from contextlib import suppress

from tminus.errors import Failure
from tools.emulator import EmulatedPico, serving


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blank", action="store_true", help="MicroPython only, with no firmware")
    try:
        pico = EmulatedPico({} if parser.parse_args().blank else None)
    except Failure as error:
        sys.exit(str(error))
    pico.power_on()
    with serving(pico) as port, suppress(KeyboardInterrupt):
        print(port, flush=True)
        threading.Event().wait()


main()
