"""`python -m benchmarks [MEASURE]...` runs the bots in turn and prints ratios against the bars."""

import gc
import os
import platform
import sys
import tempfile
import traceback
from importlib.metadata import version
from pathlib import Path

import click
import uvloop

from benchmarks.bots import BOTS, PRODUCT, Plan
from benchmarks.measures import (
    commands,
    crowds,
    erasure,
    fairness,
    imports,
    latency,
    memory,
    scale,
    seen,
    start,
    throughput,
)

WITH_PEERS = {"throughput": throughput, "latency": latency, "memory": memory, "start": start}
MEASURES = WITH_PEERS | {
    "seen": seen,
    "scale": scale,
    "fairness": fairness,
    "crowds": crowds,
    "erasure": erasure,
    "import": imports,
    "commands": commands,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(MEASURES)))
@click.option("--repeats", default=5, type=click.IntRange(1), help="Runs behind each median.")
@click.option("--quick", is_flag=True, help="A tenth of every size, to see that it all works.")
@click.option("--peers-only", is_flag=True, help="Leave heardback out.")
def main(names: tuple[str, ...], repeats: int, quick: bool, peers_only: bool) -> None:
    """Run the named measures, or all. Fails if one could not be taken, not if a bar is missed.

    Databases go under TMPDIR. Keep that on a real disk, or commits cost nothing.
    """
    available = WITH_PEERS if peers_only else MEASURES
    if needy := set(names) - set(available):
        raise click.UsageError(f"No peer takes part in: {', '.join(sorted(needy))}")
    bots = tuple(name for name in BOTS if name != PRODUCT or not peers_only)
    print(_setting() + ("\nA tenth of every size: not figures to quote." if quick else ""))
    gc.freeze()  # keeps the server's own collections out of the bots' p99
    failed = []
    with tempfile.TemporaryDirectory(prefix="heardback-bench-") as folder:
        plan = Plan(bots, repeats, 0.1 if quick else 1, Path(folder))
        for name in names or available:
            print(f"\n{name.upper()}\n{MEASURES[name].__doc__.strip()}\n", flush=True)
            try:
                uvloop.run(MEASURES[name].measure(plan))
            except Exception:
                traceback.print_exc()
                failed.append(name)
    if failed:
        sys.exit(f"\nCould not measure: {', '.join(failed)}")


def _setting() -> str:
    libraries = ", ".join(f"{name} {version(name)}" for name in ("aiogram", "python-telegram-bot"))
    machine = f"{os.cpu_count()} {platform.machine()} cores at load {os.getloadavg()[0]:.1f}"
    return f"Python {platform.python_version()}, {libraries}; {machine}"


if __name__ == "__main__":
    main()
