"""`heardback run` with other limits, or a planted fault: `entry LIMITS_AS_JSON [PLANT]`."""

import json
import sys

from bot.cli import main
from bot.telegram.limits import Limits

if sys.argv[2:]:  # not under the guard below, so that it reaches the worker processes too
    from tests.telegram import plants

    getattr(plants, sys.argv[2])()

if __name__ == "__main__":
    main(["run"], obj=Limits(**json.loads(sys.argv[1])))
