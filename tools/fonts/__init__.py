"""The fonts' sources, and what turns them into the firmware's data: `python -m tools.fonts`.

Every font here is this project's own, under its MIT licence.
"""
