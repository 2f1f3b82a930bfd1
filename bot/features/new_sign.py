"""A sign that the book does not know: its two chances, asked one at a time."""

from bot.core import dispatch
from bot.core.dispatch import Asked
from bot.core.messages import Button, Reply
from bot.core.registry import action
from bot.core.text import code, html, lines, shown
from bot.core.turn import Turn

_HOW_OFTEN = {"Rarely": "10%", "Sometimes": "50%", "Usually": "90%"}


def ask(turn: Turn, name: str, sign: str, source: str) -> Reply:
    """`sign` is the name with any "not" before it, and `source` is " from NAME" or nothing."""
    dispatch.note_mistake(turn)  # so that the last tap, or an edit, can finish the message
    turn.prompt(f"invite {sign}{source}")
    body = lines(
        html("I don't know “{}” yet.", shown(name)),
        html("When someone <b>is</b> interested, how often does it happen?"),
        html("Tap one, or type both chances: {}", code(f"/invite {sign} 70% 40%{source}")),
    )
    choices = [
        ask_if_not.button(f"{word} {chance}", Asked.by(turn), name, f"{sign} {chance}", source)
        for word, chance in _HOW_OFTEN.items()
    ]
    return Reply(body, [choices])


@action("sign_if_not", draft=True)
def ask_if_not(turn: Turn, asked: Asked, name: str, so_far: str, source: str) -> Reply:
    turn.end_prompt()
    question = "And when someone is <b>not</b> interested, how often does “{}” happen anyway?"
    choices = [
        retyped(f"{word} {chance}", asked, f"{so_far} {chance}{source}")
        for word, chance in _HOW_OFTEN.items()
    ]
    return Reply(html(question, shown(name)), [choices])


def retyped(label: str, asked: Asked, text: str) -> Button:
    """Runs the message again, as if it had been /invite with this text."""
    return dispatch.retype.button(label, "invite", text, asked.time, asked.source, asked.meaning)
