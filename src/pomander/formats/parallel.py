"""Wait for several servers at once."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import TypeVar

from pomander.errors import InputError

Given = TypeVar("Given")
Result = TypeVar("Result")

_AHEAD = 16


def in_parallel(
    function: Callable[[Given], Result], items: Iterable[Given]
) -> Iterator[Result | InputError]:
    """Each item's result or InputError, in order, working a few items ahead."""

    def work(item: Given, future: Future[Result | InputError]) -> None:
        try:
            future.set_result(function(item))
        except InputError as error:
            future.set_result(error)
        except BaseException as error:
            future.set_exception(error)

    pending: deque[Future[Result | InputError]] = deque()
    for item in items:
        pending.append(Future())
        # An executor's threads would keep Ctrl-C waiting for the slowest server.
        threading.Thread(target=work, args=(item, pending[-1]), daemon=True).start()
        if len(pending) >= _AHEAD:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
