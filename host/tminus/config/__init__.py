"""Settings on the host: reading and writing their TOML, and carrying them to and from a clock."""
