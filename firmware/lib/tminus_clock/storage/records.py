"""Writes the records of a log. It knows no game's verbs: a log spells each one out once."""

from binascii import crc32

from tminus_rules import BadInput

MAGIC = b"TMLOG\0"
FORMAT = 1

MAX_RECORDS = 100_000
MAX_LOG_BYTES = 2 * 1024 * 1024
MAX_RECORD_BYTES = 4096
MAX_SETUP_BYTES = 16_384
MAX_WORD = 16  # characters

# The first byte of a value. Anything below FIRST_WORD is that number itself.
FIRST_WORD = 0x80
MAX_WORDS = 0x70
NOTHING = 0xF0
POSITIVE = 0xF1
NEGATIVE = 0xF2
TEXT = 0xF3
NEW_WORD = 0xF4


class Position:
    """The end of a log so far: all that is needed to read or write the next record."""

    def __init__(self, size: int, crc: int, count: int, words: list[str]) -> None:
        self.size = size
        self.crc = crc  # of every byte before `size`
        self.count = count
        self.words = words

    def append(self, wait_ms: int, action: tuple | None) -> bytearray:
        """The next record: the time that ran, then an action or None. The position moves on."""
        known = len(self.words)
        record = self.preview(wait_ms, action)
        if len(record) > MAX_RECORD_BYTES:
            del self.words[known:]
            raise BadInput("an action takes at most %d bytes in a log" % MAX_RECORD_BYTES)
        self.size += len(record)
        self.crc = crc32(record, self.crc)
        self.count += 1
        return record

    def preview(self, wait_ms: int, action: tuple | None = None) -> bytearray:
        """The next record's bytes. Without an action this changes nothing."""
        body = bytearray((self.count & 0xFF,))
        _put_number(body, wait_ms)
        for value in action or ():
            self._put_value(body, value)
        record = bytearray()
        _put_number(record, len(body))
        record += body
        check = crc32(record, self.crc) & 0xFFFF
        record.append(check & 0xFF)
        record.append(check >> 8)
        return record

    def _put_value(self, body: bytearray, value: int | str | None) -> None:
        if value is None:
            body.append(NOTHING)
        elif not isinstance(value, str):
            if 0 <= value < FIRST_WORD:
                body.append(value)
            else:
                body.append(POSITIVE if value > 0 else NEGATIVE)
                _put_number(body, abs(value))
        elif value in self.words:
            body.append(FIRST_WORD + self.words.index(value))
        else:
            # The table is for verbs and their keywords: people's names would fill it.
            is_word = len(value) <= MAX_WORD and value.islower() and " " not in value
            if is_word and len(self.words) < MAX_WORDS:
                self.words.append(value)
                body.append(NEW_WORD)
            else:
                body.append(TEXT)
            text = value.encode()
            _put_number(body, len(text))
            body += text


def _put_number(data: bytearray, number: int) -> None:
    """Seven bits a byte, lowest first, with the top bit set on all but the last."""
    while number > 0x7F:
        data.append(number & 0x7F | 0x80)
        number >>= 7
    data.append(number)
