"""/hope: how much of the belief lies above a line that the user draws."""

from bot import counts
from bot.core import buttons, picker, text
from bot.core.cards import line, outlook_note
from bot.core.messages import Reply
from bot.core.registry import action, command
from bot.core.text import counted, lines, title
from bot.core.turn import Pick, Turn
from bot.counts import Record
from bot.errors import UserError
from bot.features import waiting
from bot.percent import exact_percent, percent
from bot.stats.rate import HOPELESS
from storage.models import Person

DEFAULT_LINE = 0.3


@command("/hope NAME [30%]", "When would it be fair to lose hope?", "sam", "sam 50%", topic="Look")
def hope_command(turn: Turn, typed: str) -> Reply | Pick:
    if not typed:
        return Pick("Who are you hoping to hear from?", [show.button])
    name, line = picker.name_and_chance(turn, typed)
    if line is not None and not 0.001 <= line <= 0.999:
        raise UserError("The line must be between 0.1% and 99.9%.", f"/hope {name or 'sam'} 30%")
    return show(turn, picker.known_or_stranger(turn, name), line or DEFAULT_LINE)


@action("hope")
def show(turn: Turn, person: Person, line: float = DEFAULT_LINE) -> Reply:
    return _card(person, counts.of_person(turn.book, person, turn.time), line)


def _card(who: Person, record: Record, threshold: float) -> Reply:
    belief, mark = record.belief, exact_percent(threshold)

    def side(name: str, estimate: float | None) -> str:
        if estimate is None:
            return f"{name}: no data"
        gap = round(estimate - threshold, 12)
        if gap == 0:
            return f"{name} {percent(estimate)}: on it"
        return f"{name} {percent(estimate)}: {'above' if gap > 0 else 'below'} it"

    more, settled = belief.silences_until_hopeless(threshold), exact_percent(HOPELESS)
    if more:
        verdict = f"It would take {counted(more, 'more silence')} to bring that under {settled}."
    else:
        verdict = (
            f"That is under {settled}, so replies are probably rarer than your line. "
            "A count cannot say why, and it says nothing about you."
        )
    card = lines(
        text.replied(title(who.name), belief.hits, belief.tries),
        f"Your line (|) is {mark}",
        side("Bayesian", belief.bayesian),
        side("Frequentist", belief.frequentist),
        line({"F": belief.frequentist, "B": belief.bayesian, "|": threshold}),
        outlook_note(record),
        text.unconfirmed(record.tally.overdue),
        f"Chance their rate is above {mark}: {percent(belief.chance_above(threshold))}",
        verdict,
    )
    choices = [
        show.button(buttons.ticked(exact_percent(each), each == threshold), who, each)
        for each in (0.1, 0.3, 0.5, 0.7)
    ]
    return Reply(card, [choices, waiting.button(who.id, record.tally.overdue)] if who.id else [])
