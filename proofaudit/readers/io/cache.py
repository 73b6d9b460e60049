"""Remembers what readers return, by content. It never holds a finding.

A cache that is corrupt, locked or read-only costs time and nothing else.
"""

import functools
import hashlib
import importlib.util
import json
import os
import sqlite3
import sys
import time
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast, get_type_hints

import msgspec

from proofaudit.model.errors import InputError
from proofaudit.readers.io.content_id import ContentId
from proofaudit.readers.io.workers import File, Reader, in_order

T = TypeVar("T")
Progress = Callable[[str, int, int], None]
"""Told what is being read, how many files are done, and how many there are."""
Load = Callable[[str], bytes]

_LAYERS = ("model", "readers", "citations", "project")
_LIBRARIES = (
    *("beautifulsoup4", "fastjsonschema", "jsonschema", "markdown_it", "msgspec", "ruamel"),
    "tree_sitter",
)
_Error = tuple[str, int | None, str]
_MAX_BYTES = 1024**3
_MAX_IDLE_SECONDS = 30 * 24 * 3600
_KEYS_A_QUERY = 900
_FILES_A_RUN = 32
_SMALL_FILE_BYTES = 8192
_COST_OF_A_FILE = 500
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def cache_folder() -> Path:
    if chosen := os.environ.get("PROOF_CACHE_DIR"):
        return Path(chosen)
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(base or os.path.expanduser("~/.cache")) / "proofaudit"


class _Run(NamedTuple):
    """Files that share an entry."""

    key: bytes
    read: Reader[Any]
    paths: list[str]
    contents: list[bytes] | None
    """None if they are yet to be read."""
    cost: int


