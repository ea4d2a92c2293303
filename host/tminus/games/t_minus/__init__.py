"""T-Minus on the host."""
