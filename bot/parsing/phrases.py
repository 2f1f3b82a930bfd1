"""The tables of the plain-words grammar. `sentences` applies them.

A pattern must match a whole sentence, so whatever these tables do not foresee logs nothing.
Sentences arrive in lower case, with no punctuation or fillers, and with @ for the name.
"""

FILLERS = """ah actually again ahh alright already also and anyway aw bro damn eventually even ever
    finally fyi god ha haha hahaha hey honestly hmm just literally lmao lmfao lol meh oh
    ofc officially ok okay omfg omg oof oops ouch phew quickly rip sadly sigh smh so tbh totally
    ugh unfortunately update wait well welp whoops woo woohoo wow wtf ya yay
    yikes really very super pretty completely straight basically kindly politely btw fml
    but though tho obviously typical classic tragically thankfully yo dude ffs
    man""".split()  # noqa: SIM905

# With any of these, nothing is logged, even if it stands in what would be a note: it may be
# a guess, a joke, or someone else's news.
DOUBTS = """almost apparently dream dreamt dreamed guess hope hopefully idk if imagine jk
    joke joking
    kidding kinda lie lied manifesting maybe might perhaps pretend prob probably sike suppose
    supposedly think unless wish would brother sister cousin roommate friend everyone everybody
    🙄 🤞 🙏 🤔""".split()  # noqa: SIM905

ASKING = """am any anything are can chance chances could did do does has have how is odds should
    was what whats when where why wil will would""".split()  # noqa: SIM905

SPELLINGS = {
    "w": "with", "frm": "from", "n": "", "u": "you", "bk": "back", "bck": "back", "herd": "heard",
    "txt": "text", "txted": "texted", "msg": "message", "msged": "messaged", "msgd": "messaged",
    "dmd": "dmed", "ive": "i", "im": "i", "repy": "reply", "rply": "reply", "stil": "still",
    "dint": "didnt", "didn": "didnt", "👻": "ghosted", "✅": "yes", "👍": "yes", "❌": "no",
    "👎": "no", "y": "yes", "yep": "yes", "yup": "yes", "yeah": "yes", "yess": "yes",
    "yesss": "yes", "nope": "no", "resume": "cv", "app": "application", "thx": "thanks",
}  # fmt: skip

_I = "(?:i )?(?:have |did |am )?"
_THEY = "@ (?:has |have |did |is |are )?"
_THING = (
    "(?:reply|replies|answer|response|text|texts|message|messages|email|mail|dm|dms|call|calls"
    "|word|note|voice note|voicemail|letter|meme|link|photo|pic|reel|snap|follow up|followup"
    "|invite|paragraph|reaction|callback|application|cv|question|story|emoji|heart|portfolio)"
)
_A_THING = rf"(?:a|an|my|another|one|the|some|his|her|their) (?:\w+ ){{0,2}}{_THING}"
_ANSWERED = "(?:replied|answered|responded)"
_ANSWER = "(?:reply|answer|respond|replied|answered|responded|replying|answering|responding)"
_WROTE = (
    "(?:texted|messaged|emailed|dmed|called|rang|phoned|wrote|written|pinged|whatsapped|snapped"
    "|mailed|hit|got|gotten|came)"
)
_WRITE = f"(?:text|message|email|dm|call|ring|write|get|texting|calling|getting|{_WROTE})"
_REACHED = (
    "(?:(?:cold|drunk|double|triple) )?(?:texted|messaged|emailed|dmed|called|rang|phoned|pinged"
    "|whatsapped|snapped|mailed|nudged|chased|contacted|invited|poked|asked|wrote|pitched)"
)
_TO_ME = f"(?: (?:to )?(?:me|{_A_THING}))?"
_THEIRS = f"@(?: {_THING})?"
_NOT = "(?:didnt|did not|never|isnt|is not|stopped)"
_NOT_YET = "(?:hasnt|has not|havent|have not)"
_RESPOND = f"(?:{_ANSWER}{_TO_ME}|{_WRITE}(?: me)? back{_TO_ME}|(?:return|returned) {_A_THING})"
_HEARD = "(?:hear|heard)(?: anything| a thing| a word)?(?: back)? from @"
_RECEIVED = f"(?:{_I}(?:got|get|received|had|landed|have|scored|woke up to|booked) )?"
_SILENCE = (
    f"(?:(?:no|zero|not a|never got an?|didnt get an?) (?:{_THING}|news|peep)|nothing|nada|crickets"
    "|(?:radio |total |dead |complete )?silence|zilch)(?: back| at all)?"
)
_SNUBBED = "(?:ghosted|ignored|blanked|aired|ghosting|ignoring)"
_UNREAD = "on (?:read|seen|delivered)"
_STEP = (
    r"(?:an? |the |my |another )?(?:(?:job|phone|first|second|final|2nd|technical|onsite) )?"
    "(?:interview|offer|screen|screening|next round|next"
    " stage|round|onsite|callback|job|role|position|date)"
)
_WARM = "(?:warm|sweet|nice|lovely|cute|flirty|positive|kind|friendly|enthusiastic|keen|excited)"
_COLD = "(?:curt|cold|rude|dry|short|mean|negative|blunt|one word|harsh|snippy)"
_REFUSED = "(?:rejected|declined|friendzoned|dumped|refused|denied|passed on)"
_MY_ASK = r"my (?:\w+ )?(?:application|invite|invitation|offer|request|proposal|pitch|cv|idea)"
_SAID = "(?:said|says|replied|answered|told me)"
_THEN = (
    f"(?:{_ANSWERED}{_TO_ME}|{_WROTE}(?: me)? back{_TO_ME}) (?:with |it was |its |he |she |they )?"
)


