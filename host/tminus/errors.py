"""The one kind of failure that a command reports, in place of a traceback."""


class Failure(Exception):
    """Something that the user can put right. The message names the cause, and the cure if known."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status
