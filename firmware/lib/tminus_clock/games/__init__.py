"""Each game's pads and screens, in a subpackage named as in `tminus_rules`."""
