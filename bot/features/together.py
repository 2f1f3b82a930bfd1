"""/together: each group member's record of one person, on one line."""

from markupsafe import Markup

from bot import counts
from bot.core import picker, text
from bot.core.cards import both, line
from bot.core.messages import Reply
from bot.core.registry import action, command
from bot.core.text import html, lines, of, shown, title
from bot.core.turn import Pick, Turn
from bot.counts import Record
from bot.errors import UserError, quoted
from bot.percent import exact_percent, percent
from bot.stats.rate import NEUTRAL, Belief
from storage import groups
from storage.models import Person

MEMBERS_SHOWN = 9  # each needs a one-cell marker


@command(
    "/together NAME",
    "Everyone's record of one person, on one line",
    "sam",
    topic="Look",
    where="group",
    menu=5,
)
def together_command(turn: Turn, typed: str) -> Reply | Pick:
    if not typed:
        return Pick("Who has the group been writing to?", [show.button])
    person = picker.resolve(turn, typed)
    if not _records(turn, person):
        person = picker.known_or_stranger(turn, typed)
    return show(turn, person)


@action("together")
def show(turn: Turn, person: Person) -> Reply:
    members = _records(turn, person)
    if not members:
        problem = f"Nobody here has an outcome for {quoted(person.name)} yet."
        raise UserError(problem, "/people")
    return _card(person.name, members)


def pooled(turn: Turn, person: Person) -> Belief | None:
    """None if nobody in the group has an outcome for them."""
    members = _records(turn, person)
    return _pool(members) if members else None


def _pool(members: list[tuple[str, Record]]) -> Belief:
    tallies = [record.tally for _, record in members]
    return Belief(sum(each.yes for each in tallies), sum(each.tries for each in tallies))


def _records(turn: Turn, person: Person) -> list[tuple[str, Record]]:
    """Each member's name and record, if they have any outcomes for the person."""
    found = groups.records_of(turn.book, person.key)
    records = ((name, counts.of_person(book, theirs, turn.time)) for name, book, theirs in found)
    return [(name, record) for name, record in records if record.tally.tries]


def _card(name: str, members: list[tuple[str, Record]]) -> Reply:
    pooled = _pool(members)
    listed = dict(enumerate(members[:MEMBERS_SHOWN], start=1))
    unlisted = len(members) - len(listed)

    def row(number: int, member: str, belief: Belief) -> Markup:
        figures = f"{of(belief.hits, belief.tries)}, Bayesian {percent(belief.bayesian)}"
        if belief.outlook != NEUTRAL:
            figures += f" (outlook {exact_percent(belief.outlook)})"
        who = shown(text.shorten(member, 20) or "A member")
        return html("{}. {}: {}", number, who, figures)

    markers = {str(number): record.belief.bayesian for number, (_, record) in listed.items()}
    return Reply(
        lines(
            html("{}, by this group's count", title(name)),
            *(row(number, member, record.belief) for number, (member, record) in listed.items()),
            f"And {unlisted:,} more." if unlisted else None,
            line(markers | {"A": pooled.bayesian}),
            f"All of you (A): {of(pooled.hits, pooled.tries)}",
            both(pooled),
            text.unconfirmed(sum(record.tally.overdue for _, record in members)),
            "That assumes they treat you all alike.",
        )
    )
