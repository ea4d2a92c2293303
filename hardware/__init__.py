"""The clock's circuits, boards, cases, wiring diagrams and cards, as source text.

Only the standard library is needed for `pico`, `components`, `circuit`, `wiring` and `card_text`,
so that the tests can read them. The rest needs the tools from install-tools.sh.
"""
