"""Whose each Secretary mode connection is, and the messages that wait for that to be known."""

from storage.connection import Connection


def find(connection: Connection, link: str) -> int | None:
    row = connection.execute("SELECT user FROM connections WHERE id = ?", (link,)).fetchone()
    return row[0] if row else None


def add(connection: Connection, link: str, user: int) -> None:
    connection.execute("INSERT OR REPLACE INTO connections VALUES (?, ?)", (link, user))


def remove(connection: Connection, user: int) -> None:
    connection.execute("DELETE FROM connections WHERE user = ?", (user,))


def is_connected(connection: Connection, user: int) -> bool:
    sql = "SELECT 1 FROM connections WHERE user = ?"
    return connection.execute(sql, (user,)).fetchone() is not None


def set_aside(connection: Connection, link: str, body: bytes) -> None:
    connection.execute("INSERT INTO unclaimed (connection, body) VALUES (?, ?)", (link, body))


def unknown(connection: Connection) -> set[str]:
    return {link for (link,) in connection.execute("SELECT DISTINCT connection FROM unclaimed")}


def claim(connection: Connection, link: str) -> list[bytes]:
    """Takes out what was set aside, oldest first."""
    sql = "DELETE FROM unclaimed WHERE connection = ? RETURNING id, body"
    return [body for _, body in sorted(connection.execute(sql, (link,)))]
