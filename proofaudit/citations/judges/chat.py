"""A client for an OpenAI-compatible chat endpoint that waits, retries and gives up in good time."""

import http.client
import json
import random
import threading
import time
import urllib.error
import urllib.request
from collections.abc import Mapping, Sequence
from email.utils import mktime_tz, parsedate_tz
from typing import Any
from urllib.parse import urlsplit

from proofaudit.model.errors import ProofError

ATTEMPTS = 4
LONGEST_WAIT = 120.0
# After this many requests in a row have used up their attempts, the rest are not sent.
_OUTAGES_IN_A_ROW = 3
_MAX_REPLY_BYTES = 1024 * 1024
_RETRIED = frozenset({408, 409, 425, 429})
# These would meet every request alike: a redirect, a wrong key, a wrong address or model.
_FATAL = frozenset({301, 302, 303, 307, 308, 401, 402, 403, 404, 405})
_REJECTED = frozenset({400, 422})


class ChatError(Exception):
    """The endpoint gave no usable reply."""


class _TryAgain(ChatError):
    def __init__(self, cause: str, wait: float | None = None) -> None:
        super().__init__(cause)
        self.wait = wait


class _Rejected(ChatError):
    """The endpoint will not take the request as it stands."""


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """Following one would hand the key and the cited text to a host that nobody named."""

    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


class ChatEndpoint:
    """Safe to share between threads: they all pause when the server asks one of them to."""

    def __init__(
        self,
        url: str,
        model: str,
        *,
        key: str | None = None,
        timeout: float = 60.0,
        first_backoff: float = 0.5,
    ) -> None:
        self.url, host = _completions_url(url)
        self.model = model
        self._key = (key or "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise ProofError("the API key has characters that an HTTP header cannot carry")
        self._timeout = timeout
        self._first_backoff = first_backoff
        proxies: dict[str, str] | None = {} if host in ("localhost", "127.0.0.1", "::1") else None
        self._opener = urllib.request.build_opener(
            _NoRedirects, urllib.request.ProxyHandler(proxies)
        )
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._takes_options = True
        self.resume()

    def resume(self) -> None:
        """Forget an earlier outage."""
        self._stopped.clear()
        self._stop_cause = ""
        self._outages = 0
        self._not_before = 0.0

    def stop(self, cause: str) -> None:
        """Fail every request that is waiting or still to come."""
        self._stop_cause = cause
        self._stopped.set()

    def complete(self, messages: Sequence[Mapping[str, str]], options: Mapping[str, Any]) -> str:
        """The reply's text. `options` are left out if the server takes a request only without."""
        request = {"model": self.model, "messages": messages}
        if self._takes_options:
            try:
                return self._with_retries(request | dict(options))
            except _Rejected:
                pass
        reply = self._with_retries(request)
        self._takes_options = False
        return reply

    # Implements: SW-REQ-327
    def _with_retries(self, request: Mapping[str, Any]) -> str:
        backoff = 0.0
        for attempt in range(ATTEMPTS):
            self._wait(backoff)
            try:
                reply = self._post(request)
            except _TryAgain as fault:
                cause = str(fault)
                backoff = self._first_backoff * 2**attempt * random.uniform(1, 1.5)
                if fault.wait is not None:
                    self._pause_all(fault.wait, cause)
            else:
                self._outages = 0
                return reply
        with self._lock:
            self._outages += 1
            if self._outages >= _OUTAGES_IN_A_ROW:
                self.stop(cause)
        raise ChatError(cause)

    def _pause_all(self, seconds: float, cause: str) -> None:
        if seconds > LONGEST_WAIT:
            self.stop(f"{cause}, and asks for a wait of {seconds:.0f} s")
        with self._lock:
            self._not_before = max(self._not_before, time.monotonic() + seconds)

    def _wait(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while not self._stopped.is_set():
            left = max(until, self._not_before) - time.monotonic()
            if left <= 0:
                return
            self._stopped.wait(left)
        raise ChatError(self._stop_cause)

    def _post(self, body: Mapping[str, Any]) -> str:
        headers = {"Content-Type": "application/json", "User-Agent": "proofaudit"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        request = urllib.request.Request(self.url, json.dumps(body).encode(), headers)
        deadline = time.monotonic() + self._timeout
        try:
            try:
                with self._opener.open(request, timeout=self._timeout) as response:
                    return _message_text(_read(response, deadline))
            except urllib.error.HTTPError as error:
                with error:
                    raise self._refusal(error, _read(error, deadline)) from None
        except (OSError, http.client.HTTPException) as error:
            reason = getattr(error, "reason", error)
            if isinstance(reason, TimeoutError):
                raise _TryAgain(f"the endpoint did not answer in {self._timeout:g} s") from None
            raise _TryAgain(f"the endpoint cannot be reached: {reason}") from None

    def _refusal(self, error: urllib.error.HTTPError, body: bytes) -> ChatError:
        detail = " ".join(body.decode(errors="replace").split())
        if self._key:
            detail = detail.replace(self._key, "[key]")
        cause = f"the endpoint answered {error.code} {detail[:200]}".strip()
        if error.code in _RETRIED or error.code >= 500:
            return _TryAgain(cause, _retry_after(error.headers.get("Retry-After", "")))
        if error.code in _FATAL:
            self.stop(cause)
        return _Rejected(cause) if error.code in _REJECTED else ChatError(cause)


def _completions_url(url: str) -> tuple[str, str]:
    try:
        parts = urlsplit(url)
        is_usable = parts.scheme in ("http", "https") and parts.port != 0 and url.isascii()
    except ValueError:
        is_usable = False
    if not is_usable or not parts.hostname or any(c.isspace() for c in url):
        raise ProofError("the endpoint must be an http or https URL, such as https://HOST/v1")
    if parts.username is not None:
        raise ProofError("the endpoint's URL must not hold a password; use the key's variable")
    path = parts.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
    return parts._replace(path=path).geturl(), parts.hostname


def _read(response: Any, deadline: float) -> bytes:
    """The socket's own timeout would let a reply that trickles in go on for ever."""
    content = b""
    while more := response.read1(65536):
        content += more
        if time.monotonic() > deadline:
            raise TimeoutError
        if len(content) > _MAX_REPLY_BYTES:
            raise ChatError("the reply is larger than the limit of 1 MiB")
    if response.length:
        raise http.client.IncompleteRead(content, response.length)
    return content


def _message_text(content: bytes) -> str:
    try:
        choice = json.loads(content)["choices"][0]
        text = choice["message"]["content"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ChatError("the reply is not a chat completion") from None
    if choice.get("finish_reason") in ("length", "content_filter"):
        raise ChatError(f"the reply was cut short ({choice['finish_reason']})")
    if not isinstance(text, str):
        raise ChatError("the reply has no text")
    return text


def _retry_after(header: str) -> float | None:
    """Seconds to wait, from either form of the header: a count, or a date."""
    try:
        if date := parsedate_tz(header):
            return max(0.0, mktime_tz(date) - time.time())
        return max(0.0, float(header))
    except (ValueError, OverflowError):
        return None
