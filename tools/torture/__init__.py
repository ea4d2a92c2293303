"""Fault campaigns, for `make torture`. docs/reliability.md says what each one shows."""
