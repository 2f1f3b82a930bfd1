"""The one door. A message goes in, its reply comes out as data, and nothing is sent."""

import logging
from collections.abc import Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from markupsafe import Markup

from bot import edits, seen
from bot.core import dispatch, refusals, seals
from bot.core.messages import (
    Blocked,
    Connected,
    Edit,
    File,
    Forward,
    Incoming,
    Joined,
    Missed,
    Moved,
    Other,
    Rank,
    Reply,
    Seen,
    Tap,
    Text,
)
from bot.core.registry import ACTIONS, COMMANDS
from bot.core.text import addressed, html
from bot.core.turn import Host, Job, Turn
from bot.errors import NoticeError, UserError
from bot.features import auto, checkins, guide, imports, plain_words, undo
from bot.features.plain_words import Command
from bot.parsing.words import meaning, split_command
from bot.transfer import apply, export
from bot.transfer.plan import plan_merge
from storage import erasure, groups, journal, reminders
from storage.book import Book
from storage.connection import Connection
from storage.errors import StorageError, is_fault

log = logging.getLogger(__name__)

TERMINAL_USER = 0  # no Telegram user has this id


@dataclass(frozen=True, slots=True)
class Allowed:
    """Who may use the bot."""

    users: frozenset[int] = frozenset()
    everyone: bool = False

    def __contains__(self, user: int) -> bool:
        return user in self.users or (self.everyone and user != TERMINAL_USER)

    def admits(self, turn: Turn) -> bool:
        """In a group, an allowed user who uses the bot admits the other members too."""
        book = turn.book
        if book.private:
            return book.user in self
        if book.user in self and not turn.incoming.anonymous:
            groups.sponsor(book.connection, book.chat, book.user)
            return True
        return self.everyone or any(
            user in self for user in groups.sponsors(book.connection, book.chat)
        )


@dataclass(frozen=True, slots=True)
class App:
    host: Host
    allowed: Allowed

    def handle(
        self, connection: Connection, incoming: Incoming, *, again: bool = False
    ) -> Reply | Job | None:
        """Runs inside the caller's transaction. Only a fault of the storage escapes.

        `again` says that this very update began a job, and a crash came before the reply.
        """
        try:
            with connection.savepoint():
                turn = self.turn(connection, incoming)
                result = self._route(turn, again)
                if isinstance(result, Reply):
                    seals.seal(turn.book, _addressed(turn, result), turn.time)
                    plain_words.expect_answer(turn, result)
                return result
        except Exception as error:
            if is_fault(error):
                raise
            log.exception(
                "A %s update failed, and changed nothing", type(incoming).__name__.lower()
            )
            return refusals.our_fault()

    def see(self, connection: Connection, messages: Sequence[Seen]) -> Reply | None:
        """`handle`, for several of one user's seen messages at once."""
        if messages[0].user not in self.allowed:
            return None
        with connection.savepoint():
            return auto.see(self.turn(connection, messages[0]), messages)

    def listened(self, connection: Connection, until: int) -> None:
        seen.listened(connection, until)

    def resume(self, connection: Connection) -> None:
        seen.resume(connection, int(self.host.clock()))

    def run_job(self, path: Path, incoming: Incoming, job: Job, *fetched: object) -> Reply:
        """Does slow work on a connection of its own. `fetched` is what the job asked for."""
        try:
            with closing(Connection(path)) as connection:
                turn = replace(self.turn(connection, incoming), source=job.source)
                try:
                    reply = job.work(turn, *job.args, *fetched)
                except UserError as error:
                    reply = refusals.mistake(error.problem, error.example)
                if reply.buttons:
                    with connection.transaction():
                        seals.seal(self.turn(connection, incoming).book, reply, turn.time)
                return _addressed(turn, reply)
        except StorageError as error:
            log.warning("%s", error)
        except Exception:
            log.exception("A job failed")
        return refusals.our_fault()

    def users_to_check(
        self, connection: Connection, among: Sequence[int] | None = None
    ) -> list[int]:
        """Who may be owed a check-in. It is cheap enough to ask every few seconds."""
        users = reminders.users_to_consider(connection, int(self.host.clock()), among)
        return [user for user in users if user in self.allowed]

    def check_ins(
        self, connection: Connection, among: Sequence[int] | None = None
    ) -> list[checkins.CheckIn]:
        users = self.users_to_check(connection, among)
        turns = (self.turn(connection, Text(user, user)) for user in users)
        return list(filter(None, map(checkins.take, turns)))

    def turn(self, connection: Connection, incoming: Incoming) -> Turn:
        """Opens the sender's book afresh, in whichever chat their group has become."""
        chat = incoming.chat if incoming.private else groups.current_id(connection, incoming.chat)
        book = Book(connection, chat, incoming.user, incoming.user_name)
        time = int(self.host.clock()) if incoming.time is None else incoming.time
        source = incoming.source if isinstance(incoming, Text | Edit) else ""
        return Turn(self.host, incoming, book, time, source)

    def _route(self, turn: Turn, again: bool) -> Reply | Job | None:
        match incoming := turn.incoming:
            case Text():
                return self._text(turn, incoming.text, again)
            case Tap():
                tap = partial(_tap, incoming.data, self._admits(turn), again)
                return dispatch.explained(turn, tap)
            case Edit() if self._admits(turn) and not incoming.anonymous:
                return edits.correct(turn, incoming.text)
            case File():
                receive = partial(
                    imports.receive,
                    ref=incoming.upload.ref,
                    size=incoming.upload.size,
                    name=incoming.upload.name,
                )
                return _refusal(turn, self._admits(turn)) or dispatch.explained(turn, receive)
            case Forward():
                turn.end_prompt()
                offer = partial(
                    plain_words.offer_forward, name=incoming.name, sent_at=incoming.sent_at
                )
                return _refusal(turn, self._admits(turn)) or dispatch.explained(turn, offer)
            case Other():
                return _refusal(turn, self._admits(turn)) or plain_words.other(turn, incoming.album)
            case Seen():
                return self.see(turn.book.connection, [incoming])
            case Connected() if incoming.user in self.allowed:
                return auto.connected(turn, enabled=incoming.enabled)
            case Joined() if self._admits(turn) and not incoming.private:
                first = groups.greet_once(turn.book.connection, turn.book.chat)
                return guide.greeting(self.host.bot_name) if first else None
            case Moved():
                _move_group(turn, incoming.chat, incoming.moved_to)
            case Blocked() | Missed():
                checkins.owe_again(turn.book, blocked=isinstance(incoming, Blocked))
        return None

    def _admits(self, turn: Turn) -> bool:
        """Hearing from a user also shows that they are back, so check-ins resume."""
        if turn.book.paused or turn.book.ignored:
            turn.book.mark(paused=False, ignored=0)
        return self.allowed.admits(turn)

    def _text(self, turn: Turn, text: str, again: bool) -> Reply | Job | None:
        typed = split_command(text, self.host.bot_name)
        chosen = COMMANDS.get(typed[0]) if typed else None
        if not (chosen or turn.incoming.private):
            return None
        admitted = self._admits(turn)
        if refusal := _refusal(turn, admitted or bool(chosen and chosen.for_anyone)):
            return refusal
        if typed and chosen:
            turn.end_prompt()
            result = _command(turn, plain_words.with_slash(turn, *typed))
            if isinstance(result, Reply) and not admitted:
                result.rank = Rank.GUEST
            return result
        if typed:  # `/applied acme` is a sentence with a slash in front
            turn.end_prompt()
            stated = plain_words.statement(turn, " ".join(typed))
            # But `/answered sam yes` may well mean /replied, so it is never taken for /me.
            return _command(turn, stated if stated and stated.name != "me" else Command(*typed))
        if data := plain_words.button_meant(turn, text):
            return dispatch.explained(turn, partial(_tap, data, admitted, again))
        if command := plain_words.read(turn, text):
            return _command(turn, command)
        return plain_words.not_understood(turn, text)


