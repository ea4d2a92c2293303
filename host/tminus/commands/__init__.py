"""One module for each command, or group of commands. `tminus.cli` gathers them."""
