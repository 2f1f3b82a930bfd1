"""A Markov chain fitted to a sequence, and two checks on whether a chain suits it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
lazy from scipy import special


@dataclass(frozen=True)
class Chain:
    """Transition counts, row to column, for the first half of the steps and for the rest."""

    early: np.ndarray
    late: np.ndarray

    @classmethod
    def fit(cls, sequence: Sequence[int], states: int) -> Chain:
        """Counts the steps between states numbered from 0, taking the first as given."""
        items = np.asarray(sequence, dtype=int)
        steps = items[:-1] * states + items[1:]
        halves = np.split(steps, [len(steps) // 2])
        early, late = (
            np.bincount(half, minlength=states**2).reshape(states, -1) for half in halves
        )
        return cls(early, late)

    @property
    def counts(self) -> np.ndarray:
        return np.asarray(self.early + self.late)

    @property
    def steps(self) -> int:
        return int(self.counts.sum())

    def most_likely(self, state: int) -> list[float] | None:
        """The maximum-likelihood chance of each next state; None for a state never left."""
        row = self.counts[state]
        return list((row / row.sum()).tolist()) if row.any() else None

    def bayesian(self, state: int) -> list[float]:
        row = self.counts[state] + 1
        return list((row / row.sum()).tolist())

    @property
    def log_likelihood(self) -> float:
        """The log likelihood of the counted steps under the fitted chances."""
        shares = self.counts / np.maximum(self.counts.sum(axis=1, keepdims=True), 1)
        return float(special.xlogy(self.counts, shares).sum())

    def mean_stay(self, state: int) -> float | None:
        """The expected length of a run; None if no run of this state has ended."""
        row = self.counts[state]
        exits = row.sum() - row[state]
        return float(row.sum() / exits) if exits else None

    @property
    def long_run(self) -> list[float] | None:
        """Each state's share of the time under the fit; None unless all states reach all."""
        size = len(self.counts)
        if not np.linalg.matrix_power(
            self.counts.astype(bool) | np.eye(size, dtype=bool), size
        ).all():
            return None
        transitions = self.counts / self.counts.sum(axis=1, keepdims=True)
        balance = transitions.T - np.eye(size) + 1  # πP = π and Σπ = 1, as one square system
        return list(np.linalg.solve(balance, np.ones(size)).tolist())

    @property
    def log_factor_order(self) -> float:
        """Log Bayes factor: the last state matters, against independent draws."""
        return _log_evidence(self.counts) - _log_evidence(self.counts.sum(axis=0, keepdims=True))

    @property
    def log_factor_steady(self) -> float:
        """Log Bayes factor: one chain throughout, against one for each half."""
        return _log_evidence(self.counts) - _log_evidence(self.early) - _log_evidence(self.late)


def _log_evidence(rows: np.ndarray) -> float:
    """The log chance of the counted steps, with a flat prior on each row."""
    gammaln, states = special.gammaln, rows.shape[1]
    each = gammaln(states) - gammaln(states + rows.sum(axis=1)) + gammaln(rows + 1).sum(axis=1)
    return float(each.sum())
