"""What the cells of an outcome column mean.

A cell is known only if all of it is. Finding "interview" inside "no interview" would be a wrong
guess, and a question costs one tap.
"""

import re
from collections import Counter

from bot.errors import UserError, quoted
from bot.parsing.names import name_key
from bot.parsing.words import parse_answer
from bot.transfer.formats.answers import answers_about, first_few, loosely
from bot.transfer.records import Options, Question
from storage.models import News, Outcome

MAX_QUESTIONS = 20

# A meaning that is not here, "skip", is of a row that is no attempt.
RESULTS: dict[str, tuple[Outcome, News | None]] = {
    "yes": ("yes", None),
    "good": ("yes", "good"),
    "bad": ("yes", "bad"),
    "no": ("no", None),
    "waiting": ("waiting", None),
    "skipped": ("skipped", None),
}
REPLY_CHOICES = {"Replied": "yes", "Good news": "good", "Bad news": "bad", "No reply": "no"}
_CHOICES = REPLY_CHOICES | {"Waiting": "waiting", "Leave out": "skip"}
_THE_REST = "anything else"  # stands for every status that has no answer of its own

# A spreadsheet saves TRUE and FALSE in its own language.
_MARKS = {
    **dict.fromkeys(("t", "✓", "✔", "wahr", "vrai", "verdadero", "истина"), "yes"),
    **dict.fromkeys(("f", "✗", "✘", "falsch", "faux", "falso", "ложь"), "no"),
    **dict.fromkeys(("", "-", "--", "–", "—", "null"), "waiting"),
    **dict.fromkeys(("skipped", "skip"), "skipped"),
}
_BIT = re.compile(r"([01])(?:[.,]0+)?(?:e\+0+)?")  # in whichever number format

_REPLY = "(response|reply|answer|feedback|news|update)"
_WHICH = (
    "(first|second|third|1st|2nd|3rd|4th|final|initial|phone|video|hr|recruiter|technical|tech"
    "|hiring manager|panel|behaviou?ral|virtual|on ?site|in person)"
)
_STEP = (
    rf"(({_WHICH} )*(round )?interviews?( round| stage)?( \d)?"
    rf"|({_WHICH} )+(round|screen|screening)|(recruiter|screening|hr) call|on ?site"
    r"|(online|technical|coding) (assessment|challenge|test)|assessment|oa|take home)"
)
_PHRASES = {
    "waiting": "(application )?(applied|submitted|sent|pending|(under|in) review)|applied online"
    f"|application received|waiting|awaiting|(awaiting|waiting (for|on)|pending) (a )?{_REPLY}"
    f"|waiting to hear( back)?|no {_REPLY} yet|pending review|contacted|emailed|reached out",
    "yes": f"yes|replied|responded|answered|heard back|{_REPLY} received|got (a )?reply",
    "good": f"good news|interviewing|interviewed|shortlisted|hired|accepted|offered"
    f"|(invited (to|for) |in )?{_STEP}( (scheduled|booked|completed?|done|invite|invitation))?"
    "|(job )?offer( (received|accepted|extended|made))?|(received|accepted|got)( an)? offer",
    "bad": "bad news|(application |auto )?(reject|rejected|rejection|denied|unsuccessful)"
    "|rejection (email|letter|received)|not (selected|successful|shortlisted)"
    f"|rejected (before|without|no) {_STEP}|rejected by (company|employer|email)",
    "no": f"no {_REPLY}( received)?|ghosted|ghost|unanswered|never heard back",
    "skip": "not (yet )?(submitted|started|applied|sent)( yet)?|(did not|didn t) apply|saved"
    "|bookmarked|wish ?list|draft|to do|todo|(to|need to|plan to|planning to|ready to) apply",
}
_PATTERNS = {meaning: re.compile(phrases) for meaning, phrases in _PHRASES.items()}
_MAY_FOLLOW = {
    "no": ("waiting",),
    "yes": ("waiting",),
    "good": ("waiting", "yes"),
    "bad": ("waiting", "yes"),
}
_NUMBERING = re.compile(r"^\d\d?\s?[.):-]\s*")
_BREAK = re.compile(r"\s[-–—]\s|[,;:/|()→>]")
_DOUBT = re.compile("[?~]")
_CROSS = re.compile("[❌❎✖✗✘🚫⛔👎🔴]")
_LONGEST = 100


def known_meaning(cell: str) -> str | None:
    text = name_key(cell)
    if bit := _BIT.fullmatch(text):
        return "yes" if bit[1] == "1" else "no"
    if meaning := parse_answer(text) or _MARKS.get(text):
        return meaning
    if len(text) > _LONGEST or _DOUBT.search(text):
        return None
    parts = (re.findall(r"[^\W_]+", part) for part in _BREAK.split(_NUMBERING.sub("", text)))
    meaning = _story([" ".join(words) for words in parts if words])
    return None if _CROSS.search(text) and meaning not in ("bad", "no") else meaning


def _story(phrases: list[str]) -> str | None:
    """What the steps in a cell such as "Applied - rejected" come to, if that is beyond doubt.

    "Interview - rejected" holds news of both kinds, so it is asked about.
    """
    steps = [
        next((meaning for meaning, known in _PATTERNS.items() if known.fullmatch(phrase)), None)
        for phrase in phrases
    ]
    if not steps or None in steps:
        return None
    *earlier, last = steps
    return last if last and set(earlier) <= {last, *_MAY_FOLLOW.get(last, ())} else None


def checked(answer: str, choices: dict[str, str], what: str) -> str:
    """The choice that a typed answer names, by its label or its value."""
    for label, value in choices.items():
        if loosely(answer) in (loosely(label), value):
            return value
    known = ", ".join(choices.values())
    raise UserError(f"{quoted(answer)} is not a meaning for {what}. Use {known}.")


class Statuses:
    """Reads the statuses of one file, and gathers those that it must ask about."""

    def __init__(self, options: Options) -> None:
        self._unknown: Counter[str] = Counter()
        self._spellings: dict[str, str] = {}
        self._given = {
            status: checked(answer, _CHOICES, "a status")
            for status, answer in answers_about("status", options).items()
        }

    def meaning(self, cell: str) -> str | None:
        given = self._given.get
        return given(loosely(cell)) or known_meaning(cell) or given(loosely(_THE_REST))

    def ask_later(self, cell: str) -> None:
        self._unknown[self._spellings.setdefault(loosely(cell), cell.strip())] += 1

    def ask(self) -> None:
        """Ask about the commonest, and name the others so that one command can answer them all."""
        if not self._unknown:
            return
        first, *others = unknown = [cell for cell, _ in self._unknown.most_common()]
        if others and len(self._given) >= MAX_QUESTIONS:
            question = (
                f"{self._unknown.total():,} more rows have statuses that are new to me: "
                f"{first_few(unknown)}. What shall they all count as?"
            )
            option = f'--status "{_THE_REST}=ANSWER"'
            raise Question(question, f"status:{_THE_REST}", _CHOICES, option)
        question = f"What does the status {quoted(first, _LONGEST)} mean?"
        if others:
            question += f" Also new to me: {first_few(others, MAX_QUESTIONS, _LONGEST)}."
        raise Question(question, f"status:{name_key(first)}", _CHOICES, '--status "TEXT=ANSWER"')
