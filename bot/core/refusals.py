"""Mistakes and refusals."""

import re

from markupsafe import Markup, escape

from bot.core.messages import Button, Reply
from bot.core.text import code, html, lines, shorten, shown

_QUOTE = re.compile("(?<=“).*(?=”)")


def plain(message: str) -> Markup:
    """Plain text in which whatever stands in quotes came from a user."""
    quote = _QUOTE.search(message)
    if quote is None:
        return escape(message)
    return html("{}{}{}", message[: quote.start()], shown(quote[0]), message[quote.end() :])


def mistake(problem: str, example: str) -> Reply:
    fits = example and len(example) < 200
    return Reply(lines(plain(problem), html("Try {}", code(example)) if fits else None))


def question(problem: str, choices: list[Button]) -> Reply:
    short = all(len(choice.label) <= 16 for choice in choices)
    return Reply(plain(problem), [choices] if short else [[choice] for choice in choices])


def toast(message: str) -> Reply:
    return Reply(toast=shorten(message, 100))


def private_only(bot_name: str) -> Reply:
    link = Button("Open the private chat", f"https://t.me/{bot_name}?start=private")
    return Reply(
        "That one works only in our private chat, where nobody else reads along.", [[link]]
    )


def stranger(user: int) -> Reply:
    return Reply(
        html(
            "This bot is private, and I have kept nothing you sent. To use it, ask whoever "
            "hosts it to add your id, {}, to ALLOWED_USERS.",
            code(str(user)),
        )
    )


def anonymous() -> Reply:
    return Reply("I can't tell whose book this would go in. Send it as yourself, not anonymously.")


def flood(limit: int) -> Reply:
    return Reply(
        f"That is over {limit} messages in a minute, so I am skipping this one and any more until "
        "the minute is up. Send those again then. For a long list, send a file: /import",
        apart=True,
        quote=True,
    )


def our_fault() -> Reply:
    return Reply("Something went wrong on my side, and nothing was changed. Please try again.")
