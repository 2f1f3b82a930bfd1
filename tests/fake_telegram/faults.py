"""What can go wrong through no mistake of the bot's. Pass any of these to `FakeTelegram.fail`."""

import math
from dataclasses import dataclass


class ApiError(Exception):
    def __init__(self, status, description, **parameters):
        self.status = status
        self.body = {"ok": False, "error_code": status, "description": description}
        if parameters:
            self.body["parameters"] = parameters


def bad_request(description, **parameters):
    return ApiError(400, f"Bad Request: {description}", **parameters)


def too_many_requests(retry_after=1):
    return ApiError(429, f"Too Many Requests: retry after {retry_after}", retry_after=retry_after)


UNAUTHORIZED = ApiError(401, "Unauthorized")
BLOCKED = ApiError(403, "Forbidden: bot was blocked by the user")
CONFLICT = ApiError(409, "Conflict: terminated by other getUpdates request")
SERVER_ERROR = ApiError(500, "Internal Server Error")
QUERY_TOO_OLD = bad_request("query is too old and response timeout expired or query ID is invalid")
TOPIC_CLOSED = bad_request("TOPIC_CLOSED")
BAD_GATEWAY = "a 502 from a proxy, in HTML rather than JSON"
NONSENSE = "a 200 with no result in it"
STALL = "the call hangs until the fault is cleared"
CUT = "the connection drops before the call takes effect"
CUT_AFTER = "the call takes effect, but the connection drops before the answer"


@dataclass
class Fault:
    method: str
    effect: ApiError | str
    chat: int | None = None
    times: float = math.inf
    hits: int = 0
    cleared: bool = False

    def applies_to(self, method, chat):
        active = not self.cleared and self.hits < self.times
        return active and self.method in (method, "*") and self.chat in (chat, None)

    def clear(self):
        self.cleared = True
