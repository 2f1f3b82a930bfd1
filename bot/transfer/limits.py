"""How much a file may hold."""

from bot.errors import UserError
from storage.models import MAX_ENTRIES, MAX_PEOPLE

MB = 2**20
MAX_DOWNLOAD = 20 * MB  # what Telegram lets a bot fetch
MAX_UPLOAD = 50_000_000  # and send
MAX_UNPACKED = 200 * MB  # anything but a chat export, which is never held whole
MAX_CHAT_EXPORT = 2048 * MB
MAX_PIECE = MB  # one line of a table, or one value in JSON


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        shown = f"{limit // (1024 * MB)} GB" if limit >= 1024 * MB else f"{limit // MB} MB"
        raise UserError(f"{what} is too large: the limit is {shown}.")


def check_entries(count: int) -> None:
    if count > MAX_ENTRIES:
        raise UserError(f"A book holds up to {MAX_ENTRIES:,} entries, and this file has more.")


def check_people(count: int) -> None:
    if count > MAX_PEOPLE:
        raise UserError(f"A book holds up to {MAX_PEOPLE:,} people, and this file has more.")
