"""Spots entries that look mistyped, and words the question or error that the user gets."""

import re
from dataclasses import dataclass, replace

from bot.errors import AmbiguousError, UserError, quoted
from bot.parsing.dates import MONTHS, SHORT_WEEKDAY, WEEKDAYS, is_when
from bot.parsing.grammar import Reading, answer_places, is_filler, split_after_answers, without_tags
from bot.parsing.names import clean_tags, in_quotes, split_words, typed_name, unquoted
from bot.parsing.phrases import APPS, PRONOUNS
from bot.parsing.sentences import is_everyday
from bot.parsing.words import Said, parse_outcome

_TITLES = {"dr", "doctor", "mr", "mrs", "ms", "miss", "prof"}
_HEDGES = {
    "maybe", "perhaps", "idk", "dunno", "ok", "kinda", "yse", "ye", "ues", "yess", "1",
    "noo", "nooo", "nah", "nop", "not", "0",
}  # fmt: skip
_LEADS_A_DATE = re.compile(
    "about|after|and|approx|around|at|before|early|from|last|late|next|on|past|since|this|twenty|thirty"
)
# Li Sun, Ruby Tuesday, Team 24/7, Web 2.0, Apollo 13, Client #2
_ENDS_A_NAME = re.compile(
    rf"(?:{'|'.join(WEEKDAYS)}|{SHORT_WEEKDAY}),?|[1-9][0-9]?[/.-](?:0|[1-9][0-9]?)|#?[0-9]+",
    re.IGNORECASE,
)
_BETWEEN_NAMES = re.compile(
    r"[,;] ?(?![0-9]{3}|(?:inc|ltd|llc|llp|plc|co|corp|gmbh|jr|sr|ii|iii|md|phd|esq)\b| )",
    re.IGNORECASE,
)
_AND = re.compile(r" (?:and|&|\+) ", re.IGNORECASE)
_UNIT = r"(?:min|minute|h|hr|hour|day|wk|week|month|yr|year)s?"
_MONTH = "|".join(name for name in MONTHS if len(name) == 3)
_LIKE_A_DATE = re.compile(
    rf"""(?<=\ )(?:
        (?:(?:a\ )?\S+\ (?:of\ )?)??(?:\S+\ )?ago
      | \S*[0-9]\S*ago | (?:yesterday|tomorrow|[0-9]+\ {_UNIT}\ ago),?\ .*
      | (?:last|next|this)\ (?:week|month|year|night|mon|tue|wed|thu|fri|sat|sun)\S*
      | (?:last|next|this|in|since)\ (?:{"|".join(MONTHS)})
      | (?:the\ )?other\ day | earlier | recently | tmrw? | (?:at\ )?(?:noon|midnight)
      | y[est]{{2,4}}[er]{{0,3}}(?:d[ady]{{1,3}}|ady|ay) | to[day]{{3}} | tonight | tomm?orr?ow
      | (?!(?:{"|".join(WEEKDAYS)})$) (?:mo|tu|te|we|th|fr|fi|sa|su)[a-z]{{0,6}}(?:day|dya)
      | [0-9]+\ ?{_UNIT}(?:\ back)?
      | [0-9]{{1,2}}(?:st|nd|rd|th)?\ ?(?:{_MONTH})\S*
      | (?:on\ |at\ )(?:the\ )?[0-9]{{1,2}}(?:st|nd|rd|th)? | the\ [0-9]{{1,2}}(?:st|nd|rd|th)
      | [0-9]{{1,4}}(?:[/.:-][0-9]{{1,4}}){{2}}\S* | (?:19|20)[0-9]{{2}}[/.-][0-9]{{1,4}}
    )[.,!?]?$""",
    re.VERBOSE | re.IGNORECASE,
)


def rivals(usual: Reading, readings: list[Reading]) -> list[Reading]:
    """`usual`, and any reading with a longer name that is as likely, such as Ruby Tuesday."""

    def is_believable(other: Reading) -> bool:
        extra = " ".join(word for word in other.words if word not in usual.words)
        if other.answer != usual.answer:
            return _is_title(usual.name) and extra.lower() == "no"
        return bool(_ENDS_A_NAME.fullmatch(extra))

    return [usual] if _is_cut_short(usual) else [usual, *filter(is_believable, readings)]


