"""Ask servers for files politely, and give up on them in bounded time."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import IO

import httpx

from pomander.errors import InputError
from pomander.formats import limits
from pomander.formats.files import cause, too_large

_BUSY = (429, 502, 503, 504)
# A catalogue of thousands of pictures on a dead server must not wait for each in turn.
_FAILURES_OF_A_DEAD_HOST, _DEAD_SECONDS = 8, 60


@dataclass
class _Host:
    slots: threading.Semaphore = field(
        default_factory=lambda: threading.Semaphore(limits.CONNECTIONS_PER_HOST)
    )
    not_before: float = 0
    failures: int = 0
    failed_at: float = 0


class _TryAgain(Exception):
    """The server is busy, or dropped the connection."""


class WebClient:
    """Thread-safe. It holds the connections, and what each host has asked for."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._hosts: dict[bytes, _Host] = {}
        self._client = httpx.Client(
            headers={"User-Agent": f"Pomander/{version('pomander')}", "Accept-Encoding": "gzip"},
            timeout=timeout,
        )

    def close(self) -> None:
        """Close idle connections."""
        self._client.close()

    def download(self, url: str, file: IO[bytes], limit: int) -> None:
        """Write the body at `url`, of at most `limit` bytes, to `file`."""
        for attempt in range(limits.ATTEMPTS):
            file.seek(0)
            file.truncate()
            try:
                return self._follow(url, file, limit, attempt)
            except _TryAgain as error:
                reason = str(error)
            except httpx.TimeoutException as error:
                raise InputError(f"{url}: no answer for {self._timeout:g} seconds.") from error
            except httpx.ConnectError as error:
                raise InputError(f"{url}: cannot connect: {cause(error)}") from error
            except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
                raise InputError(f"{url}: cannot be fetched: {cause(error)}") from error
        raise InputError(f"{url}: {reason}, {limits.ATTEMPTS} times.")

    def _follow(self, url: str, file: IO[bytes], limit: int, attempt: int) -> None:
        request: httpx.Request | None = self._client.build_request("GET", url)
        for _ in range(limits.MAX_REDIRECTS + 1):
            assert request
            if request.url.scheme not in ("http", "https"):
                raise InputError(f"{url}: this leads to an address that is not http or https.")
            host = self._hosts.setdefault(request.url.netloc, _Host())
            with host.slots:
                _wait_for(host, url)
                request = self._exchange(request, host, url, file, limit, attempt)
            if request is None:
                return
        raise InputError(f"{url}: more than the limit of {limits.MAX_REDIRECTS} redirects.")

    def _exchange(
        self,
        request: httpx.Request,
        host: _Host,
        url: str,
        file: IO[bytes],
        limit: int,
        attempt: int,
    ) -> httpx.Request | None:
        """Save the answer's body, or return the request that it redirects to."""
        response = None
        try:
            response = self._client.send(request, stream=True)
            host.failures = 0
            if response.next_request:
                return response.next_request
            status = f"the server answered {response.status_code} {response.reason_phrase}".strip()
            if response.status_code in _BUSY:
                pause = _retry_after(response, default=2**attempt / 2)
                host.not_before = max(host.not_before, time.monotonic() + pause)
                raise _TryAgain(status)
            if response.status_code not in (200, 203):
                raise InputError(f"{url}: {status}.")
            _save(response, url, file, limit)
            return None
        except (httpx.TimeoutException, httpx.ConnectError):
            host.failures, host.failed_at = host.failures + 1, time.monotonic()
            raise
        except (httpx.RemoteProtocolError, httpx.ReadError, httpx.WriteError) as error:
            raise _TryAgain("the download was cut off") from error
        finally:
            if response:
                response.close()


def _wait_for(host: _Host, url: str) -> None:
    dead = host.failures >= _FAILURES_OF_A_DEAD_HOST
    if dead and time.monotonic() < host.failed_at + _DEAD_SECONDS:
        raise InputError(f"{url}: cannot connect: the server has stopped answering.")
    while (pause := host.not_before - time.monotonic()) > 0:
        if pause > limits.MAX_RETRY_SECONDS:
            raise InputError(f"{url}: the server is busy. Try again in {pause / 60:.0f} minutes.")
        time.sleep(pause)


def _retry_after(response: httpx.Response, default: float) -> float:
    value = response.headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return int(value[:9])
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(value).timestamp() - time.time()
    return default


def _save(response: httpx.Response, url: str, file: IO[bytes], limit: int) -> None:
    if int(response.headers.get("Content-Length", 0)) > limit:
        raise too_large(url, limit)
    # One block of a body compressed twice can fill the memory before it can be counted.
    if "," in response.headers.get("Content-Encoding", ""):
        raise InputError(f"{url}: the answer is compressed more than once.")
    deadline = time.monotonic() + limits.DOWNLOAD_SECONDS
    for block in response.iter_bytes():
        if file.tell() + len(block) > limit:
            raise too_large(url, limit)
        if time.monotonic() > deadline:
            raise InputError(f"{url}: not done within the limit of {limits.DOWNLOAD_SECONDS} s.")
        file.write(block)
