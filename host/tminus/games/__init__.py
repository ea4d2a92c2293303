"""Each game on the host, in a subpackage named as in `tminus_rules`."""
