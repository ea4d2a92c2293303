"""The host tool of the T-Minus Clock."""
