"""A client for an OpenAI-compatible chat endpoint that waits, retries and gives up in good time."""

import json
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3 import BaseHTTPResponse
from urllib3.exceptions import HTTPError, InvalidHeader, MaxRetryError, NewConnectionError

from proofaudit.model.errors import ProofError

ATTEMPTS = 4
LONGEST_WAIT = 120.0
# After this many requests in a row have used up their attempts, the rest are not sent.
_OUTAGES_IN_A_ROW = 3
_MAX_REPLY_BYTES = 1024 * 1024
_MOST_CONNECTIONS = 64
_RETRIED = frozenset({408, 409, 425, 429, *range(500, 600)})
# These would meet every request alike: a redirect, a wrong key, a wrong address or model.
_FATAL = frozenset({301, 302, 303, 307, 308, 401, 402, 403, 404, 405})
_REJECTED = frozenset({400, 422})


class ChatError(Exception):
    """The endpoint gave no usable reply."""


class _Rejected(ChatError):
    """The endpoint will not take the request as it stands."""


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
        self._retry = urllib3.Retry(
            total=ATTEMPTS - 1,
            allowed_methods=None,
            status_forcelist=_RETRIED,
            backoff_factor=first_backoff,
            backoff_jitter=first_backoff,
        )
        self._connections = _connections(self.url, host)
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._refused: set[str] = set()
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
        """The reply's text. As many `options` are sent as the server takes, the first by choice."""
        request = {"model": self.model, "messages": messages}
        names = [name for name in options if name not in self._refused]
        choices = [kept for n in range(len(names), -1, -1) for kept in combinations(names, n)]
        while True:
            kept = choices.pop(0)
            try:
                reply = self._with_retries(request | {name: options[name] for name in kept})
            except _Rejected as refusal:
                blamed = {name for name in kept if name in str(refusal)}
                if not (choices := [other for other in choices if blamed.isdisjoint(other)]):
                    raise
            else:
                self._refused |= set(names) - set(kept)
                return reply

    # Implements: SW-REQ-327
    def _with_retries(self, request: Mapping[str, Any]) -> str:
        """urllib3 counts and times the attempts. Its own loop could not see a reply's body."""
        retry = self._retry
        while True:
            self._wait(retry.get_backoff_time())
            try:
                response, content = self._post(request)
            except HTTPError as error:
                is_slow = isinstance(error, urllib3.exceptions.TimeoutError)
                if is_slow and not isinstance(error, NewConnectionError):
                    cause = f"the endpoint did not answer in {self._timeout:g} s"
                else:
                    cause = f"the endpoint cannot be reached: {error.__cause__ or error.args[-1]}"
            else:
                if response.status < 300:
                    self._outages = 0
                    return _message_text(content)
                cause = self._passing_fault(response, content)
            try:
                retry = retry.increment()
            except MaxRetryError:
                with self._lock:
                    self._outages += 1
                    if self._outages >= _OUTAGES_IN_A_ROW:
                        self.stop(cause)
                raise ChatError(cause) from None

    def _wait(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while not self._stopped.is_set():
            left = max(until, self._not_before) - time.monotonic()
            if left <= 0:
                return
            self._stopped.wait(left)
        raise ChatError(self._stop_cause)

    def _post(self, body: Mapping[str, Any]) -> tuple[BaseHTTPResponse, bytes]:
        headers = {"Content-Type": "application/json", "User-Agent": "proofaudit"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        deadline = time.monotonic() + self._timeout
        # Following a redirect would hand the key and the cited text to a host that nobody named.
        with self._connections.request(
            "POST",
            self.url,
            json.dumps(body).encode(),
            headers=headers,
            timeout=self._timeout,
            retries=False,
            redirect=False,
            preload_content=False,
        ) as response:
            return response, _read(response, deadline)

    def _passing_fault(self, response: BaseHTTPResponse, content: bytes) -> str:
        """The cause of a refusal that is worth another attempt. Any other is raised."""
        detail = " ".join(content.decode(errors="replace").split())
        if self._key:
            detail = detail.replace(self._key, "[key]")
        cause = f"the endpoint answered {response.status} {detail[:200]}".strip()
        if response.status in _FATAL or (response.status == 429 and "insufficient_quota" in detail):
            self.stop(cause)
            raise ChatError(cause)
        if not self._retry.is_retry("POST", response.status):
            raise _Rejected(cause) if response.status in _REJECTED else ChatError(cause)
        with suppress(InvalidHeader, ValueError, OverflowError), self._lock:
            seconds = self._retry.get_retry_after(response) or 0
            if seconds > LONGEST_WAIT:
                self.stop(f"{cause}, and asks for a wait of {seconds:.0f} s")
            self._not_before = max(self._not_before, time.monotonic() + seconds)
        return cause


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


def _connections(url: str, host: str) -> urllib3.PoolManager:
    """Through the proxy that the environment names, unless the host is this machine."""
    proxy = getproxies().get(urlsplit(url).scheme)
    if not proxy or host in ("localhost", "127.0.0.1", "::1") or proxy_bypass(host):
        return urllib3.PoolManager(maxsize=_MOST_CONNECTIONS)
    try:
        address = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
        login = urllib3.make_headers(proxy_basic_auth=address.auth and unquote(address.auth))
        return urllib3.ProxyManager(address.url, proxy_headers=login, maxsize=_MOST_CONNECTIONS)
    except HTTPError:
        raise ProofError("the proxy in the environment must be an http or https URL") from None


def _read(response: BaseHTTPResponse, deadline: float) -> bytes:
    """The socket's own timeout would let a reply that trickles in go on for ever."""
    content = b""
    while more := response.read1(65536):
        content += more
        if time.monotonic() > deadline:
            raise urllib3.exceptions.TimeoutError
        if len(content) > _MAX_REPLY_BYTES:
            raise ChatError("the reply is larger than the limit of 1 MiB")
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
