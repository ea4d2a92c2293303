"""A simulated Pico, which runs the unchanged firmware in virtual time."""