def _news(word: str, tone: str, verbs: str) -> list[str]:
    """The forms that good and bad news share."""
    kind = f"(?:an? )?(?:{word} news|{tone} {_THING})"
    return [
        f"{_RECEIVED}{kind}(?: back)? from @",
        f"{_THEY}(?:{_THEN}|(?:gave|sent)(?: me)? |had )?{kind}(?: back)?",
        f"{_THEY}(?:{_THEN}(?:was )?|was |being ){tone}(?:ly)?(?: (?:to|with) me)?",
        f"@ {_THING} was {tone}",
        f"(?:{word} news )?{_THEY}(?:{_THEN})?(?:{verbs})",
        f"{word} news {_THEY}{_RESPOND}",
    ]


# What a sentence means, as a command and its answer. The first pattern that matches wins.
STATEMENTS: dict[tuple[str, str], list[str]] = {
    ("replied", "good-news"): [
        *_news(
            "(?:good|great)",
            _WARM,
            f"said yes(?: to .+)?|agreed(?: to .+)?|accepted(?: me| {_MY_ASK})?|hired me"
            f"|shortlisted me|asked me out"
            f"|{_SAID} (?:hed|shed|theyd) love to(?: .+)?|(?:down|up) for .+|interested"
            f"|{_SAID} (?:hes|shes|theyre) (?:interested|in|down|keen|free)(?: for .+)?"
            "|wants? to (?:interview|meet|see|hire|talk|chat|hang out|schedule|set up|move forward)"
            "(?: me| up| again| an? (?:call|chat|interview))?|moving (?:me )?forward(?: with .+)?"
            "|(?:recruiter )?(?:(?:invited|moved|asked|called)(?: me)?(?: in| on)? (?:to|for)"
            "|offered|made|gave|sent|booked|scheduled|set up|wants?|extended)"
            f"(?: me)? {_STEP}|{_STEP} (?:booked|scheduled|invite)|interview|offer|warm",
        ),
        f"{_RECEIVED}{_STEP}(?: invite| booked| scheduled)? (?:from|with|at) @",
        f"{_RECEIVED}(?:an?|the) @ (?:interview|offer|job)",
        f"{_I}(?:got )?(?:hired|accepted|shortlisted) (?:by|at) @",
        f"{_I}(?:made it|got through|moved|moving on) to {_STEP} (?:at|with) @",
        "(?:its|got) a yes from @",
    ],
    ("replied", "bad-news"): [
        *_news(
            "bad",
            _COLD,
            f"{_REFUSED}(?: me| {_MY_ASK})?|curt|(?:turned|shot) (?:me down|down {_MY_ASK})"
            f"|rejection"
            "|said no(?: thanks| way| to .+)?|a no|let me down(?: gently| easy)?|blew me off"
            f"|(?:{_SAID} )?(?:hes |shes |theyre )?(?:not|isnt|arent) interested"
            "|(?:isnt|arent|not|wont be|decided not to) (?:moving|move|going) forward(?: with .+)?"
            "|(?:went with|chose|picked|hired) (?:another|a different|someone|other)(?: .+)?"
            f"|{_SAID} (?:with )?(?:k|im fine|i fine|fine)|filled the (?:role|position)"
            f"|(?:sent|gave)(?: me)? (?:a |the )?(?:rejection|no)(?: {_THING})?"
            "|(?:doesnt|dont) want (?:me|to (?:meet|see me|talk|date|go out|hang"
            " out))|(?:only )?wants to be friends",
        ),
        f"{_RECEIVED}(?:an? |another |the )?rejection(?: {_THING})? from @",
        f"{_I}(?:got |was )?(?:{_REFUSED}|turned down|shot down) (?:by|from|at) @",
        f"{_I}didnt get the (?:@ (?:job|role)|(?:job|role) (?:at|with) @)",
        f"{_RECEIVED}(?:an?|another|the) @ rejection",
        "(?:its|got) a no from @",
    ],
    ("waiting", ""): [
        f"{_I}wait(?:ing)?(?: to hear)?(?: back)? (?:on|for|from)(?: {_A_THING} from)? @"
        f"(?: to .+)?",
        f"@ {_NOT_YET} .+|@ has to {_RESPOND}",  # has yet to
        f"(?:i )?{_NOT_YET} (?:{_HEARD}|(?:had|got|gotten) .+ from @)",
        f"{_I}to {_HEARD}",  # yet to hear
        f"{_THEY}(?:pending|waiting|not)",
    ],
    ("replied", "no"): [
        f"{_RECEIVED}(?:heard )?{_SILENCE}(?: from)? @",
        f"(?:(?:gave|giving) up on )?@ (?:sent |said |gave me )?{_SILENCE}",
        f"@ (?:(?:read|saw|opened) (?:it|{_A_THING}) )?{_NOT}(?: bother(?:ed)?"
        f"(?: to)?)? {_RESPOND}",
        f"(?:i )?{_NOT} {_HEARD}",
        f"{_THEY}{_SNUBBED}{_TO_ME}",
        f"{_THEY}left (?:me |{_A_THING} )?(?:{_UNREAD}|hanging|unanswered)",
        f"{_I}(?:got |was |been )?(?:{_SNUBBED}|left {_UNREAD}) by @",
        f"{_THEY}(?:went|gone) (?:silent|quiet|dark|mia)|{_THEY}(?:vanished|disappeared)",
        "@ (?:no|didnt)",
    ],
    ("replied", "yes"): [
        f"{_THEY}(?:{_ANSWERED}(?: back)?{_TO_ME}|{_WROTE}(?: me)? back{_TO_ME})",
        f"@ did {_RESPOND}|{_THEY}(?:returned {_A_THING}|picked up|followed up)",
        f"{_THEY}(?:texted|messaged|emailed|called|dmed|wrote)(?: to)?(?: me)?",
        f"{_THEY}sent(?: me)? (?:{_A_THING} back|back {_A_THING}|an? (?:reply|response|answer))",
        f"{_I}heard(?: back)? from @",
        f"{_RECEIVED}(?:{_A_THING}|reply|answer|response)(?: back)? from @",
        "@ yes",
    ],
    ("me", "no"): [
        f"(?:i )?(?:didnt|did not|never|forgot to) (?:{_ANSWER}(?: to)? {_THEIRS}"
        f"|{_WRITE} (?:@ back|back(?: to)? @)|(?:return|returned) {_THEIRS})",
        f"i (?:have )?{_SNUBBED} {_THEIRS}|(?:ghosted|ignored) {_THEIRS}",
        f"{_I}left {_THEIRS} (?:{_UNREAD}|hanging|unanswered)",
    ],
    ("me", "yes"): [
        # `replied sam` is more likely /replied without its slash.
        f"(?!replied @){_I}{_ANSWERED}(?: back)?(?: to)? {_THEIRS}",
        f"{_I}{_WROTE} (?:@ back|back(?: to)? @)|{_I}returned {_THEIRS}",
        f"{_I}sent (?:@ (?:an?|my) (?:reply|answer|response)|(?:an?|my) (?:reply|answer"
        f"|response) to @)",
    ],
    ("sent", ""): [
        f"{_I}(?:caved )?(?:{_REACHED}|written|hit up)(?: to)? @(?: out| first)?",
        f"{_I}(?:hit @ up|(?:reached out|said hi|said hey) to @|tried (?:calling )?@)",
        f"{_I}(?:followed up|checked in) (?:with|on) @|{_I}slid into {_THEIRS}",
        f"{_I}applied(?: (?:for|to) (?:an?|the) (?:\\w+ ){{0,3}}(?:job|role|position))?(?: (?:to"
        f"|at|for|with))? @",
        f"{_I}(?:sent|shot|left|dropped|fired off|submitted|gave|wrote|put in)(?: in| off| out)? "
        f"(?:@(?: {_A_THING}| a line)?|(?:{_A_THING}|{_THING}) (?:to|at|for) @|(?:my"
        f"|the) @ {_THING})",
        f"{_THING} (?:sent|submitted) to @",
    ],
}

CHEER = "(?:yes|great|nice)"  # may stand before or after a statement
# Words that may follow a statement, and are kept as its note.
NOTE = r"(?:on|via|over|by|about|re|regarding|after|within|asking|for (?:a|an|the)) .+"
INVITE = (
    "@ (?:has )?(?:invited|asked) me (?:over |round |out )?(?:for|to watch|to get|to) "
    "(?:a |an |some )?(?P<sign>.+)"
)
