"""The clock's end of the link to a host: one request, then one reply. See docs/link.md."""

MAX_REQUEST = 2048  # bytes in a line
MAX_SETTINGS = 8192  # bytes of JSON
CHUNK = 1024  # bytes of a log or of the settings in one message
CRC_CHUNK = 4096  # bytes of a log checked for one request
