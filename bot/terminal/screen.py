"""Replies as terminal text."""

import html
import os
import re
from itertools import count
from pathlib import Path

import click

from bot.core.messages import Attachment, Reply

_MARKUP = re.compile("<[^>]*>|[\u2068\u2069]")
_STYLES = {"<b>": "\x1b[1m", "</b>": "\x1b[22m", "<code>": "\x1b[36m", "</code>": "\x1b[39m"}


def render(reply: Reply, first_number: int = 1) -> str:
    """With numbered buttons. `click.echo` drops the styles when the output is not a terminal."""
    numbers = count(first_number)
    text = html.unescape(_MARKUP.sub(lambda tag: _STYLES.get(tag[0], ""), reply.text))
    keys = ["  ".join(f"[{next(numbers)}] {key.label}" for key in row) for row in reply.keys]
    return "\n".join(filter(None, [reply.toast, text, *keys]))


def show(reply: Reply, first_number: int = 1) -> None:
    saved = f"\n{_save(reply.attachment)}" if reply.attachment else ""
    click.echo(f"{render(reply, first_number)}{saved}\n")


def _save(attachment: Attachment) -> str:
    """In the current folder, for its owner only, and never over another file."""
    name = Path(attachment.name)
    for number in count(1):
        path = name.with_stem(f"{name.stem}-{number}") if number > 1 else name
        try:
            with open(path, "xb", opener=lambda at, flags: os.open(at, flags, 0o600)) as file:
                file.write(attachment.content)
        except FileExistsError:
            continue
        except OSError as error:
            return f"Cannot save {path.absolute()}: {error.strerror}. Start me in another folder."
        break
    return f"Saved {path.absolute()}"
