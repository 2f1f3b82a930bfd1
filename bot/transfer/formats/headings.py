"""What the headings of a table mean."""

import re

_FOREIGN_FIRM = "firma, unternehmen, empresa, entreprise"
_FIRM = (
    "company, company name, employer, employer name, organization, organisation, firm, "
    f"{_FOREIGN_FIRM}"
)
_APPLIED = (
    "date applied, application date, applied date, applied on, applied at, date of application, "
    "apply date, date submitted, submission date, submitted on, submitted date, submitted at"
)
# Where a table has two headings for one column, the earlier one here wins.
_HEADINGS = {
    "name": f"{_FIRM}, name, person, full name, contact name, person name, who, contact, friend, "
    "recipient, to, lead, client",
    "time": f"{_APPLIED}, datetime, date time, date and time, date, day, when, date sent, "
    "sent date, sent at, sent on, timestamp, time stamp, sent, date contacted, contacted, "
    "applied, submitted",
    "clock": "time, time of day, time sent",
    "outcome": "outcome, replied, responded, answered, heard back, got reply, did they reply, "
    "reply, response, answer, result, status, application status, current status, stage",
    "side": "side",
    "tags": "tags, tag, labels, label",
    "settled": "settled, settled at, settled on, replied at, replied on, reply date, date replied, "
    "response date, date of response, date responded, responded on, date heard back",
    "news": "news",
    "role": "job title, role, position, position title, role title, job role, job position, "
    "title, job, job name, vacancy",
    "note": "note, notes",
}
# Looser forms, which give way to any heading above. All are matched without their spaces.
_VARIANTS = {
    "name": "(nameof(the)?)?(company|employer|organi[sz]ation|org|institution|business|agency)+"
    "s?(name|applied(to)?)?|companies",
    "time": "(date|day|when)(of|i|you|didyou)?(app|appl(y|ied|ication)|submi(tted|ssion))"
    "(sent|submitted|on)?|(app|application|applying)(sent|submitted|submission)?(date|time)"
    "|(applied|submitted)(on)?(date|time|when)|applicationsent",
    "outcome": "(app|application|job|current|final|latest|response|hiring)*"
    "(status|stage|outcome|results?|decision|progress)(ofapplication|stage|result|outcome)?"
    "|(response|reply)received|receivedresponse|hearback",
    "settled": "(first)?(response|reply|responded|replied|heardback|rejection|rejected)"
    "(received)?(date|on|at)|date(of)?(first)?(response|reply|rejection|rejected)(received)?",
    "role": "(job|role|position|title)+s?(name|applied(for|to)?)?",
}
# A column for one stage, by what a mark in it would mean. The first to be found counts.
_STAGES = {
    "no": "ghost|^no(response|reply|answer)",
    "bad": "reject|denied|denial|declined|unsuccessful",
    "good": "interview|screen|offer|assessment|challenge|takehome|onsite|oncampus|round|callback"
    "|shortlist|hired|accepted|^(oa|phone|recruiter|hr|technical|final|coding|test)(call|test)?$",
    "yes": "^(got)?(respon(se|ded)|repl(y|ied)|answer(ed)?|hear(d)?back)(received)?$",
}
_NOT_A_STAGE = re.compile("status|result|outcome|salary|deadline|required|days|rate$|ground")
# These leave no doubt, whereas Onsite may be where the job is and Recruiter how it was found.
_PLAIN_STAGE = re.compile(
    r"(dateof|date|got)?(\d(st|nd|rd|th)|first|second|third|final|phone|technical|hr|job)?"
    r"(interview(s|ed)?|screen(ing)?|offer(ed)?|reject(ed|ion)|ghosted)(\d|date|received)?"
)
_EXACT = {
    heading.replace(" ", ""): (column, rank)
    for column, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(", "))
}
_LOOSE = {column: re.compile(pattern) for column, pattern in _VARIANTS.items()}
_FIRMS = _FIRM.replace(" ", "").split(",")
_APPLICATIONS = _APPLIED.replace(" ", "").split(",")
# As in "Replied? (y/n)". An offset such as "(UTC+2)" is not mere decoration, and stays.
_DECORATION = re.compile(
    r"[(\[](?!.*(?:utc|gmt) ?[+-]).*[)\]]|\b(?:utc|gmt)\W*$|\b[dmy]+(?:[/.-][dmy]+)+\b|\by/n\b"
    r"|[\W_]"
)


def bare(heading: str) -> str:
    return _DECORATION.sub("", heading[:80].lower())


def meaning(heading: str) -> tuple[str, float] | None:
    """The column that a heading stands for, and its rank among such headings: lowest wins."""
    text = bare(heading)
    if not text or text in _EXACT:
        return _EXACT.get(text)
    column = next((column for column, loose in _LOOSE.items() if loose.fullmatch(text)), None)
    if column is None:
        return None
    # A firm still beats a plain name, and the date of applying a plain date.
    ahead_of = {"name": len(_FIRMS), "time": len(_APPLICATIONS)}.get(column, len(_EXACT))
    return column, ahead_of - 0.5


def stage_meaning(heading: str) -> str | None:
    text = bare(heading)
    found = (meaning for meaning, words in _STAGES.items() if re.search(words, text))
    return None if _NOT_A_STAGE.search(text) else next(found, None)


def is_plain_stage(heading: str) -> bool:
    return bool(_PLAIN_STAGE.fullmatch(bare(heading)))


def is_foreign(heading: str) -> bool:
    """Whether the headings beside this one are likely to be in words that we lack."""
    return meaning(heading) is None or bare(heading) in _FOREIGN_FIRM.split(", ")


def is_firm(heading: str) -> bool:
    return bare(heading) in _FIRMS or bool(_LOOSE["name"].fullmatch(bare(heading)))


def is_date_applied(heading: str) -> bool:
    return bare(heading) in _APPLICATIONS or bool(_LOOSE["time"].fullmatch(bare(heading)))
