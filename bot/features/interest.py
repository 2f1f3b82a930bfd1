"""/baserate, and `/invite SIGN from NAME`: the chance that one person is interested."""

from functools import partial

from markupsafe import Markup

from bot.core import buttons, picker, signs, text
from bot.core.cards import line
from bot.core.messages import Button, Reply
from bot.core.registry import action, command
from bot.core.signs import Seen
from bot.core.text import html, lines, shown, title
from bot.core.turn import Turn
from bot.errors import UserError, quoted
from bot.features import people, undo
from bot.parsing.words import parse_answer
from bot.percent import exact_percent, percent
from bot.stats.bayes import posterior
from storage.models import Person

SIGNS_PER_PAGE = 6
_BASE_RATES = (0.01, 0.05, 0.1, 0.2, 0.5)


def keep(turn: Turn, seen: Seen, typed: str) -> Reply:
    head, _, last = typed.rpartition(" ")
    if head and parse_answer(last) and not picker.is_known(turn, typed):
        problem = "How an invite turned out is logged without a name."
        raise UserError(problem, f"/invite {seen.sign.name} {last}")
    person = picker.resolve(turn, typed)
    lookalike = picker.enrol(turn, person)
    turn.book.change(person, signs=person.signs | {seen.sign.name: seen.happened})
    reply = show_person(turn, person)
    reply.add_buttons(*people.slip_buttons(person, lookalike))
    return undo.offer(turn, html("{} from {}", shown(seen.name), shown(person.name)), reply)


def _kept(turn: Turn, person: Person) -> list[Seen]:
    """Newest first. A sign whose definition was undone no longer counts."""
    defined = {sign.name: sign for sign in signs.available(turn)} if person.signs else {}
    kept = reversed(person.signs.items())
    return [Seen(defined[name], happened) for name, happened in kept if name in defined]


def of_person(turn: Turn, person: Person) -> float | None:
    kept = _kept(turn, person)
    if not kept:
        return None
    return posterior(signs.base_rate(turn, person), [each.evidence for each in kept])


@action("signs")
def show_person(turn: Turn, person: Person, page: int = 0) -> Reply:
    return _card(person, _kept(turn, person), signs.base_rate(turn, person), page)


@action("unsign")
def remove(turn: Turn, person: Person, sign_id: int) -> Reply:
    name = signs.load(turn, sign_id).sign.name
    turn.book.change(person, signs={key: each for key, each in person.signs.items() if key != name})
    summary = html("removing {} from {}", shown(name), shown(person.name))
    return undo.offer(turn, summary, show_person(turn, person))


@command(
    "/baserate [NAME] 10%",
    "The chance of interest before any sign",
    "10%",
    "sam 1 in 5",
    topic="Read a sign",
)
def baserate_command(turn: Turn, typed: str) -> Reply:
    name, chance = picker.name_and_chance(turn, typed)
    if name:
        turn.require_private()
    if chance is None:
        if name and not picker.is_known(turn, name):
            raise UserError(f"I can't read {quoted(name)} as a chance.")
        person = picker.known(turn, name) if name else None
        return _ask_base_rate(person, signs.base_rate(turn, person))
    if name:
        return set_base_rate_of(turn, picker.resolve(turn, name), chance)
    return set_base_rate(turn, chance)


@action("baserate")
def set_base_rate(turn: Turn, chance: float) -> Reply:
    turn.book.change(turn.book.settings, base_rate=chance)
    return undo.offer(
        turn, "the change to the base rate", Reply(f"The base rate is now {exact_percent(chance)}.")
    )


@action("baserate_of")
def set_base_rate_of(turn: Turn, person: Person, chance: float) -> Reply:
    lookalike = picker.enrol(turn, person)
    turn.book.change(person, base_rate=chance)
    summary = html("The base rate for {} is now {}", shown(person.name), exact_percent(chance))
    reply = show_person(turn, person) if person.signs else Reply(summary + ".")
    reply.add_buttons(*people.slip_buttons(person, lookalike))
    return undo.offer(turn, html("the change to the base rate for {}", shown(person.name)), reply)


def _card(person: Person, kept: list[Seen], base_rate: float, page: int) -> Reply:
    after = posterior(base_rate, [each.evidence for each in kept])
    listed = kept[page * SIGNS_PER_PAGE :][:SIGNS_PER_PAGE]
    more = len(kept) > (page + 1) * SIGNS_PER_PAGE

    def row(each: Seen) -> Markup:
        return html(
            "· {}: {} if keen, {} if not", shown(each.name), *map(exact_percent, each.evidence)
        )

    body = lines(
        signs.in_words(kept[0], after) if len(kept) == 1 and after is not None else None,
        html("{}: {}", title(person.name), text.counted(len(kept), "sign")),
        *map(row, listed),
        signs.IMPOSSIBLE if after is None else _verdict(kept, base_rate, after),
    )
    removals = [
        remove.button(f"Remove {text.shorten(each.name, 16)}", person, each.sign.id)
        for each in listed
    ]
    return Reply(
        body,
        [*buttons.grid(removals, 2), buttons.pages(partial(show_person.later, person), page, more)],
    )


def _verdict(kept: list[Seen], base_rate: float, after: float) -> Markup:
    result = lines(signs.before_and_after(base_rate, after), line({"○": base_rate, "●": after}))
    if len(kept) < 2:
        count = f"That is {signs.so_many(base_rate, kept[0].evidence)} cases. " if kept else ""
        return lines(result, f"{count}It rests on guesses, and a repeated sign counts once.")
    strongest = max(kept, key=lambda each: each.evidence.strength)
    alone = percent(posterior(base_rate, [strongest.evidence]))
    return lines(
        result,
        "This counts each sign as fresh evidence, though they often overlap.",
        html("The strongest alone, {}: {}", shown(strongest.name), alone),
    )


def _ask_base_rate(person: Person | None, current: float) -> Reply:
    def choice(rate: float) -> Button:
        if person:
            return set_base_rate_of.button(exact_percent(rate), person, rate)
        return set_base_rate.button(exact_percent(rate), rate)

    who = shown(person.name) if person else "someone"
    body = lines(
        f"The base rate is {exact_percent(current)}.",
        html("That is the chance that {} is interested, before any sign. Tap to change it.", who),
    )
    return Reply(body, [[choice(rate) for rate in _BASE_RATES]])
