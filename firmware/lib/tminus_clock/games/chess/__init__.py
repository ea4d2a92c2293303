"""The chess clock on the pads. Only play, screens and alerts stay loaded during a game."""
