"""/invite: what a sign means, by Bayes' theorem, and what that assumes."""

import re

from bot.core import buttons, picker, signs, text
from bot.core.cards import both, line
from bot.core.dispatch import Asked
from bot.core.messages import Button, Reply
from bot.core.registry import action, command
from bot.core.signs import IMPOSSIBLE, Seen, before_and_after, so_many, working
from bot.core.text import code, html, lines, of, shown, title
from bot.core.turn import Turn
from bot.errors import UserError
from bot.features import chart, interest, new_sign, undo
from bot.parsing.chances import split_chances
from bot.parsing.names import clean_name, name_key, near_miss
from bot.parsing.words import parse_answer
from bot.percent import exact_percent, percent
from bot.stats.bayes import posterior
from bot.stats.rate import Belief
from storage import invites
from storage.models import Sign, SignOutcome, Tally

SIGNS_OFFERED = 12
_FROM = re.compile(" from ", re.IGNORECASE)
_NOT = re.compile("not? ", re.IGNORECASE)


@command(
    "/invite [not] SIGN [from NAME]",
    "What does an invite really mean?",
    "netflix",
    "not netflix",
    "netflix from sam",
    "coffee 70% 40%",
    "netflix yes",
    topic="Read a sign",
    menu=7,
    editable=True,
)
def invite_command(turn: Turn, typed: str) -> Reply:
    if not typed:
        return _pick(turn)
    what, whose, chances = _parts(turn, typed.replace("\n", " "))
    seen = _define(turn, what, *chances) if chances else _seen(turn, what)
    if seen is None:
        return _outcome(turn, what) or _unknown(turn, what, whose)
    if whose:
        return interest.keep(turn, seen, whose)
    summary = html("the chances for {}", shown(seen.sign.name))
    return undo.offer(turn, summary, show(turn, seen.sign.id, seen.happened))


def _parts(turn: Turn, typed: str) -> tuple[str, str, list[float]]:
    """The sign, the person if any, and two chances or none. These may follow either."""
    what, whose = _FROM.split(typed, maxsplit=1) if _FROM.search(typed) else (typed, "")
    if whose:
        turn.require_private()
    if not _seen(turn, what):
        head, chances = split_chances(what, 2)
        if len(chances) == 2:
            return head, whose, chances
    if whose and not picker.is_known(turn, whose):
        head, chances = split_chances(whose, 2)
        if len(chances) == 2 and head:
            return what, head, chances
    return what, whose, []


def _without_not(typed: str) -> tuple[str, bool]:
    """A sign as it was typed, and whether it happened."""
    denial = _NOT.match(typed)
    return (typed[denial.end() :], False) if denial else (typed, True)


def _name(typed: str) -> tuple[str, bool]:
    """A sign's name as it is stored, and whether it happened."""
    name, happened = _without_not(typed)
    key = name_key(clean_name(name, "sign"))
    return clean_name(key, "sign"), happened  # a key can be longer than its name


def _seen(turn: Turn, typed: str) -> Seen | None:
    name, happened = _without_not(typed)
    sign = signs.find(turn, name)
    return Seen(sign, happened) if sign else None


def _define(turn: Turn, typed: str, if_interested: float, if_not: float) -> Seen:
    name, happened = _name(typed)
    sign = signs.find(turn, name) or turn.book.add(Sign(0, name, if_interested, if_not))
    turn.book.change(sign, if_interested=if_interested, if_not=if_not)
    return Seen(sign, happened)


def _outcome(turn: Turn, typed: str) -> Reply | None:
    head, _, last = typed.rpartition(" ")
    answer, seen = parse_answer(last), _seen(turn, head)
    if not (answer and seen):
        return None
    if not seen.happened:
        raise UserError("I log outcomes only for signs that happened.", f"/invite {head}")
    return log_outcome(turn, seen.sign.id, answer == "yes")


def _pick(turn: Turn) -> Reply:
    offered = signs.available(turn)[:SIGNS_OFFERED]
    choices = [show.button(text.shorten(each.name, 24), each.id) for each in offered]
    body = html("Which sign? Tap one, or add your own with {}", code("/invite coffee 70% 40%"))
    return Reply(body, buttons.grid(choices, 2))


def _unknown(turn: Turn, what: str, whose: str) -> Reply:
    bare = _without_ending(what)
    name, happened = _name(bare)
    near = near_miss(name, [sign.name for sign in signs.available(turn)])
    if near == name:
        problem = "A sign takes two chances: if they are interested, and if not."
        raise UserError(problem, f"/invite {name} 70% 40%")
    if whose.endswith("%") and not picker.is_known(turn, whose):
        whose = split_chances(whose, 1)[0]  # a lone chance is no part of a name
    source, denial = f" from {whose}" if whose else "", "" if happened else "not "
    reply = new_sign.ask(turn, name, denial + name, source)
    if near:
        meant = what.replace(bare, denial + near, 1) + source
        reply.add_buttons(
            [new_sign.retyped(f"I meant {text.shorten(near, 24)}", Asked.by(turn), meant)]
        )
    return reply


def _without_ending(what: str) -> str:
    """Drops a yes, a no or a lone chance from after a sign's name."""
    head, _, last = what.rpartition(" ")
    if head and parse_answer(last):
        return head
    head, _ = split_chances(what, 1)
    return head or what


