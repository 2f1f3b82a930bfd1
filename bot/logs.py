"""Logs that hold no token, no name and no message text, at any level."""

import logging
import re
import traceback
import warnings
from typing import Any

_OURS = ("bot.", "storage.")
_TOKEN = re.compile(r"([0-9]{3,})(?::|%3A)[\w-]{8,}", re.IGNORECASE)


def without_tokens(text: str) -> str:
    return _TOKEN.sub(r"\1:[hidden]", text)


class _Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if not record.name.startswith(_OURS):
            # A library may put anything in its arguments, and in the lines after its first.
            record.msg, record.args = str(record.msg).partition("\n")[0], None
        return without_tokens(super().format(record))

    def formatException(self, ei: Any) -> str:  # noqa: N802
        """Where it happened and what kind it was, but not its message, which may quote a user."""
        error, frames = ei[1], "".join(traceback.format_tb(ei[2]))
        causes = error.exceptions if isinstance(error, BaseExceptionGroup) else [error.__cause__]
        earlier = [
            self.formatException((None, each, each.__traceback__)) for each in causes if each
        ]
        return "\n".join([*earlier, f"{frames}{type(error).__name__}"])


def _log_warning(_: object, category: type[Warning], file: str, line: int, *__: object) -> None:
    """Likewise without its message: a font's, for one, spells out the letters it lacks."""
    logging.getLogger(__name__).warning("%s at %s:%d", category.__name__, file, line)


def configure(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    warnings.showwarning = _log_warning  # type: ignore[assignment]
    for package in _OURS:
        logging.getLogger(package.rstrip(".")).setLevel(level)
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # it chats about its font cache
    logging.getLogger("telegram").setLevel(logging.CRITICAL)  # we report its errors, in one line
