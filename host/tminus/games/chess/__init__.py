"""The chess clock on the host: its outcome, its report, and PGN."""