def lacks_a_name(reading: Reading, *, with_answer: bool) -> bool:
    """`last friday`, `him` and a lone `yes` name nobody. But Friday, Sun or No may be a name."""
    name = reading.name
    if name in PRONOUNS or (with_answer and not reading.answer and parse_outcome(name)):
        return True
    if name.lower() in WEEKDAYS or (reading.answer and re.fullmatch(SHORT_WEEKDAY, name.lower())):
        return False
    return is_when(name) or is_when(f"{name} {reading.date}")


def listed_names(name: str) -> list[str]:
    """`alice, bob` may be two people. `Acme, Inc.` is one."""
    return [part for each in _BETWEEN_NAMES.split(name) if (part := each.strip(" ,;"))]


def joined_names(name: str) -> list[str]:
    """`sam and bob` may be two people, and so may `sam, bob & kim`."""
    return [each for part in _AND.split(name) for each in listed_names(part)]


def looks_like_a_date(phrase: str) -> bool:
    return bool(_LIKE_A_DATE.search(f" {phrase}"))


def stray_date(reading: Reading) -> str | None:
    """The end of a name, if it looks like a try at a date."""
    if _is_cut_short(reading):
        return f"{reading.words[-1]} {reading.date}"
    match = _LIKE_A_DATE.search(reading.name)
    return match[0] if match else None


def remark_begins(reading: Reading, known: int) -> int:
    """Where a new name may end and a remark begin, or 0. Its first `known` words are a known name.

    After Sam, `okafor` is more name, and `good morning` may not be. Capitals make a name.
    """
    rest = reading.words[known:]
    remark = " ".join(rest)
    if known and remark.islower() and remark[0].isalnum() and len(remark) > 1:  # not an initial
        has_news = reading.answer in ("good-news", "bad-news")  # acme cancelled interview
        is_no_surname = is_everyday(remark) or remark in APPS or any(map(str.isdigit, remark))
        return known if len(rest) > 1 or has_news or is_no_surname else 0
    return len(reading.words) - 1 if is_filler(reading.words[-1]) else 0


def starts_with_short_weekday(date: str) -> bool:
    return bool(date and re.match(rf"(?:{SHORT_WEEKDAY}),? ", date, re.IGNORECASE))


def stray_answer(words: list[str]) -> str | None:
    """A yes or no inside a name. Sam N has an initial, and Dr No a surname."""
    for place in answer_places(words):
        word, is_last = words[place], place == len(words) - 1
        is_initial = word.rstrip(".,").lower() in ("y", "n") and (is_last or word.isupper())
        is_surname = parse_outcome(word) == "no" and _is_title(words[place - 1])
        if not (is_initial or is_surname or (word in ("No", "True") and is_last)):
            return word
    return None


def _is_cut_short(reading: Reading) -> bool:
    """In `sam since friday`, the date began a word earlier than we can read it."""
    return bool(reading.date and reading.words[1:] and _LEADS_A_DATE.fullmatch(reading.words[-1]))


def _is_title(word: str) -> bool:
    return word.lower().rstrip(".") in _TITLES


def ask(question: str, entry: str, choices: dict[str, Reading]) -> AmbiguousError:
    retyped = {label: reading.spelled_out() for label, reading in choices.items()}
    return AmbiguousError(question, entry, retyped)


def how_it_went(
    reading: Reading, labels: tuple[str, str], entry: str, *, news: bool = False
) -> AmbiguousError:
    yes, no = labels
    between: dict[str, Said] = {"Good news": "good-news", "Bad news": "bad-news"} if news else {}
    answers: dict[str, Said] = {yes: "yes", **between, no: "no"}
    choices = {label: replace(reading, answer=answer) for label, answer in answers.items()}
    name = typed_name(reading.name)
    # Quoting keeps a name from becoming a link, or from making the line right-to-left.
    who = name if name.isascii() and name.replace(" ", "").isalpha() else quoted(name)
    return ask(f"How did it go with {who}?", entry, choices)


def which_name(rivals: list[Reading], entry: str) -> AmbiguousError:
    def label(reading: Reading) -> str:
        own = [part for part in reading.tail if any(part not in each.tail for each in rivals)]
        return ", ".join([typed_name(reading.name), *own])

    extra = " ".join(word for word in rivals[-1].words if word not in rivals[0].words)
    question = f"Is {quoted(extra or rivals[-1].words[-1])} part of the name?"
    return ask(question, entry, {label(each): each for each in rivals})


