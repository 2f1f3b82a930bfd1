"""A group's bets. Each is in its asker's book, and each guess in its guesser's, in that group."""

from itertools import starmap
from typing import NamedTuple

from storage.book import Book
from storage.entries import live_by
from storage.models import Entry, Guess

_BETS = f"(SELECT * FROM {live_by('entries_by_bet')} WHERE bet NOTNULL)"
_TOKEN = "json_extract(e.bet, '$.token')"


class Scored(NamedTuple):
    """A guess on a bet that is settled."""

    user: int
    name: str
    token: int
    chance: float
    replied: bool
    bayesian: float
    frequentist: float | None


def find(book: Book, token: int) -> tuple[Book, Entry] | None:
    """The asker's book and attempt, if the bet is in this book's chat."""
    found = book.connection.execute(
        f"""SELECT user, user_name, e.id FROM {_BETS} e CROSS JOIN books ON books.id = e.book
        WHERE {_TOKEN} = ? AND chat = ?""",
        (token, book.chat),
    ).fetchone()
    if found is None:
        return None
    asker = book if found[0] == book.user else Book(book.connection, book.chat, *found[:2])
    attempt = asker.get(Entry, found[2])
    return (asker, attempt) if attempt else None


def set_guess(book: Book, token: int, chance: float) -> None:
    book.update(book.first(Guess, "AND bet = ?", token) or Guess(0, token, chance), chance=chance)


def guesses(book: Book, token: int) -> list[tuple[str, float]]:
    """Each guesser's name and guess."""
    sql = """SELECT user_name, chance FROM guesses CROSS JOIN books ON books.id = book
        WHERE bet = ? AND chat = ? ORDER BY user_name, user"""
    return book.connection.execute(sql, (token, book.chat)).fetchall()


def count_guesses(book: Book) -> int:
    sql = "SELECT count(*) FROM books CROSS JOIN guesses ON books.id = book WHERE chat = ?"
    return int(book.connection.execute(sql, (book.chat,)).fetchone()[0])


def scored(book: Book) -> list[Scored]:
    rows = book.connection.execute(
        f"""SELECT b.user, b.user_name, g.bet, chance, outcome = 'yes',
            json_extract(e.bet, '$.bayesian'), json_extract(e.bet, '$.frequentist')
        FROM books b CROSS JOIN guesses g ON g.book = b.id CROSS JOIN {_BETS} e ON {_TOKEN} = +g.bet
        CROSS JOIN books asker ON asker.id = e.book
        WHERE b.chat = ?1 AND asker.chat = ?1 AND outcome IN ('yes', 'no')""",
        (book.chat,),
    )
    return list(starmap(Scored, rows))
