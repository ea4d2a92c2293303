# Needs the tools from install-tools.sh, except for `lint`.
ROOT := $(abspath ..)
PYTHON := $(ROOT)/.tools/hardware/bin/python

.PHONY: all check pictures lint

# all: Gerbers, drill files, schematics, STLs, wiring diagrams and cards, in build/hardware/
# check: ERC, DRC, a planted short for each, and the fit of the cases
# pictures: the manual's docs/images/hardware-*.png
all check pictures: | $(PYTHON)
	cd $(ROOT) && PYTHONPATH=firmware/lib $(PYTHON) -m hardware.build $@

pictures: all

lint:
	cd $(ROOT) && .venv/bin/mypy --ignore-missing-imports hardware

$(PYTHON):
	@echo "The hardware tools are missing. As root, run hardware/install-tools.sh." >&2; exit 1
