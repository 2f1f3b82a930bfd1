"""/guess: how likely the user thinks a reply is, to be scored when they know."""

from bot import tracking
from bot.core import picker
from bot.core.messages import Reply
from bot.core.registry import action, command
from bot.core.text import html, shown
from bot.core.turn import Pick, Turn
from bot.errors import UserError
from bot.features import bets, odds, people, undo
from bot.percent import exact_percent
from storage.models import Person


@command(
    "/guess NAME 40%",
    "Say how likely you think a reply is",
    "sam 40%",
    "alice 1 in 3",
    topic="Log",
    editable=True,
)
def guess_command(turn: Turn, typed: str) -> Reply | Pick:
    if not typed:
        return Pick("Whose next reply are you guessing?", [set_guess.button])
    name, chance = picker.name_and_chance(turn, typed)
    person = picker.resolve(turn, name)
    if chance is None and not person.id:
        raise UserError("I need a chance after the name.")
    return set_guess(turn, person, chance)


@action("guess")
def set_guess(turn: Turn, person: Person, chance: float | None = None) -> Reply:
    if chance is None:
        choices = [set_guess.button(exact_percent(each), person, each) for each in bets.CHANCES]
        return Reply(html("How likely is a reply from {}?", shown(person.name)), [choices])
    if not turn.incoming.private and (joined := bets.guess_by_name(turn, person, chance)):
        return joined
    lookalike = picker.enrol(turn, person)
    tracking.score_on_silence(turn.book, person, turn.time)  # the guess before this one
    turn.book.change(person, guess=chance, guessed=turn.time)
    reply = odds.stance(turn, person, "Noted. Your own next outcome with them scores it.")
    reply.add_buttons(*people.slip_buttons(person, lookalike))
    return undo.offer(
        turn, html("your {} guess on {}", exact_percent(chance), shown(person.name)), reply
    )
