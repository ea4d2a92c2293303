"""The clock's end of the link to a host: one request, then one reply. See docs/link.md."""

MAX_REQUEST = 2048  # bytes in a line
