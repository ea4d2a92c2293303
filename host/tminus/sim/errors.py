"""MicroPython's error numbers, which are Linux's whatever the host is."""

ERRNO = {
    "EPERM": 1,
    "ENOENT": 2,
    "EIO": 5,
    "EBADF": 9,
    "EAGAIN": 11,
    "ENOMEM": 12,
    "EACCES": 13,
    "EEXIST": 17,
    "ENODEV": 19,
    "EISDIR": 21,
    "EINVAL": 22,
    "ETIMEDOUT": 110,
}
# littlefs raises these too, but the Pico's `errno` module has no names for them.
_UNNAMED = {"ENOTDIR": 20, "ENOSPC": 28, "ENOTEMPTY": 39}


def os_error(name: str) -> OSError:
    return OSError(ERRNO.get(name) or _UNNAMED[name], name)
