"""Start a collection with what the user added to another, so that a change of model loses none."""

from pomander.collection.database import (
    Connection,
    Database,
    remember,
    setting,
    transaction,
    value,
)
from pomander.collection.own_sources import own_sources, store_vocabulary, stored_vocabulary
from pomander.errors import CollectionError

# Both hang on content, not on item ids, so they find their items as those are indexed.
_JUDGED_TABLES = ("verdicts", "judged_passages")


def inherit(connection: Connection, earlier: Database) -> None:
    """Copy the verdicts and the users' own sources, once."""
    # Running the same command again must not bring back a verdict that has been undone since.
    if setting(connection, "verdicts_from") == str(earlier.folder):
        return
    with earlier.reading() as old:
        vocabulary = stored_vocabulary(old)
        judged = {name: old.execute(f"SELECT * FROM {name}").fetchall() for name in _JUDGED_TABLES}
    with transaction(connection):
        if value(connection, "SELECT 1 FROM works UNION ALL SELECT 1 FROM verdicts LIMIT 1"):
            raise CollectionError(
                "--verdicts-from starts a new collection, and this one is in use. "
                "Index into a new folder."
            )
        for name, rows in judged.items():
            for row in rows:
                connection.execute(f"REPLACE INTO {name} VALUES ({','.join('?' * len(row))})", row)
        kept = own_sources(stored_vocabulary(connection))
        store_vocabulary(connection, vocabulary.extended(kept))
        remember(connection, verdicts_from=str(earlier.folder))
