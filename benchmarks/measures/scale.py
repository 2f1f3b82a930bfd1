"""/replied and /odds in a book of 100,000 entries and a database of 1,000,000, against a
database of 10. In the large book alice has 25,000 entries and a contact has 50.
The median of 25 rounds, each of which adds an entry; the first round is also shown alone.

Then a book of 20,000 waiting attempts, against one of 200. In both, half are overdue, all have
one tag and a quarter are alice's. Each of the 25 rounds settles one of hers.
"""

from statistics import median

from benchmarks import report, samples
from benchmarks.bots import Plan, fill, installed
from benchmarks.server import Server
from benchmarks.traffic import card, warm_up

ROUNDS = 25
COMMANDS = ("/replied {} yes", "/odds {}")
WAITING_COMMANDS = (*COMMANDS, "/odds #jobs", "/people")
FEW_WAITING = 200  # enough for every round to settle one, and to fill a page of /people


async def measure(plan: Plan) -> None:
    await _settled(plan)
    await _waiting(plan)


async def _settled(plan: Plan) -> None:
    rows = plan.size(samples.LARGE)
    [small] = await _books(plan, 1, samples.SMALL, {"alice": samples.SMALL // 4})
    people = {"alice": rows // 4, "Contact 7": rows // 2 // samples.CONTACTS}
    for name, large in zip(people, await _books(plan, 10, rows, people), strict=True):
        for command in COMMANDS:
            _compare(command.format(name), small[command], large[command])


async def _waiting(plan: Plan) -> None:
    small = await _waiting_book(plan, FEW_WAITING)
    large = await _waiting_book(plan, plan.size(samples.WAITING))
    for command in WAITING_COMMANDS:
        _compare(f"{command.format('alice')}, many waiting", small[command], large[command])


def _compare(label: str, small: list[float], large: list[float]) -> None:
    medians = {"small": median(small), "large": median(large)}
    report.figures(label, medians | {"large, first time": large[0]}, " ms")
    report.bar("large to small", medians["large"] / medians["small"], at_most=2)


async def _waiting_book(plan: Plan, rows: int) -> dict[str, list[float]]:
    async with installed() as bot:
        await fill(bot, samples.waiting_book(plan.folder, rows), 1)
        async with bot:
            await warm_up(bot.telegram)
            await _rounds(bot.telegram, 2, "sam", 0)  # for what /odds imports lazily
            return await _rounds(bot.telegram, 1, "alice", rows // 8, WAITING_COMMANDS)


async def _books(
    plan: Plan, books: int, rows: int, people: dict[str, int]
) -> list[dict[str, list[float]]]:
    """Each person is timed in a book of their own, so that none finds a cache already warm."""
    async with installed() as bot:
        for user in range(1, books + 1):
            await fill(bot, samples.book(plan.folder, rows), user)
        async with bot:
            await warm_up(bot.telegram)
            await _rounds(bot.telegram, books + 1, "sam", 0)  # for what /odds imports lazily
            return [
                await _rounds(bot.telegram, user, name, entries)
                for user, (name, entries) in enumerate(people.items(), 1)
            ]


async def _rounds(
    server: Server, user: int, name: str, entries: int, commands: tuple[str, ...] = COMMANDS
) -> dict[str, list[float]]:
    waits = {command: [] for command in commands}
    for added in range(1, ROUNDS + 1):
        for command in commands:
            seconds = await card(server, user, command.format(name), entries + added)
            waits[command].append(1000 * seconds)
    return waits
