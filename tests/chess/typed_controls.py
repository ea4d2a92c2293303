"""Reads each line of a JSON file as a control. Runs on MicroPython: micropython THIS FILE."""

import json
import sys

from tminus_rules import BadInput
from tminus_rules.chess.control import Control
from tminus_rules.chess.reader import read_control
from tminus_rules.chess.wording import in_words


def outcome(text):
    try:
        spelling = read_control(text)
    except BadInput as error:
        return ["refused", str(error)]
    return [spelling, in_words(Control(spelling))]


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as file:
        for line in file:
            print(json.dumps(outcome(json.loads(line))))