def _addressed(turn: Turn, reply: Reply) -> Reply:
    if not turn.incoming.private:
        reply.text = addressed(reply.text, turn.host.bot_name)
    return reply


def _refusal(turn: Turn, admitted: bool) -> Reply | None:
    if turn.incoming.anonymous:
        return refusals.anonymous()
    if admitted:
        return None
    reply = refusals.stranger(turn.book.user)
    reply.rank = Rank.REFUSAL
    return reply


def _command(turn: Turn, command: Command) -> Reply | Job:
    name, text, sentence = command

    def run(turn: Turn) -> Reply | Job:
        turn.end_prompt()  # a mistake rolls this back, so that the question can be answered again
        result = plain_words.run(turn, sentence) if sentence else dispatch.run(turn)
        if turn.book.prompt:
            dispatch.note_mistake(turn)
        return result

    chosen = COMMANDS.get(name)
    # An unknown word is left out of the digest, since it might be someone's name.
    digest = meaning(name if chosen else "", text) if not chosen or chosen.editable else ""
    if sentence and digest:
        digest = edits.SAID + digest
    return dispatch.explained(replace(turn, command=name, text=text, meaning=digest), run)


def _tap(data: str, admitted: bool, again: bool, turn: Turn) -> Reply | Job:
    press = seals.unseal(turn.book, data)
    if press is None or press.action not in ACTIONS:
        raise NoticeError(
            "That button has expired, or what it was for is gone."
            if turn.incoming.private
            else "That button is someone else's, or has expired."
        )
    chosen = ACTIONS[press.action]
    if not (admitted or chosen.for_anyone):
        raise NoticeError("You no longer have access to this bot.")
    if made := journal.made_by(turn.book, press.nonce):
        if again:
            return Job("files", _conclude, (made[0].id, made[0].summary))
        raise NoticeError("That one is already done.")
    turn.end_prompt()
    result = chosen.run(replace(turn, source=press.nonce), press.args)
    return replace(result, source=press.nonce) if isinstance(result, Job) else result


def _conclude(turn: Turn, change_id: int, summary: str) -> Reply:
    """Finishes a job whose change was made just before a crash, and gives the card that it owed."""
    apply.complete(turn.book, turn.time)
    return Reply(html("Done: {}.", Markup(summary)), [[undo.button(change_id)]])


def _move_group(turn: Turn, old: int, new: int) -> None:
    """If a member logged in the supergroup before we heard of the move, both books become one."""
    connection, clock = turn.book.connection, turn.host.clock
    for user in groups.move(connection, old, new):
        book, newer = Book(connection, old, user), Book(connection, new, user)
        plan = plan_merge(book, export.record(newer))
        if plan.rows or plan.changes or plan.additions:
            apply.finish(plan, apply.stage(plan, clock, nullcontext), clock)
            journal.record(book, "what you logged while this group was being upgraded")
        erasure.drop(newer)
    groups.move(connection, old, new)
