"""A collection's SQLite file: creating it, transactions, and its failures in plain words."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from pomander.errors import CollectionError

FORMAT = 1
FILE_NAME = "collection.sqlite"
APPLICATION_ID = int.from_bytes(b"Poma")
SECONDS_TO_WAIT = 60

Connection = sqlite3.Connection


class Database:
    """Opens a connection for each transaction, so any thread may use it and nothing stays open."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.file = folder / FILE_NAME

    def create(self) -> None:
        """Make the file if there is none. The caller holds the collection's lock."""
        if self.file.exists():
            return
        # Built aside and renamed, so that a kill leaves a whole collection or none.
        draft = self.file.with_suffix(".new")
        draft.unlink(missing_ok=True)
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        with self._plain_errors(), closing(sqlite3.connect(draft)) as connection:
            connection.executescript(
                f"PRAGMA journal_mode = MEMORY; BEGIN; {schema} PRAGMA user_version = {FORMAT};"
                f"PRAGMA application_id = {APPLICATION_ID}; COMMIT; PRAGMA journal_mode = WAL;"
            )
        draft.replace(self.file)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view, whatever is written meanwhile."""
        with self.connect() as connection:
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Changes that are made together or not at all."""
        with self.connect() as connection, transaction(connection):
            yield connection

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        """A connection outside any transaction."""
        if not self.file.is_file():
            raise CollectionError(
                f"There is no collection in {self.folder}. Make one with `pomander index`."
            )
        address = self._address()
        with self._plain_errors():
            connection = sqlite3.connect(
                address, SECONDS_TO_WAIT, isolation_level=None, check_same_thread=False, uri=True
            )
            with closing(connection):
                self._check_format(connection)
                yield connection

    def _address(self) -> str | Path:
        if os.access(self.folder, os.W_OK) and os.access(self.file, os.W_OK):
            return self.file
        # Without a log, nobody is writing, and SQLite must not try to make one.
        logged = Path(f"{self.file}-wal").exists()
        # SQLite takes no server name in a URI, so a Windows share goes into the path.
        path = self.file.as_uri().replace("file:///", "/").removeprefix("file:")
        return f"file://{path}?mode=ro&immutable={int(not logged)}"

    def _check_format(self, connection: Connection) -> None:
        if value(connection, "PRAGMA application_id") != APPLICATION_ID:
            raise CollectionError(f"{self.file} is not a Pomander collection.")
        if (found := value(connection, "PRAGMA user_version")) > FORMAT:
            raise CollectionError(
                f"The collection in {self.folder} has the newer format {found}, and this Pomander "
                f"reads format {FORMAT}. Upgrade Pomander to open it."
            )

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code not in _FAULTS:
                raise
            raise CollectionError(f"The collection in {self.folder} {_FAULTS[code]}") from error


_DAMAGED = "is damaged. Restore it from a backup, or index into a new folder."
_FAULTS = {
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. What was saved is safe; make room and "
    "run the command again.",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk is full, failing or unplugged. "
    "What was saved is safe.",
    sqlite3.SQLITE_READONLY: "is read-only. Copy it to a place where you may write.",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check its permissions and the room on its disk.",
    sqlite3.SQLITE_BUSY: "is being held by another program. Try again when that has finished.",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    """Take the write lock at once, waiting for it if need be; commit, or undo on any failure."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def value(connection: Connection, query: str, *parameters: object) -> Any:
    """The first value of the first row, or None."""
    row = connection.execute(query, parameters).fetchone()
    return row[0] if row else None


def column(connection: Connection, query: str, *parameters: object) -> list[Any]:
    """The first value of every row."""
    return [row[0] for row in connection.execute(query, parameters)]


def setting(connection: Connection, name: str) -> Any:
    """A remembered value, or None."""
    return json.loads(
        value(connection, "SELECT value FROM settings WHERE name = ?", name) or "null"
    )


def remember(connection: Connection, **settings: object) -> None:
    """Store values for `setting`."""
    rows = [(name, json.dumps(content)) for name, content in settings.items()]
    connection.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)


def stored_path(location: str) -> str | bytes:
    """A path as SQLite can hold it: old archives have file names that are not valid Unicode."""
    return location if printable(location) == location else os.fsencode(location)


def real_path(stored: str | bytes) -> str:
    """The reverse of `stored_path`."""
    return os.fsdecode(stored)


def printable(text: str) -> str:
    """Text that may come from such a file name, with the bad bytes spelled out."""
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()
