"""Scores the bot's own estimates, one step ahead, on a message log or a table of attempts.

docs/forecast.md describes the files and the method.
"""

import csv
import math
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from bot.stats.delays import HALF, USUALLY, ReplyTimes
from bot.stats.forecast import MEMORY
from bot.stats.replay import Attempts, Predictions, Seen, brier, calibration, replay
from bot.timeline import TURNS_KEPT, Timeline
from storage.models import DEFAULT_WAIT_HOURS

LOG = ("sender", "receiver", "time")
TABLE = ("user", "person", "time", "replied", "delay_s")
WAIT = DEFAULT_WAIT_HOURS * 3600
WAITED = {"10 min": 10, "1 h": 60, "6 h": 360, "24 h": 1440}
BANDS = 10
RESAMPLES = 1000
SUREST = 0.001  # counting says 0% and 100%, and one such miss would make its log loss infinite


class Try(NamedTuple):
    """An attempt or a turn."""

    time: float
    person: str
    delay: float | None  # None if there was no reply

    @property
    def replied(self):
        return self.delay is not None

    @property
    def known(self):
        return self.time + (self.delay if self.replied else WAIT)


@dataclass
class Book:
    """One user's history. A table gives only the attempts."""

    attempts: list = field(default_factory=list)
    mine: list = field(default_factory=list)  # others' attempts at this user
    turns: dict = field(default_factory=lambda: defaultdict(list))  # by person


def seconds(text):
    value = float(text)
    if not abs(value) < 2**52:  # beyond this, or NaN, a second cannot be told from the next
        raise ValueError
    return int(value) if value.is_integer() else value


def message(row):
    if not (row["sender"] and row["receiver"]):
        raise ValueError
    return seconds(row["time"]), row["sender"], row["receiver"]


def attempt(row):
    delay = seconds(row["delay_s"]) if {"0": False, "1": True}[row["replied"]] else None
    if (delay or 0) < 0:
        raise ValueError
    return Try(seconds(row["time"]), row["person"], delay)


def read(path):
    """The rows that are not blank, by their numbers, and which kind of file it is."""
    try:
        with path.open(newline="", encoding="utf-8-sig") as file:
            rows = enumerate(csv.reader(file, skipinitialspace=True), start=1)
            lines = {number: [cell.strip() for cell in cells] for number, cells in rows}
    except UnicodeDecodeError, csv.Error:
        raise click.ClickException("The file must be CSV in UTF-8.") from None
    lines = {number: cells for number, cells in lines.items() if any(cells)}
    header = [name.lower() for name in lines.pop(min(lines, default=0), [])]
    kind = next((each for each in (TABLE, LOG) if set(each) <= set(header)), None)
    if not (lines and kind):
        raise click.ClickException(
            "The file needs comma-separated rows, under a first line that is the header "
            f"{','.join(LOG)} or {','.join(TABLE)}."
        )
    for number, cells in lines.items():
        if any(cells[len(header) :]):
            raise click.ClickException(f"Row {number} has more cells than the header.")
    return {
        number: defaultdict(str, zip(header, cells, strict=False))
        for number, cells in lines.items()
    }, kind


def parsed(rows, parse, needs):
    for number, row in rows.items():
        try:
            yield parse(row)
        except KeyError, ValueError:
            raise click.ClickException(f"Row {number} needs {needs}.") from None


def books_of(messages):
    """Runs every chat through the bot's timeline, once as each of its two people would see it."""
    chats, books = defaultdict(list), defaultdict(Book)
    for time, sender, receiver in sorted(messages, key=lambda each: each[0]):
        if sender != receiver:
            chats[sender, receiver].append((time, "them"))
            chats[receiver, sender].append((time, "me"))
    for (user, person), beats in sorted(chats.items()):
        book, timeline = books[user], Timeline()
        for time, side in [*beats, (math.inf, None)]:  # the last ends every wait
            for each in timeline.see(time, side, WAIT):
                if each.outcome != "waiting":
                    took = 0 if each.settled is None else each.settled - each.time
                    made = Try(each.time, person, took if each.outcome == "yes" else None)
                    (book.attempts if each.side == "them" else book.mine).append(made)
            book.turns[person] += timeline.turns
            timeline.turns.clear()  # it would drop the old ones, which early attempts need
    for book in books.values():
        book.attempts.sort(key=lambda each: each[:2])
        book.mine.sort(key=lambda each: (each.known, each.time))
    return {user: book for user, book in books.items() if book.attempts}


def by_user(attempts, owners):
    """Each user's row numbers, in an order that does not depend on the file's."""
    numbers = defaultdict(list)
    for number in sorted(range(len(attempts)), key=lambda n: attempts[n][:2]):
        numbers[owners[number]].append(number)
    return [numbers[user] for user in sorted(numbers)]


def predict(book, *, seen):
    """A row for each attempt and a column for each estimate."""
    ids = {person: n for n, person in enumerate({each.person for each in book.attempts})}
    person, time, known, replied = np.array(
        [(ids[each.person], each.time, each.known, each.replied) for each in book.attempts], float
    ).T
    # A hair late, or replay() would take an instant reply for one logged on the spot and show
    # it to other attempts of the same second.
    attempts = Attempts(
        person, time, np.nextafter(known, np.inf), replied, np.full(len(time), np.nan)
    )
    chats = Seen(
        [(n, turn.known, turn.delay is not None) for p, n in ids.items() for turn in book.turns[p]],
        [(each.known, each.replied) for each in book.mine],
        np.column_stack([time, known]),
    )
    return np.column_stack(replay(attempts, chats if seen else None))


