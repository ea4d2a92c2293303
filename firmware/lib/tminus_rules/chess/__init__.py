"""The rules of the multi-player chess clock."""
