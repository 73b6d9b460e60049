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
from typing import Any, TypeVar, cast, get_type_hints

import msgspec

from proofaudit.model.errors import InputError
from proofaudit.readers.io.workers import File, Reader, read_all

T = TypeVar("T")
Progress = Callable[[str, int, int], None]
"""Told what is being read, how many files are done, and how many there are."""

_LIBRARIES = "_ruamel_yaml ruamel.yaml jsonschema fastjsonschema msgspec markdown_it"
_Error = tuple[str, int | None, str]
_MAX_BYTES = 1024**3
_MAX_IDLE_SECONDS = 30 * 24 * 3600
_KEYS_A_QUERY = 900
_FILES_A_RUN = 32
_SMALL_FILE_BYTES = 2048
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def cache_folder() -> Path:
    if chosen := os.environ.get("PROOF_CACHE_DIR"):
        return Path(chosen)
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(base or os.path.expanduser("~/.cache")) / "proofaudit"


@dataclass(frozen=True, slots=True)
class Cache:
    """`Cache()` remembers nothing; `Cache.of(root)` keeps one database for a folder."""

    database: Path | None = None
    parallel: bool = False
    progress: Progress | None = None

    @classmethod
    def of(cls, root: Path) -> "Cache":
        name = hashlib.sha256(os.fsencode(root.absolute()) + _program_stamp()).hexdigest()[:32]
        return cls(cache_folder() / f"{name}.sqlite")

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
        function = getattr(read, "func", read)
        name = f"{function.__module__}.{function.__qualname__}{getattr(read, 'keywords', '')}"
        runs = list(_runs(files))
        keys = [_key_of_run(name, run) for run in runs] if self.database else []
        stored = self._fetch(keys)
        texts = [stored.get(key, b"") for key in keys] or [b""] * len(runs)
        missing = [index for index, text in enumerate(texts) if not text]
        work = [runs[index] for index in missing]
        done, total = 0, sum(map(len, work))
        results = read_all(functools.partial(_read_as_json, read), work, parallel=self.parallel)
        for index, text in zip(missing, results, strict=True):
            texts[index] = text
            done += len(runs[index])
            if self.progress:
                self.progress(label, done, total)
        if keys:
            self._store({keys[index]: texts[index] for index in missing if texts[index]})
        decode = _decoder(function).decode
        return [
            InputError(*error) if error else cast(T, value)
            for run, text in zip(runs, texts, strict=True)
            for value, error in (decode(text) if text else _read_run(read, run))
        ]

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
                        if zlib.crc32(key + value) == crc:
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
                connection.execute(
                    "CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, value BLOB, crc INT)"
                )
                rows = ((key, value, zlib.crc32(key + value)) for key, value in entries.items())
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


def _runs(files: Sequence[File]) -> Iterator[Sequence[File]]:
    """Small files share an entry, since finding one would cost as much as reading it.

    Each file decides by itself whether it ends a run, so a change disturbs only its neighbours.
    """
    start = 0
    for end, (path, content) in enumerate(files, 1):
        is_last = zlib.crc32(path.encode("utf-8", "replace")) % _FILES_A_RUN == 0
        if is_last or len(content) > _SMALL_FILE_BYTES or end == len(files):
            yield files[start:end]
            start = end


def _key_of_run(topic: str, run: Sequence[File]) -> bytes:
    names = repr([(path, len(content)) for path, content in run])
    return _key(topic, names, b"".join([content for _, content in run]))


def _key(topic: str, name: str, content: bytes = b"") -> bytes:
    digest = hashlib.sha256(f"{topic}\0{len(name)}\0{name}".encode("utf-8", "surrogatepass"))
    digest.update(content)
    return digest.digest()[:20]


def _to_json(value: Any) -> bytes:
    return _ENCODER.encode(value).encode()


def _unless_error(result: T | InputError) -> T:
    if isinstance(result, InputError):
        raise result
    return result


def _read_run(read: Reader[T], run: Sequence[File]) -> Iterator[tuple[T | None, _Error | None]]:
    for path, content in run:
        try:
            yield read(path, content), None
        except InputError as error:
            yield None, (error.path, error.line, error.cause)


def _read_as_json(read: Reader[T], run: Sequence[File]) -> bytes:
    """Empty where a result holds half a surrogate pair, as a file's name may."""
    results = list(_read_run(read, run))
    try:
        return msgspec.json.encode(results)
    except UnicodeEncodeError:
        return b""


@functools.cache
def _decoder(read: Reader[Any]) -> "msgspec.json.Decoder[list[tuple[Any, _Error | None]]]":
    value = get_type_hints(read)["return"]
    return msgspec.json.Decoder(list[tuple[value | None, _Error | None]])  # type: ignore[valid-type]


@functools.cache
def _program_stamp() -> bytes:
    """Changes whenever the code that fills the cache does, or a library under it."""
    package = Path(sys.modules["proofaudit"].__path__[0])
    schemas = importlib.util.find_spec("proofaudit.schemas")
    layers = ("model", "readers", "citations", "project")
    found = (file for layer in layers for file in (package / layer).rglob("*.*"))
    own = [file for file in found if "__pycache__" not in file.parts and file.is_file()]
    if schemas and schemas.origin:
        own += Path(schemas.origin).parent.glob("*.json")
    digest = hashlib.sha256(sys.version.encode())
    for file in sorted(own):
        digest.update(file.read_bytes())
    for library in _LIBRARIES.split():
        spec = importlib.util.find_spec(library)
        if spec and spec.origin and os.path.exists(spec.origin):
            info = os.stat(spec.origin)
            digest.update(f"{library} {info.st_size} {info.st_ctime_ns}".encode())
    # tree-sitter and every grammar. The names of their metadata folders hold their versions.
    for entry in sorted(x for folder in sys.path for x in Path(folder).glob("tree_sitter*")):
        digest.update(entry.name.encode())
    return digest.digest()