def reply_times(book, chances):
    """What the bot would have believed at each attempt about when a reply comes."""
    known = attrgetter("known")
    directions = [
        sorted((each for each in tries if each.delay), key=known)
        for tries in (book.attempts, book.mine)
    ]

    def minutes(tries, before, most):
        end = bisect_left(tries, before, key=known)
        return [each.delay / 60 for each in tries[max(end - most, 0) : end] if each.delay]

    for (time, person, _), chance in zip(book.attempts, chances.tolist(), strict=True):
        own = minutes(book.turns[person], time, TURNS_KEPT)
        yield ReplyTimes(chance, WAIT / 60, own, [minutes(d, time, MEMORY) for d in directions])


def log_loss(chances, outcomes):
    said = np.where(outcomes, chances, 1 - chances)
    return -np.log(said.clip(SUREST, 1 - SUREST)).mean()


def calibration_error(chances, outcomes):
    bands = calibration(chances, outcomes, BANDS)
    return sum(band.size * abs(band.predicted - band.observed) for band in bands) / len(outcomes)


MEASURES = {"Brier score": brier, "Log loss": log_loss, "Calibration error": calibration_error}


def score(chances, outcomes):
    """A row for each estimate and a column for each measure."""
    return [[measure(said, outcomes) for measure in MEASURES.values()] for said in chances.T]


def resamples(users):
    """Whole users are drawn, since one user's attempts are not independent."""
    random, users = np.random.default_rng(0), [np.array(book) for book in users]
    for drawn in random.integers(len(users), size=(RESAMPLES, len(users))):
        yield np.concatenate([users[user] for user in drawn])


def report(names, chances, attempts, owners):
    outcomes, users = np.array([each.replied for each in attempts]), by_user(attempts, owners)
    samples = np.array([score(chances[rows], outcomes[rows]) for rows in resamples(users)])
    lows, highs = np.quantile(samples, (0.025, 0.975), axis=0)
    cells = np.stack([score(chances, outcomes), lows, highs], axis=-1)
    yield f"{len(outcomes):,} attempts by {len(users):,} users; {outcomes.mean():.0%} replied."
    yield "Lower is better. In brackets: 95% bootstrap intervals, by user.\n"
    yield " " * 13 + "".join(f"{name:26}" for name in MEASURES).rstrip()
    for name, row in zip(names, cells, strict=True):
        yield f"{name:13}" + "   ".join("{:.4f} [{:.4f}, {:.4f}]".format(*cell) for cell in row)


def report_times(attempts, models, typed):
    """The baseline learns no delays: it spreads them evenly over the logarithm of time."""
    delays = np.array([each.delay / 60 if each.replied else np.inf for each in attempts])
    replied = np.isfinite(delays)
    yield "\nStill coming   Unanswered   Brier score   Baseline"
    for label, waited in WAITED.items():
        if len(rows := np.flatnonzero(delays > waited)):
            said = [models[row].still_coming(waited) for row in rows]
            late = typed[rows] * (1 - math.log1p(waited) / math.log1p(WAIT / 60))
            ours, plain = (brier(p, replied[rows]) for p in (said, late / (late + 1 - typed[rows])))
            yield f"after {label:9}{len(rows):<13,}{ours:<14.4f}{plain:.4f}"
    if len(rows := np.flatnonzero(replied & (delays > 0))):
        yield ""
        for claim, slower in (("Half within", HALF), ("Usually within", USUALLY)):
            held = np.mean([delays[row] <= models[row].within(slower) for row in rows])
            yield f'"{claim}" held for {held:.0%} of {len(rows):,} replies.'


def write(file, columns, rows, forecasts):
    if file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow([*columns, "forecast"])
        writer.writerows([*row, p] for row, p in zip(rows, forecasts.tolist(), strict=True))


def score_table(rows, out):
    needs = "a time, replied as 0 or 1, and a delay_s of 0 or more if 1"
    attempts, owners = list(parsed(rows, attempt, needs)), [row["user"] for row in rows.values()]
    chances = np.empty((len(attempts), len(Predictions._fields)))
    for own in by_user(attempts, owners):
        chances[own] = predict(Book([attempts[number] for number in own]), seen=False)
    write(out, TABLE, ([row[name] for name in TABLE] for row in rows.values()), chances[:, -1])
    yield from report(Predictions._fields, chances, attempts, owners)


def score_log(rows, out):
    messages = list(parsed(rows, message, "a sender, a receiver and a time in seconds"))
    end = max(time for time, _, _ in messages)
    scored = []
    for user, book in books_of(messages).items():
        forecasts = predict(book, seen=True)[:, -1]
        said = np.column_stack([predict(book, seen=False), forecasts])
        # Of the log's last attempts only the yeses are known, so none of them is scored.
        every = zip(book.attempts, said, reply_times(book, forecasts), strict=True)
        scored += [(user, each, *rest) for each, *rest in every if each.time + WAIT <= end]
    if not scored:
        raise click.ClickException("No attempt's wait ends within the log. Are times in seconds?")
    owners, attempts, chances, models = zip(*scored, strict=True)
    chances = np.array(chances)
    written = ((user, each.person, each.time, int(each.replied)) for user, each, *_ in scored)
    write(out, TABLE[:-1], written, chances[:, -1])
    yield from report(
        [*Predictions._fields[:-1], "as if typed", "forecast"], chances, attempts, owners
    )
    yield from report_times(attempts, models, typed=chances[:, -2])


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--out", type=click.File("w", "utf-8"), help="Write each attempt with its forecast.")
def main(file, out):
    """Score the estimates on FILE, a CSV of sender,receiver,time or of
    user,person,time,replied,delay_s.
    """
    rows, kind = read(file)
    for line in (score_log if kind == LOG else score_table)(rows, out):
        click.echo(line)


if __name__ == "__main__":
    main()