def note_or_name(reading: Reading, length: int, entry: str) -> AmbiguousError:
    """For words that follow the first `length`, and may be a remark."""
    remark = " ".join(reading.words[length:])
    shorter = replace(reading, words=reading.words[:length]).spelled_out()
    choices = {
        "It is a note": f"{shorter} note: {remark}",
        "Part of the name": reading.spelled_out(),
    }
    return AmbiguousError(f"Is {quoted(remark)} part of the name?", entry, choices)


def one_or_several(one: Reading, several: list[Reading], entry: str) -> AmbiguousError:
    question = ask(f"Is {quoted(one.name)} one name?", entry, {"One name": one})
    question.choices[f"{len(several)} names"] = "\n".join(each.spelled_out() for each in several)
    return question


def really_a_name(problem: str, reading: Reading, entry: str) -> AmbiguousError:
    return ask(problem, entry, {f"The name is {typed_name(reading.name)}": reading})


def ask_about_date(date: str, reading: Reading, entry: str) -> AmbiguousError:
    return really_a_name(_unread_date(date), reading, entry)


def ask_about_answer(word: str, reading: Reading, entry: str) -> AmbiguousError:
    if reading.answer is None:
        return really_a_name(f"To log {quoted(word)}, use /replied.", reading, entry)
    parts = split_after_answers(split_words(entry))
    if len(parts) == 1:
        return really_a_name("That has two answers, and I need just one.", reading, entry)
    question = ask(f"Is {quoted(reading.name)} one name?", entry, {"One name": reading})
    question.choices[f"{len(parts)} entries"] = "\n".join(parts)
    return question


@dataclass(frozen=True, slots=True)
class Mistakes:
    """Errors that come with a corrected command as their example."""

    command: str
    with_answer: bool

    def no_name(self, words: list[str]) -> UserError:
        plain, tags = without_tags(words)
        answer = next(filter(None, map(parse_outcome, plain)), None)
        hint = " One that starts with # goes in quotes." if tags else ""
        tags = [tag for tag in tags if not tag[1:].isdigit()]  # `sam #2` would need a question
        return self._error(f"The name is missing.{hint}", Reading(["sam"], answer, "", tags))

    def bad_date(self, problem: str) -> UserError:
        """With any other date, the command would mean something else, so none is suggested."""
        return UserError(problem, f"/help {self.command}")

    def unread_tail(self, words: list[str]) -> UserError:
        """Something other than a date follows the answer."""
        plain, _ = without_tags(words)
        tail = " ".join(plain[answer_places(plain)[-1] + 1 :])
        return self.bad_date(_unread_date(tail))

    def answer_first(self, reading: Reading) -> UserError:
        first, *later = reading.words
        corrected = replace(reading, words=later, answer=parse_outcome(first))
        return self._error("The name comes first.", corrected)

    def _error(self, problem: str, corrected: Reading) -> UserError:
        # A bad name or tag would spoil the example, so its own error goes first.
        typed_name(corrected.name)
        clean_tags(corrected.tags)
        name = unquoted(corrected.name)
        name = in_quotes(name) if _needs_quotes(name) else name
        corrected = replace(
            corrected, answer=(corrected.answer or "yes") if self.with_answer else None
        )
        return UserError(problem, " ".join([f"/{self.command}", name, *corrected.tail]))


def is_hedge(word: str) -> bool:
    """Whether a word stands where an answer should, rather than ending a name."""
    return word.lower().rstrip(".?!") in _HEDGES


def _unread_date(date: str) -> str:
    return f"I can't read {quoted(date)} as a date, like yesterday, 3 days ago or 2 jan."


def _needs_quotes(name: str) -> bool:
    """Whether a name might be misread without them."""
    words = name.split()
    if not re.fullmatch(r"@?\w[\w'’ -]*", name) or _is_title(name) or is_when(name):
        return True
    if any(map(is_everyday, words)):
        return True
    ends_oddly = len(words) > 1 and (
        not words[-1][0].isalpha() or _LEADS_A_DATE.fullmatch(words[-1])
    )
    has_date = any(is_when(" ".join(words[start:])) for start in range(1, len(words)))
    return bool(ends_oddly or has_date or answer_places(words) or _LIKE_A_DATE.search(name))
