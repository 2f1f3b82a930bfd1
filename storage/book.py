"""A book: one person's records in one chat, and a journal of what is being done to them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from itertools import starmap
from typing import Any, Literal, NamedTuple

from msgspec.structs import asdict, astuple

from storage.connection import Connection
from storage.models import Entry, Person, Row, Settings, Tag

Values = dict[str, Any]

_LOAD = f"""SELECT books.id, last_id, prompt, prompted, paused, ignored, auto, auto_since,
    {", ".join(f"settings.{name}" for name in Settings.__struct_fields__)}
    FROM books LEFT JOIN settings ON book = books.id WHERE chat = ? AND user = ?"""
_UNSTORED: tuple[Any, ...] = (0, 0, "", 0, False, 0, "", 0, 0)


class Step(NamedTuple):
    """One write, with enough to reverse it.

    An insert has no `before`, and a delete no `after`. To be reversed, a row must still hold
    `after`, which for an insert may be empty.
    """

    table: str
    ids: list[int]
    before: Values | None
    after: Values | None


@cache
def columns(kind: type[Row]) -> str:
    return ", ".join(kind.__struct_fields__)


@cache
def insertion(kind: type[Row]) -> str:
    marks = ", ".join("?" for _ in kind.__struct_fields__)
    return f"INSERT INTO {kind.table} (book, {columns(kind)}) VALUES (?, {marks})"


@cache
def _selection(kind: type[Row], via: str) -> str:
    return f"SELECT {columns(kind)} FROM {via or kind.table} WHERE book = ?"


def _assignments(values: Values) -> str:
    return " = ?, ".join(values) + " = ?"


class Book:
    """Every read and write here is confined to one book.

    `add`, `change` and `remove` note their steps, which is all that undo needs. A book is stored
    on its first write; until then its `id` is 0. An instance lasts for one piece of work.
    """

    def __init__(self, connection: Connection, chat: int, user: int, user_name: str = "") -> None:
        self.connection = connection
        self.chat = chat
        self.user = user
        self.user_name = "" if chat == user else user_name
        self.steps: list[Step] = []
        self.mentions: set[str] = set()  # the keys of the people looked up or written
        self.refresh()

    def refresh(self) -> None:
        """Reads the book's own columns and its settings, which a rollback or an undo outdates."""
        self.id: int
        self.last_id: int
        self.prompt: str
        self.prompted: int
        self.paused: bool
        self.ignored: int
        self.auto: Literal["", "on", "stopped", "off"]
        self.auto_since: int
        row = self.connection.execute(_LOAD, (self.chat, self.user)).fetchone() or _UNSTORED
        self.id, self.last_id, self.prompt, self.prompted, self.paused, self.ignored = row[:6]
        self.auto, self.auto_since = row[6:8]
        self.settings = Settings(*row[8:]) if row[8] else Settings(0)
        vars(self).pop("tags", None)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """On an error, rolls back what was written inside, and forgets what was read."""
        try:
            with self.connection.savepoint():
                yield
        except Exception:
            self.steps, self.mentions = [], set()
            self.refresh()
            raise

    @property
    def private(self) -> bool:
        return self.chat == self.user

    @cached_property
    def tags(self) -> dict[str, Tag]:
        """The tags that have settings of their own."""
        return {tag.name: tag for tag in self.select(Tag)}

    def stream[R: Row](
        self, kind: type[R], clauses: str, *values: object, via: str = ""
    ) -> Iterator[R]:
        """The book's rows that meet the SQL `clauses`, from their table or `via` a view of it."""
        sql = f"{_selection(kind, via)} {clauses}"
        return starmap(kind, self.connection.execute(sql, (self.id, *values)))

    def select[R: Row](
        self, kind: type[R], clauses: str = "", *values: object, via: str = ""
    ) -> list[R]:
        return list(self.stream(kind, clauses, *values, via=via))

    def first[R: Row](
        self, kind: type[R], clauses: str = "", *values: object, via: str = ""
    ) -> R | None:
        sql = f"{_selection(kind, via)} {clauses} LIMIT 1"
        if not (rows := self.connection.execute(sql, (self.id, *values)).fetchall()):
            return None
        row = kind(*rows[0])
        self._mention(row)
        return row

    def get[R: Row](self, kind: type[R], row_id: int) -> R | None:
        """An entry of an import that is unfinished or undone is not found."""
        via = "live_entries" if kind is Entry else kind.table
        return self.first(kind, "AND id = ?", row_id, via=via)

    def add[R: Row](self, row: R, *, undo_only_if: Values | None = None) -> R:
        """Stores a row, giving it an id unless it is coming back with its old one.

        Undo removes it again, provided that it still holds the values in `undo_only_if`.
        """
        self.insert(row)
        self.steps.append(Step(row.table, [row.id], None, undo_only_if or {}))
        self._mention(row)
        return row

    def change(self, row: Row, **values: Any) -> None:
        """Changes a row, in memory too. One that is not stored yet is added first."""
        changed = {name: value for name, value in values.items() if getattr(row, name) != value}
        if not changed:
            return
        if not row.id and isinstance(row, Person):
            self.add(row)  # Undo may leave blank settings behind, but not a name
        elif not row.id:
            self.insert(row)
        before = {name: getattr(row, name) for name in changed}
        self.change_all(type(row), [row.id], before, changed)
        self._mention(row)
        for name, value in changed.items():
            setattr(row, name, value)
        self._mention(row)  # a renamed person is involved under both keys

    def change_all(self, kind: type[Row], ids: list[int], before: Values, after: Values) -> bool:
        """Changes those of the rows that still hold `before`. False if none did."""
        # The + keeps SQLite from using an index on that column, so that it goes by the ids.
        unchanged = " AND ".join(f"+{name} IS ?" for name in before)
        rows = self.connection.execute(
            f"""UPDATE {kind.table} SET {_assignments(after)}
            WHERE book = ? AND id IN (SELECT value FROM json_each(?)) AND {unchanged}
            RETURNING id""",
            (*after.values(), self.id, ids, *before.values()),
        )
        if changed := [row_id for (row_id,) in rows]:
            self.steps.append(Step(kind.table, changed, before, after))
        return bool(changed)

    def remove(self, row: Row) -> None:
        self._mention(row)
        self.delete(row)
        self.steps.append(Step(row.table, [row.id], asdict(row), None))

    def insert[R: Row](self, row: R) -> R:
        """`add`, for what is not to be undone."""
        row.id = row.id or self.take_ids(1)
        self.connection.execute(insertion(type(row)), (self.id, *astuple(row)))
        return row

    def update(self, row: Row, **values: Any) -> None:
        """`change`, for what is not to be undone."""
        if not row.id:
            self.insert(row)
        sql = f"UPDATE {row.table} SET {_assignments(values)} WHERE book = ? AND id = ?"
        self.connection.execute(sql, (*values.values(), self.id, row.id))
        for name, value in values.items():
            setattr(row, name, value)

    def delete(self, row: Row) -> None:
        """`remove`, for what is not to be undone."""
        sql = f"DELETE FROM {row.table} WHERE book = ? AND id = ?"
        self.connection.execute(sql, (self.id, row.id))

    def take_ids(self, count: int) -> int:
        """The first of `count` ids that this book has never used."""
        signed = {"user_name": self.user_name} if self.user_name else {}
        self.mark(last_id=self.last_id + count, **signed)
        return self.last_id - count + 1

    def mark(self, **values: object) -> None:
        """Sets the book's own columns. These are bookkeeping, and never undone."""
        if not self.id:
            sql = "INSERT INTO books (chat, user) VALUES (?, ?)"
            self.id = self.connection.execute(sql, (self.chat, self.user)).lastrowid or 0
        sql = f"UPDATE books SET {_assignments(values)} WHERE id = ?"
        self.connection.execute(sql, (*values.values(), self.id))
        vars(self).update(values)

    def _mention(self, row: Row) -> None:
        if isinstance(row, Person):
            self.mentions.add(row.key)
