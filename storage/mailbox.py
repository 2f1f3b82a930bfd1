"""Updates received and not yet handled, and replies written and not yet sent."""

from collections import Counter
from collections.abc import Collection
from itertools import chain, islice
from typing import Literal, NamedTuple

from storage.connection import Connection

Box = Literal["inbox", "outbox"]
Lane = tuple[int, int]  # a chat and a user

WATCHED = 0  # stands for the chat, in the lane of what comes from a user's connected chats
LOOK_AHEAD = 300  # further than a flood from one user may reach


class Pending(NamedTuple):
    place: int
    body: bytes
    starts: int  # how often its job has been begun


def is_new(connection: Connection, bot: int, update_id: int, mark: str, now: int) -> bool:
    """True the first time only."""
    sql = "INSERT OR IGNORE INTO seen VALUES (?, ?, ?, ?)"
    return connection.execute(sql, (bot, update_id, mark, now)).rowcount > 0


def put(connection: Connection, box: Box, lane: Lane, body: bytes) -> int:
    sql = f"INSERT INTO {box} (chat, user, body) VALUES (?, ?, ?)"
    return connection.execute(sql, (*lane, body)).lastrowid or 0


def unsent(connection: Connection) -> list[tuple[int, bytes]]:
    return connection.execute("SELECT id, body FROM outbox ORDER BY id").fetchall()


def missing(connection: Connection, places: list[int]) -> set[int]:
    """Those that are no longer in the outbox."""
    sql = "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT id FROM outbox)"
    return {place for (place,) in connection.execute(sql, (places,))} if places else set()


def next_up(connection: Connection, most: int, skipping: Collection[Lane]) -> list[Pending]:
    """Lanes take turns: each one's first update is chosen before any one's second."""
    rows = connection.execute(
        """SELECT chat, user, id, body, starts FROM inbox WHERE chat != ?
        AND json_array(chat, user) NOT IN (SELECT value FROM json_each(?)) ORDER BY id LIMIT ?""",
        (WATCHED, list(skipping), most and most + LOOK_AHEAD),
    )
    turns: Counter[Lane] = Counter()
    by_turn: list[list[tuple[int, bytes, int]]] = []
    for chat, user, place, body, starts in rows:
        turn = turns.get((chat, user), 0)
        turns[chat, user] = turn + 1
        if turn == len(by_turn):
            by_turn.append([])
        by_turn[turn].append((place, body, starts))
        if len(by_turn[0]) == most:
            break
    rows.close()
    return [Pending(*row) for row in sorted(islice(chain(*by_turn), most))]


def next_watched(
    connection: Connection, most: int, skipping: Collection[int]
) -> list[tuple[int, bytes]]:
    sql = """SELECT id, body FROM inbox
        WHERE chat = ? AND user NOT IN (SELECT value FROM json_each(?)) ORDER BY id LIMIT ?"""
    return connection.execute(sql, (WATCHED, list(skipping), most)).fetchall()


def count_start(connection: Connection, place: int) -> None:
    connection.execute("UPDATE inbox SET starts = starts + 1 WHERE id = ?", (place,))


def remove_earlier(connection: Connection, user: int, place: int) -> None:
    """Drops a user's updates from before `place`, and their unsent replies, in every chat."""
    connection.execute("DELETE FROM inbox WHERE user = ? AND id < ?", (user, place))
    connection.execute("DELETE FROM outbox WHERE user = ?", (user,))


def remove(connection: Connection, box: Box, ids: list[int]) -> None:
    if ids:
        connection.execute(
            f"DELETE FROM {box} WHERE id IN (SELECT value FROM json_each(?))", (ids,)
        )
