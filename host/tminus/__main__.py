"""Lets `python -m tminus` stand for `tminus`."""

from tminus.cli import main

main()
