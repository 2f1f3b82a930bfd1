"""Coins: the five-point belief, and a fair coin against a biased one."""

import numpy as np
lazy from scipy import special

from bot.stats.bayes import update
from bot.stats.rate import uncertain

RATES = (0, 0.25, 0.5, 0.75, 1)


def five_point_weights(heads: int, tosses: int) -> list[float]:
    """The weight on each of `RATES`, from equal weights and these tosses."""
    logs = log_likelihood(heads, tosses, np.array(RATES))
    weights = special.softmax(logs)
    return [uncertain(w) if log > -np.inf else 0.0 for w, log in zip(weights, logs, strict=True)]


def five_point_mean(heads: int, tosses: int) -> float:
    """The chance that the next toss is heads."""
    return uncertain(np.dot(RATES, five_point_weights(heads, tosses)))


def log_likelihood(heads: int, tosses: int, rate: np.ndarray) -> np.ndarray:
    """The log chance of one particular run of tosses, at each rate."""
    return np.asarray(special.xlogy(heads, rate) + special.xlog1py(tosses - heads, -rate))


def chance_fair(heads: int, tosses: int, bias: float, prior: float) -> float | None:
    """P(fair | tosses), or None if neither coin could have produced them."""
    fair, biased = log_likelihood(heads, tosses, np.array([0.5, bias]))
    return update(prior, fair, biased)
