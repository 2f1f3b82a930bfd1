"""A new tag that looks like a slip for one in use, and the button that mends it."""

from collections import Counter
from dataclasses import replace

from bot.core.messages import Reply
from bot.core.registry import action
from bot.core.turn import Turn
from bot.errors import NoticeError
from bot.features import odds, replied
from bot.parsing.names import near_miss
from bot.parsing.statements import Statement
from storage import entries, journal
from storage.models import Change, Side


def offer(
    turn: Turn, reply: Reply, change: Change, statements: list[Statement], side: Side
) -> None:
    typed = Counter(tag for each in statements for tag in each.tags)
    for tag, uses in typed.items():
        if tag in turn.book.tags or entries.tally(turn.book, tag).total > uses:
            continue
        if meant := near_miss(tag, [each for each in entries.tags(turn.book) if each != tag]):
            mended = [
                replace(each, tags=tuple(meant if own == tag else own for own in each.tags))
                for each in statements
            ]
            label = f"I meant {odds.tag_label(meant)}"
            reply.add_buttons([log_again.once(label, change, turn.time, mended, side)])
            return


@action("retag", draft=True)
def log_again(
    turn: Turn, change: Change, time: int, statements: list[Statement], side: Side
) -> Reply:
    """Takes a message back, and logs it as it was meant."""
    if not journal.undo(turn.book, change):
        raise NoticeError("That entry has changed since, so I left it. See /history.")
    return replied.log_all(replace(turn, command="replied", time=time), statements, side)
