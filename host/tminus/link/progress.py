"""A progress bar for bytes on their way to or from a clock."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tminus.terminal import err


@contextmanager
def transfer_bar(label: str, total_bytes: int) -> Iterator[Callable[[int], None]]:
    """Gives a function that moves the bar on. Only a terminal sees it, and it leaves no trace."""
    from rich.progress import BarColumn, DownloadColumn, Progress

    with Progress(
        label,
        BarColumn(),
        DownloadColumn(),
        console=err,
        transient=True,
        redirect_stdout=False,
        disable=not err.is_terminal,
    ) as progress:
        task = progress.add_task(label, total=total_bytes)
        yield lambda count: progress.advance(task, count)
