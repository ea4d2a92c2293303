"""T-Minus on the pads. `play` hands each phase to a scene: draft, framing, moment or committee."""
