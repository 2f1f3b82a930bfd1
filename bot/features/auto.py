"""/auto: connecting the bot to one's own chats, so that it counts with no typing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot import counts, seen, tracking
from bot.core import text
from bot.core.buttons import Rows, label
from bot.core.messages import Reply, Seen
from bot.core.registry import action, command
from bot.core.text import html, lines, shown
from bot.core.turn import Turn
from bot.features import odds, people, undo
from bot.timeline import Beat
from storage import chats, entries
from storage.models import Chat, Person

OFFERS = 3

KEEPS = (
    "I keep only who wrote to whom, and when: never the words. They do pass through my host's "
    "server, and are dropped on arrival. I never write in those chats."
)
_BLIND = "I can't see calls, reactions, or that you have paused a chat. /history mends those."
_LEAVING_OUT = "/archive stops counting someone. To hide a chat from me, take it off in Telegram."
_HOW = "In Telegram, open Settings → Chat Automation, add @{}, and choose the chats."


@command("/auto", "Let me count by myself", topic="Manage", where="private")
def auto_command(turn: Turn, _: str) -> Reply:
    book = turn.book
    if book.auto == "on":
        reply = Reply(_about(turn, "Counting by myself is on."), [[stop.button("Stop")]])
    elif book.auto == "stopped":
        reply = Reply(
            "Counting by myself is stopped. Telegram still sends me those chats until you remove "
            "me under Settings → Chat Automation, and I drop them.",
            [[start.button("Start again")]],
        )
    elif not turn.host.bot_name:
        return Reply("Counting by myself works on Telegram. Here, /import reads a chat export.")
    else:
        how = _HOW.format(turn.host.bot_name)
        if not turn.host.can_connect:
            how = "First, whoever hosts me must switch on Secretary Mode in BotFather."
        reply = Reply(lines("I can count your chats with no typing. It is off.", how, "", KEEPS))
    reply.add_buttons(*merge_offers(turn))
    return reply


def _about(turn: Turn, headline: str) -> str:
    wait = text.wait(counts.wait_hours(turn.book))
    rule = f"A message after a day's quiet is one try, and a reply counts within {wait}."
    return lines(html("<b>{}</b>", headline), rule, "", KEEPS, _BLIND, _LEAVING_OUT)


@action("auto_stop")
def stop(turn: Turn) -> Reply:
    if turn.book.auto == "on":
        seen.look_away(turn.book)
        turn.book.mark(auto="stopped")
    return auto_command(turn, "")


@action("auto_start")
def start(turn: Turn) -> Reply:
    if turn.book.auto == "stopped":
        turn.book.mark(auto="on", auto_since=turn.time)
    return auto_command(turn, "")


def connected(turn: Turn, *, enabled: bool) -> Reply | None:
    """Telegram also says this whenever the user edits the connection, which changes nothing."""
    book = turn.book
    if not enabled and book.auto in ("on", "stopped"):
        if book.auto == "on":
            seen.look_away(book)
        book.mark(auto="off", auto_since=int(turn.host.clock()))
    if not enabled or book.auto in ("on", "stopped"):
        return None
    # A connection that is switched on again may still bear the date on which it was first made.
    book.mark(auto="on", auto_since=max(turn.time, book.auto_since))
    notice = lines(_about(turn, "I now count those chats by myself, silently."), "/auto stops it.")
    return Reply(notice)


def see(turn: Turn, messages: Sequence[Seen]) -> Reply | None:
    """A message shows that the bot is connected, even if Telegram never said so."""
    book, notice = turn.book, None
    if book.auto == "" or (book.auto == "off" and turn.time > book.auto_since):
        notice = connected(turn, enabled=True)
    if book.auto == "on":
        by_contact: dict[int, list[Beat]] = defaultdict(list)
        for each in messages:
            by_contact[each.contact].append(
                (each.time or turn.time, "them" if each.outgoing else "me")
            )
        names = {each.contact: each.name for each in messages}
        for contact, beats in by_contact.items():
            seen.see(book, contact, names[contact], beats)
    return notice


def about_chats(turn: Turn, person: Person) -> str | None:
    """For the card of someone whose chat was seen: what a reply means, and who writes first."""
    if not person.contacts:
        return None
    mine, theirs = (entries.tally(turn.book, person.id, side).total for side in ("them", "me"))
    return lines(
        f"A reply is one within {text.wait(counts.wait_hours(turn.book))}",
        f"You started {mine:,}, they started {theirs:,}",
    )


def merge_offers(turn: Turn, only: Person | None = None) -> Rows:
    """They wait on cards, since a message would put names on a lock screen."""
    return [
        [
            merge.button(f"Merge {label(new)} into {label(old)}", new, old),
            keep_apart.button("Not the same", chat),
        ]
        for chat, new, old in _lookalikes(turn)
        if only is None or only.id in (new.id, old.id)
    ][:OFFERS]


def _lookalikes(turn: Turn) -> Iterator[tuple[Chat, Person, Person]]:
    book = turn.book
    for chat in chats.with_lookalikes(book) if book.auto else []:
        new, old = chats.person_of(book, chat.contact), book.get(Person, chat.lookalike)
        if new and old and new.id != old.id and not (new.archived or old.archived):
            yield chat, new, old


@action("merge_seen")
def merge(turn: Turn, new: Person, old: Person) -> Reply:
    people.join(turn.book, new, old)
    tracking.drop_typed_twins(turn.book, old)
    names = shown(new.name), shown(old.name)
    card = odds.stance(turn, old, html("{} and {} are now one.", *names))
    return undo.offer(turn, html("merging {} into {}", *names), card)


@action("keep_apart")
def keep_apart(turn: Turn, chat: Chat) -> Reply:
    turn.book.change(chat, lookalike=0)
    return undo.offer(turn, "keeping two people apart", Reply("All right, they stay two people."))
