"""A book's signs and base rate, and the wording that cards about Bayes' theorem share."""

from dataclasses import dataclass

from markupsafe import Markup

from bot.core import text
from bot.core.text import html, lines, of
from bot.core.turn import Turn
from bot.errors import NoticeError, UserError
from bot.parsing.names import name_key
from bot.percent import exact_percent, percent, round_half_up
from bot.stats.bayes import Evidence, headcount, posterior
from storage import invites
from storage.models import Person, Sign

BASE_RATE = 0.05
BUILT_IN = "netflix"
IMPOSSIBLE = "By these chances that could never happen, interested or not, so there is no answer."


@dataclass(frozen=True, slots=True)
class Seen:
    """A sign, and whether it happened."""

    sign: Sign
    happened: bool = True

    @property
    def chances(self) -> Evidence:
        return Evidence(self.sign.if_interested, self.sign.if_not)

    @property
    def evidence(self) -> Evidence:
        return self.chances if self.happened else self.chances.absent()

    @property
    def name(self) -> str:
        return self.sign.name if self.happened else f"not {self.sign.name}"

    @property
    def args(self) -> tuple[int, bool]:
        return self.sign.id, self.happened


def _built_in() -> Sign:
    """It has no id until the user changes it, and a button names it by 0."""
    return Sign(0, BUILT_IN, if_interested=0.9, if_not=0.2)


def find(turn: Turn, typed: str) -> Sign | None:
    """The book's own sign of that name, or else the built-in one."""
    name = name_key(typed).removesuffix(" and chill")
    found = invites.find(turn.book, name_key(typed)) or invites.find(turn.book, name)
    return found or (_built_in() if name == BUILT_IN else None)


def load(turn: Turn, sign_id: int, happened: bool = True) -> Seen:
    sign = turn.book.get(Sign, sign_id) if sign_id else find(turn, BUILT_IN)
    if sign is None:
        raise NoticeError("That sign is gone, so nothing was changed.")
    return Seen(sign, happened)


def available(turn: Turn) -> list[Sign]:
    own = turn.book.select(Sign, "ORDER BY id DESC")
    return own if invites.find(turn.book, BUILT_IN) else [*own, _built_in()]


def base_rate(turn: Turn, person: Person | None = None) -> float:
    if person and person.base_rate is not None:
        return person.base_rate
    own = turn.book.settings.base_rate
    return BASE_RATE if own is None else own


def in_words(seen: Seen, after: float) -> Markup:
    """The answer, for someone who reads no further."""
    if not seen.happened:
        return html("<b>Without it, {} people are interested</b>", _share(after))
    kind = "invites" if seen.sign.name == BUILT_IN else "signs"
    return html("<b>{} such {} mean interest</b>", _share(after).capitalize(), kind)


def _share(chance: float) -> str:
    """The nearest fraction that people say aloud."""
    rarer = min(chance, 1 - chance)
    if rarer < 0.001:
        return ("almost " if rarer else "") + ("no" if chance < 0.5 else "all")
    wholes = (round_half_up(1 / rarer),) if rarer < 0.18 else (2, 3, 4, 5, 10)
    whole = min(wholes, key=lambda n: round(abs(round_half_up(chance * n) / n - chance), 9))
    return f"about {round_half_up(chance * whole)} in {whole:,}"


def before_and_after(base_rate: float, after: float) -> str:
    return f"Interest: {percent(base_rate)} before, {percent(after)} after"


def so_many(prior: float, evidence: Evidence) -> str:
    crowd = headcount(prior, evidence)
    share = of(crowd.true_signs, crowd.true_signs + crowd.false_signs)
    return share if crowd.exact else f"about {share}"


def working(prior: float, evidence: Evidence, true: str, false: str) -> Markup:
    """The theorem as a headcount. `true` and `false` name the two kinds of case."""
    after, crowd = posterior(prior, [evidence]), headcount(prior, evidence)
    if after is None:
        raise UserError(IMPOSSIBLE)

    def row(name: str, share: float, chance: float, count: int) -> str:
        product = f"{crowd.cases:,} × {exact_percent(share)} × {exact_percent(chance)}"
        return f"{name}:\n{product} {'=' if crowd.exact else '≈'} {count:,}"

    return lines(
        f"Picture {text.counted(crowd.cases, 'case')}.",
        row(true, prior, evidence.if_true, crowd.true_signs),
        row(false, 1 - prior, evidence.if_false, crowd.false_signs),
        f"So it is {so_many(prior, evidence)}: {percent(after)}.",
    )
