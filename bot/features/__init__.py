"""One file for each feature, with its commands, buttons and wording.

Importing a feature declares its commands. Features link to each other's screens, so they import
each other as modules, never by name.
"""

from bot.features import (  # noqa: F401
    accuracy,
    auto,
    bets,
    calculators,
    chart,
    checkins,
    compare,
    export,
    guess,
    guide,
    history,
    hope,
    imports,
    interest,
    invite,
    odds,
    outlook,
    people,
    plain_words,
    privacy,
    replied,
    retag,
    sent,
    settings,
    streaks,
    together,
    undo,
    waiting,
)
