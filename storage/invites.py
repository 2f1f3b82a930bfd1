"""A book's own signs, and how they turned out."""

from storage.book import Book
from storage.models import Sign, Tally


def find(book: Book, name: str) -> Sign | None:
    return book.first(Sign, "AND name = ?", name)


def record(book: Book, sign: Sign) -> Tally:
    yes, tries = book.connection.execute(
        "SELECT total(interested), count(*) FROM sign_outcomes WHERE book = ? AND sign = ?",
        (book.id, sign.name),
    ).fetchone()
    return Tally(yes=int(yes), no=tries - int(yes))
