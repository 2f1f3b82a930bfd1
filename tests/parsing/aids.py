"""A fixed clock, and a way to read a command as a book with some known names would."""

from datetime import datetime
from zoneinfo import ZoneInfo

from hypothesis import strategies as st

from bot.parsing.dates import Now
from bot.parsing.names import name_key
from bot.parsing.statements import Reader


def at(local="2026-03-02 15:00", zone="UTC", order=None, fold=0):
    """By default, a Monday afternoon."""
    moment = datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone), fold=fold)
    return Now(int(moment.timestamp()), ZoneInfo(zone), order)


NOW = at()


def read(message, known=()):
    command, _, text = message.removeprefix("/").partition(" ")
    answers = None if command == "sent" else ("Replied", "No reply")
    return Reader(command, NOW, set(map(name_key, known)).__contains__, answers).read(text)


def summary(statements):
    """For example, `Sam|yes|2026-03-01|#jobs / Bob|no`."""

    def parts(each):
        day = each.when and f"{datetime.fromtimestamp(each.when.time, NOW.zone):%F}"
        return filter(None, [each.name, each.answer, day, *(f"#{tag}" for tag in each.tags)])

    return " / ".join("|".join(parts(each)) for each in statements)


def tapped(message, question, label):
    """The message that a button runs."""
    assert question.fragment in message
    command, _, text = message.partition(" ")
    return f"{command} {text.replace(question.fragment, question.choices[label], 1)}"


def jumbles(words):
    """Text made of words that mean something to a parser, and of any characters at all."""
    word = st.one_of(*[st.sampled_from(words.split())] * 4, st.text(max_size=3))
    gap = st.sampled_from([" ", " ", " ", " ", "", ", ", "\n"])
    return st.lists(st.tuples(word, gap).map("".join), max_size=8).map("".join).map(str.strip)
