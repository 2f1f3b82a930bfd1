"""Every command, bare and in each of its examples, a few sentences, and their buttons up to two
taps deep, timed once each on a book of 10 entries and one of 100,000. Lazy imports are done and
/odds has been asked.
Whatever wrecks the book, such as /erase, is followed by a restart on a fresh copy.
"""

import re
import shutil
from collections import deque
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from importlib import import_module

from benchmarks import report, samples
from benchmarks.bots import Plan, WrongAnswerError, fill, installed
from benchmarks.dialogue import USER, Answer, Dialogue, through_telegram, through_terminal
from benchmarks.traffic import tries
from tests.fake_telegram import BotProcess
lazy from bot.core.registry import COMMANDS

Route = tuple[str, ...]  # a command line, then the buttons tapped
Frontend = Callable[[BotProcess], AbstractAsyncContextManager[Dialogue]]

FRONTENDS = {"Telegram": (through_telegram, USER), "terminal": (through_terminal, None)}
SENTENCES = ["texted sam on instagram", "will sam reply?", "sam replied", "what a day it has been"]
TAPS = 2
SHOWN = 15


async def measure(plan: Plan) -> None:
    import_module("bot.app")  # declares the commands; not at the top, as the peers run without it
    lines = [line for name, each in COMMANDS.items() for line in (f"/{name}", *each.examples)]
    for name, (frontend, user) in FRONTENDS.items():
        small, large = [
            await _explore(plan, frontend, user, rows, Tour(lines + SENTENCES))
            for rows in (samples.SMALL, plan.size(samples.LARGE))
        ]
        _print_slowest(name, small, large)


class Tour:
    """The routes left to try. Of one command's buttons, those alike but for digits count once."""

    def __init__(self, lines: list[str]) -> None:
        self.left: deque[Route] = deque((line,) for line in dict.fromkeys(lines))
        self.waits: dict[Route, float] = {}
        self.gone: list[Route] = []  # whose button was not offered a second time
        self._seen: set[tuple[str, str]] = set()

    async def step(self, dialogue: Dialogue) -> None:
        route = self.left.popleft()
        answer = await _follow(dialogue, route)
        if not answer:
            self.gone.append(route)
            return
        self.waits[route] = 1000 * answer.seconds
        for label in map(_without_digits, answer.labels):
            button = (route[0].split()[0], label)
            if len(route) <= TAPS and button not in self._seen:
                self._seen.add(button)
                self.left.appendleft((*route, label))


async def _explore(plan: Plan, frontend: Frontend, user: int | None, rows: int, tour: Tour) -> Tour:
    async with installed() as original:
        await fill(original, samples.book(plan.folder, rows), user)
        while tour.left:
            async with installed() as bot:
                shutil.copytree(original.folder, bot.folder, dirs_exist_ok=True)
                async with frontend(bot) as dialogue:
                    await _tour_until_wrecked(dialogue, tour, rows)
    return tour


async def _tour_until_wrecked(dialogue: Dialogue, tour: Tour, rows: int) -> None:
    await dialogue.say("/chart sam")
    if not await _intact(dialogue, rows):
        raise WrongAnswerError("/odds does not count the imported entries")
    while tour.left:
        route = tour.left[0]
        try:
            await tour.step(dialogue)
        except (TimeoutError, EOFError) as error:
            raise WrongAnswerError(f"no answer to {_spelled(route)}") from error
        if not await _intact(dialogue, rows):
            return


async def _follow(dialogue: Dialogue, route: Route) -> Answer | None:
    answer = await dialogue.say(route[0])
    for wanted in route[1:]:
        label = next((each for each in answer.labels if _without_digits(each) == wanted), None)
        if label is None:
            return None
        answer = await dialogue.tap(label)
    return answer


async def _intact(dialogue: Dialogue, rows: int) -> bool:
    """Whether alice and sam still have about the entries that they began with."""
    counts = [tries((await dialogue.say(f"/odds {name}")).text) for name in ("alice", "sam")]
    return all(rows // 4 <= count <= rows // 4 + 20 for count in counts)


def _without_digits(label: str) -> str:
    return re.sub(r"\d+", "N", label)


def _spelled(route: Route) -> str:
    return " ".join([route[0].replace("\n", " ⏎ "), *(f"[{label}]" for label in route[1:])])


def _print_slowest(frontend: str, small: Tour, large: Tour) -> None:
    for book, tour in {"small": small, "large": large}.items():
        waits = list(tour.waits.values())
        values = {"median": report.percentile(waits, 50), "worst": max(waits)}
        report.figures(f"{frontend}, {book} book, {len(waits)} timed", values, " ms")
        if tour.gone:
            print(f"    offered only once, so not timed: {', '.join(map(_spelled, tour.gone))}")
    worst = {
        route: max(small.waits.get(route, 0), large.waits.get(route, 0))
        for route in small.waits | large.waits
    }
    print(f"    {'small ms':>9} {'large ms':>9}")
    for route in sorted(worst, key=worst.get, reverse=True)[:SHOWN]:
        cells = [report.number(t.waits[route]) if route in t.waits else "-" for t in (small, large)]
        print(f"    {cells[0]:>9} {cells[1]:>9}  {_spelled(route)}")
