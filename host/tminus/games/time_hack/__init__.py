"""Time Hack on the host: its outcome, its report, and making the traveller."""
