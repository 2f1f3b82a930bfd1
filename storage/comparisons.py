"""Whom the entries of a tag went to, for comparing it with another."""

from storage.book import Book


def tries_by_person(book: Book, tag: str) -> dict[int, int]:
    """The tries that count for a tag, by person's id. This reads the whole book."""
    # Each + keeps SQLite off an index, since reading the table in its own order is twice as quick.
    rows = book.connection.execute(
        """SELECT person, count(*) FROM live_entries WHERE book = ? AND side = 'them'
        AND +known NOTNULL AND state NOT LIKE 'early %' AND ? IN (SELECT value FROM json_each(tags))
        GROUP BY +person""",
        (book.id, tag),
    )
    return dict(rows.fetchall())
