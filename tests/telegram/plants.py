"""Bugs and probes, each of which `entry` can plant in the real process before it starts."""

import encodings.utf_8_sig  # noqa: F401 - loaded while Python's own files can still be read
import itertools
import os
import signal
import time
import warnings
import zoneinfo

from bot.app import App
from bot.core.messages import Reply
from bot.core.turn import Job
from bot.features import guide
from bot.telegram import inbox, outbox, receive, service  # noqa: F401 - likewise
from storage import batches, maintenance

NOBODY = 65534
SECRET = "nolliuQ"[::-1]  # so that a traceback's source lines do not hold it
_loaded = []


def bugs_everywhere():
    """A message such as "bug reading" sets off the bug at that stage."""
    _plant(receive, "translate", {"reading": fail})
    _plant(outbox.Outgoing, "call", {"sending": fail})
    in_handling = {
        "handling": fail,
        "storing": lambda: Reply("\ud800"),
        "sending": lambda: Reply("bug sending"),
        "pickling": lambda: Job("files", lambda: None),
        "working": lambda: Job("files", fail),
        "crashing": lambda: Job("charts", crash),
        "hanging": lambda: Job("files", hang),
    }
    _plant(App, "_route", in_handling)
    App.check_ins = guide.menu = maintenance.expire = fail


def print_each_step():
    record = inbox.record

    def printing(*args):
        print("STEP", flush=True)
        return record(*args)

    inbox.record = printing


def kill_during_an_import():
    write, calls = batches.write, itertools.count(1)

    def killing(*args):
        write(*args)
        if next(calls) == 3:
            os.kill(os.getppid(), signal.SIGKILL)
            signal.pause()

    batches.write = killing


def give_up_root():
    _loaded.append(zoneinfo.ZoneInfo("UTC"))
    os.setuid(os.getuid() or NOBODY)


def fail(*_, **__):
    warnings.warn(SECRET, stacklevel=1)
    raise ValueError(SECRET)


def crash(_):
    os._exit(1)


def hang(_):
    time.sleep(3600)


def _plant(owner, name, bugs):
    real = getattr(owner, name)

    def buggy(*args):
        for word, bug in bugs.items():
            if f"bug {word}" in repr(args):
                return bug()
        return real(*args)

    setattr(owner, name, buggy)