@dataclass(frozen=True, slots=True)
class Cache:
    """`Cache()` remembers nothing; `Cache.of(root)` remembers on disk."""

    database: Path | None = None
    parallel: bool = False
    progress: Progress | None = None

    @classmethod
    def of(cls, root: Path) -> "Cache":
        """No entry depends on where a project lies, so every `root` shares one database."""
        return cls(cache_folder() / f"{_program_stamp()}.sqlite")

    def map(self, read: Reader[T], files: Sequence[File], label: str = "Reading") -> list[T]:
        """Like `attempt`, for a reader that raises no InputError."""
        return [_unless_error(result) for result in self.attempt(read, files, label)]

    # Implements: SW-REQ-013
    def attempt(
        self, read: Reader[T], files: Sequence[File], label: str = "Reading"
    ) -> list[T | InputError]:
        """`read(path, content)` for each file, or the InputError that it raises.

        `read` is a module-level function of proofaudit whose result depends on its arguments
        alone, or a `functools.partial` of one with plain values for keywords. Cached or not, the
        result passes through JSON, and is rebuilt as the type that `read` is annotated to return.
        """
        paths, contents = [path for path, _ in files], [content for _, content in files]
        runs = _runs(read, paths, list(map(ContentId.of, contents)), contents)
        return self._results(list(runs), None, label)

    # Implements: SW-REQ-831
    def attempt_by_id(
        self, groups: Sequence[tuple[Reader[T], Mapping[str, ContentId]]], load: Load, label: str
    ) -> list[T | InputError]:
        """Like `attempt` for each reader with its files, but only what is not remembered is loaded.

        A result is stored under the id of the bytes that were loaded, never under the id given.
        """
        runs = [x for read, ids in groups for x in _runs(read, list(ids), list(ids.values()), None)]
        return self._results(runs, load, label)

    def _results(self, runs: list[_Run], load: Load | None, label: str) -> list[Any]:
        texts = self._fetch([run.key for run in runs])
        missing = [run for run in runs if run.key not in texts]
        work = functools.partial(Cache(self.database)._work_out, load)
        cost = sum(run.cost for run in missing) if self.parallel else 0
        done, total, fresh = 0, sum(len(run.paths) for run in missing), {}
        for run, (key, text) in zip(missing, in_order(work, missing, cost), strict=True):
            if text:
                texts[run.key] = text
            if key:
                fresh[key] = text
            done += len(run.paths)
            if self.progress:
                self.progress(label, done, total)
        self._store(fresh)
        results = []
        for run in runs:
            decode = _decoder(getattr(run.read, "func", run.read)).decode
            rows = decode(texts[run.key]) if run.key in texts else _read_run(run, load)
            results += [InputError(*error) if error else value for value, error in rows]
        return results

    def _work_out(self, load: Load | None, run: _Run) -> tuple[bytes, bytes]:
        """The key to store a run's results under, if they are new, and the results as JSON.

        There is no JSON if a file cannot be loaded, or a result holds half a surrogate pair, as a
        file's name may.
        """
        key = run.key
        try:
            if load:
                contents = list(map(load, run.paths))
                key = _key_of_run(_topic(run.read), run.paths, list(map(ContentId.of, contents)))
                if key != run.key and (text := self._fetch([key]).get(key)):
                    return b"", text
                run = run._replace(contents=contents)
            return key, msgspec.json.encode(list(_read_run(run, load)))
        except (InputError, UnicodeEncodeError):
            return b"", b""

    def recall(self, topic: str, names: Sequence[str]) -> dict[str, Any]:
        """What `remember` kept. A name must pin all that its value depends on."""
        keys = {_key(topic, name): name for name in names}
        return {keys[key]: json.loads(text) for key, text in self._fetch(list(keys)).items()}

    def remember(self, topic: str, values: Mapping[str, Any]) -> None:
        self._store({_key(topic, name): _to_json(value) for name, value in values.items()})

    def _fetch(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        found = {}
        if keys and self.database and os.path.exists(self.database):
            with _connect(self.database) as connection:
                for start in range(0, len(keys), _KEYS_A_QUERY):
                    batch = keys[start : start + _KEYS_A_QUERY]
                    marks = ",".join("?" * len(batch))
                    query = f"SELECT key, value, crc FROM entries WHERE key IN ({marks})"
                    for key, value, crc in connection.execute(query, batch):
                        if _checksum(key, value) == crc:
                            found[key] = value
        return found

    def _store(self, entries: Mapping[bytes, bytes]) -> None:
        if not entries or not self.database:
            return
        with suppress(OSError):
            self.database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _make_room(self.database)
            with _connect(self.database) as connection:
                connection.execute("PRAGMA synchronous=OFF")
                connection.execute("PRAGMA page_size=32768")
                connection.execute(
                    "CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, value BLOB, crc INT)"
                )
                rows = ((key, value, _checksum(key, value)) for key, value in entries.items())
                connection.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
                connection.commit()


@contextmanager
def _connect(database: Path) -> Iterator[sqlite3.Connection]:
    """Swallows database faults, and drops a corrupt file so that the next run starts afresh."""
    try:
        connection = sqlite3.connect(database, timeout=1)
    except sqlite3.Error:
        connection = sqlite3.connect(":memory:")
    try:
        yield connection
    except sqlite3.OperationalError:
        pass
    except (sqlite3.Error, TypeError, ValueError, MemoryError):
        with suppress(OSError):
            database.unlink()
    finally:
        connection.close()


def _make_room(database: Path) -> None:
    if database.exists():
        if database.stat().st_size > _MAX_BYTES:
            database.unlink()
        return
    for other in database.parent.glob("?" * 32 + ".sqlite"):
        if time.time() - other.stat().st_mtime > _MAX_IDLE_SECONDS:
            other.unlink()


def _topic(read: Reader[Any]) -> str:
    function = getattr(read, "func", read)
    return f"{function.__module__}.{function.__qualname__}{getattr(read, 'keywords', '')}"


def _runs(
    read: Reader[Any], paths: list[str], ids: list[ContentId], contents: list[bytes] | None
) -> Iterator[_Run]:
    """Small files share an entry, since finding one would cost as much as reading it.

    Each file decides by itself whether it ends a run, so a change disturbs only its neighbours.
    """
    topic, start, cost = _topic(read), 0, 0
    for end, (path, (_, size)) in enumerate(zip(paths, ids, strict=True), 1):
        cost += size + _COST_OF_A_FILE
        is_last = zlib.crc32(path.encode("utf-8", "replace")) % _FILES_A_RUN == 0
        if is_last or size > _SMALL_FILE_BYTES or end == len(paths):
            key = _key_of_run(topic, paths[start:end], ids[start:end])
            yield _Run(key, read, paths[start:end], contents and contents[start:end], cost)
            start, cost = end, 0


def _key_of_run(topic: str, paths: list[str], ids: list[ContentId]) -> bytes:
    return _key(topic, "\0".join([*paths, *(f"{blob} {size}" for blob, size in ids)]))


def _key(topic: str, name: str) -> bytes:
    text = f"{topic}\0{len(name)}\0{name}"
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest()[:20]


def _checksum(key: bytes, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(key))


def _to_json(value: Any) -> bytes:
    return _ENCODER.encode(value).encode()


def _unless_error(result: T | InputError) -> T:
    if isinstance(result, InputError):
        raise result
    return result


def _read_run(run: _Run, load: Load | None) -> Iterator[tuple[Any, _Error | None]]:
    for index, path in enumerate(run.paths):
        try:
            content = run.contents[index] if run.contents else cast(Load, load)(path)
            yield run.read(path, content), None
        except InputError as error:
            yield None, (error.path, error.line, error.cause)


@functools.cache
def _decoder(read: Reader[Any]) -> "msgspec.json.Decoder[list[tuple[Any, _Error | None]]]":
    value = get_type_hints(read)["return"]
    return msgspec.json.Decoder(list[tuple[value | None, _Error | None]])  # type: ignore[valid-type]


@functools.cache
def _program_stamp() -> str:
    """Changes whenever the code that fills the cache does, or the version of a library under it.

    It holds no path and no time, so that a new installation, as in CI, finds the last one's cache.
    """
    package = sys.modules["proofaudit"].__path__[0]
    schemas = importlib.util.find_spec("proofaudit.schemas")
    tops = [os.path.join(package, layer) for layer in _LAYERS]
    tops += [os.path.dirname(schemas.origin)] if schemas and schemas.origin else []
    digest = hashlib.sha256(f"{sys.version} {sys.platform}".encode())
    for folder, inner, names in (found for top in tops for found in os.walk(top)):
        inner[:] = sorted(name for name in inner if name != "__pycache__")
        for name in sorted(names):
            with suppress(FileNotFoundError), open(f"{folder}/{name}", "rb", buffering=0) as file:
                digest.update(os.fsencode(name) + file.read())
    for folder in sys.path:
        with suppress(OSError):
            # The names of metadata folders hold the versions.
            installed = (name for name in os.listdir(folder) if name.endswith("-info"))
            used = sorted(name for name in installed if name.lower().startswith(_LIBRARIES))
            digest.update(os.fsencode("".join(used)))
    return digest.hexdigest()[:32]