@action("sign")
def show(turn: Turn, sign_id: int, happened: bool = True, heading: str | None = None) -> Reply:
    seen = signs.load(turn, sign_id, happened)
    return _card(seen, signs.base_rate(turn), invites.record(turn.book, seen.sign), heading)


@action("why_sign")
def explain(turn: Turn, sign_id: int, happened: bool) -> Reply:
    seen = signs.load(turn, sign_id, happened)
    return _why(seen, signs.base_rate(turn), invites.record(turn.book, seen.sign))


@action("assumptions")
def show_assumptions(turn: Turn, sign_id: int, happened: bool) -> Reply:
    return _assumptions(signs.load(turn, sign_id, happened), signs.base_rate(turn))


@action("assume")
def assume(turn: Turn, sign_id: int, happened: bool, field: str, chance: float) -> Reply:
    sign = signs.load(turn, sign_id).sign
    turn.book.change(turn.book.settings if field == "base_rate" else sign, **{field: chance})
    return undo.offer(
        turn, html("an assumption for {}", shown(sign.name)), show(turn, sign.id, happened)
    )


@action("sign_outcome")
def log_outcome(turn: Turn, sign_id: int, interested: bool) -> Reply:
    sign = signs.load(turn, sign_id).sign
    turn.book.add(SignOutcome(0, sign.name, turn.time, interested))
    what = "interest" if interested else "no interest"
    reply = show(turn, sign.id, heading=f"Logged as {what}")
    reply.buttons = reply.buttons[1:]  # drops the outcomes, or a double tap would log twice
    return undo.offer(turn, html("{}, logged as {}", shown(sign.name), what), reply)


def _card(seen: Seen, base_rate: float, record: Tally, heading: str | None) -> Reply:
    after = posterior(base_rate, [seen.evidence])
    change = show_assumptions.button("Assumptions", *seen.args)
    if after is None:
        return Reply(lines(heading, title(seen.name), IMPOSSIBLE, _assumes(seen)), [[change]])
    own = Belief(record.yes, record.tries, after) if seen.happened else Belief(0, 0, after)
    markers = {"B": own.bayesian, "F": own.frequentist} if own.tries else {}
    body = lines(
        heading,
        signs.in_words(seen, after),
        html("{}: {} cases", shown(seen.name), so_many(base_rate, seen.evidence)),
        before_and_after(base_rate, after),
        line({"○": base_rate, "●": after} | markers),
        None if heading else _assumes(seen),
        f"Your own record: {of(own.hits, own.tries)}" if own.tries else None,
        both(own),
    )
    outcomes = [
        log_outcome.once(label, seen.sign.id, interested)
        for label, interested in (("It was interest", True), ("It wasn't", False))
    ]
    tools = [
        explain.button("Why?", *seen.args),
        chart.of_sign.button("Chart", *seen.args),
        change,
    ]
    return Reply(body, [outcomes, tools] if seen.happened else [tools])


def _assumes(seen: Seen) -> str:
    chances = map(exact_percent, seen.chances)
    return "Assumes it happens {} of the time\nif they're interested, {} if not".format(*chances)


def _why(seen: Seen, base_rate: float, record: Tally) -> Reply:
    sign = "the sign" if seen.happened else "no sign"
    body = lines(
        html("The sign: {}", title(seen.name)),
        working(base_rate, seen.evidence, f"Interested, and {sign}", f"Not interested, and {sign}"),
        "\nPeople do this with or without interest, so it matters how common interest is to "
        "begin with. On the line, ○ is before you knew and ● is after.",
        "\nBayesian is this answer, moved by how your own cases turned out. Frequentist counts "
        "only those, so it has no data until you log one."
        if seen.happened
        else None,
        _own_sum(seen, base_rate, record),
    )
    return Reply(body, [[show.button("Back", *seen.args)]])


def _own_sum(seen: Seen, base_rate: float, record: Tally) -> str | None:
    after = posterior(base_rate, [seen.evidence])
    if after is None or not (seen.happened and record.tries):
        return None
    own = Belief(record.yes, record.tries, after)
    return (
        "\nBayesian (B) adds two imagined cases at that answer to your own:\n"
        f"({record.yes:,} + {2 * after:.3g}) ÷ ({record.tries:,} + 2) ≈ {percent(own.bayesian)}"
    )


def _assumptions(seen: Seen, base_rate: float) -> Reply:
    def row(name: str, field: str, current: float, options: tuple[float, ...]) -> list[Button]:
        return [
            assume.button(
                buttons.ticked(f"{name} {exact_percent(option)}", option == current),
                *seen.args,
                field,
                option,
            )
            for option in options
        ]

    sign = seen.sign
    body = lines(
        html("Assumptions for {}", title(sign.name)),
        f"Interest before any sign (the base rate): {exact_percent(base_rate)}",
        f"It happens if they're keen: {exact_percent(sign.if_interested)}",
        f"It happens if they're not: {exact_percent(sign.if_not)}",
        "These are guesses, not findings. Tap to change one, or type:",
        text.code("/baserate 10%"),
        text.code(f"/invite {sign.name} 70% 40%"),
    )
    rows = [
        row("Base", "base_rate", base_rate, (0.05, 0.2, 0.5)),
        row("Keen", "if_interested", sign.if_interested, (0.5, 0.7, 0.9)),
        row("Not", "if_not", sign.if_not, (0.05, 0.2, 0.4)),
        [show.button("Back", *seen.args)],
    ]
    return Reply(body, rows)
