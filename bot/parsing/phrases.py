"""The tables of the plain-words grammar. `sentences` applies them.

A pattern must match a whole sentence, so whatever these tables do not foresee logs nothing.
Sentences arrive in lower case, with no punctuation or fillers, and with @ for the name.
"""

# Words that change nothing, in a sentence or after the name in a command.
FILLERS = """ah actually again ahh alright already also and anyway aw bro damn eventually even ever
    finally fyi god ha haha hahaha hey honestly hmm just literally lmao lmfao lol meh oh
    ofc officially ok okay omfg omg oof oops ouch phew quickly rip sadly sigh smh so tbh totally
    ugh unfortunately update wait well welp whoops woo woohoo wow wtf ya yay
    yikes really very super pretty completely straight basically kindly politely btw fml
    though tho obviously typical classic tragically thankfully yo dude ffs man both too
    immediately instantly properly formally definitely absolutely seriously surprisingly
    hooray hurray whew woah whoa argh eek gah sheesh jeez um guys rn def""".split()  # noqa: SIM905
# And phrases that change nothing.
ASIDES = (
    "at last|as (?:usual|always|expected)|of course|after all|in the end|right away|my bad"
    "|guess what|thank god|oh my god|oh no|no surprise|for once|once more|this time"
)

# With any of these, nothing is logged, even if it stands in what would be a note: it may be
# a guess, a joke, or someone else's news.
DOUBTS = """almost apparently dream dreamt dreamed guess hope hopefully idk if imagine jk
    joke joking
    kidding kinda lie lied manifesting maybe might perhaps pretend prob probably sike suppose
    supposedly think unless wish would brother sister cousin roommate friend everyone everybody
    🙄 🤔 🙅 🚫""".split()  # noqa: SIM905
HOPES = ["🤞", "🙏"]  # doubts too, unless it is the user who wrote
HOPING = "fingers crossed|wish me luck|here goes(?: nothing)?"  # the same, in words
SUPPOSING = r"\b(?:may|will) have\b"  # even if May and Will are known
QUESTION_MARKS = "?？¿؟❓❔⁉‽"

ASKING = """am any anything are can chance chances could did do does has have how is odds should
    was what whats when where why wil will would""".split()  # noqa: SIM905

NEGATIONS = """no not never nothing without didnt doesnt dont hasnt havent isnt wasnt wont
    cant""".split()  # noqa: SIM905
PRONOUNS = ["he", "she", "they", "him", "her", "them", "hes", "shes", "theyve"]
NOBODY = """it me i you we us my your our someone somebody nobody noone everyone everybody anyone
    one that this who still yet all people huh hello sorry mean much twice""".split()  # noqa: SIM905
# Words of these tables that are names too. Any other needs a capital to be taken for a new name.
NAMES_TOO = """mia hope will chance snap next line brother sister cousin roommate friend
    recruiter""".split()  # noqa: SIM905

# After a known name, one of these may be where the message went, or how that contact is saved.
APPS = """insta instagram ig whatsapp snapchat discord linkedin telegram facebook fb messenger sms
    imessage slack twitter hinge tinder bumble""".split()  # noqa: SIM905

SPELLINGS = {
    "w": "with", "frm": "from", "n": "", "u": "you", "bk": "back", "bck": "back", "herd": "heard",
    "txt": "text", "txted": "texted", "msg": "message", "msged": "messaged", "msgd": "messaged",
    "dmd": "dmed", "ive": "i", "im": "i", "repy": "reply", "rply": "reply", "stil": "still",
    "dint": "didnt", "didn": "didnt", "👻": "ghosted", "✅": "yes", "👍": "yes", "❌": "no",
    "👎": "no", "y": "yes", "yep": "yes", "yup": "yes", "yeah": "yes", "yess": "yes",
    "yesss": "yes", "nope": "no", "resume": "cv", "app": "application", "thx": "thanks",
    "abt": "about", "nothin": "nothing", "nuthin": "nothing", "nah": "no", "fr": "really",
    "ty": "thanks", "af": "really", "earlier": "just",
}  # fmt: skip

# Free text stops short of a second clause, which may reverse the first.
_CLAUSE = (
    "but|then|until|till|except|however|only|i|he|she|they|yes|no|never|nothing|nada|silence|crickets"
    "|did|didnt|hasnt|havent|got|heard|said|back|repl(?:y|ied)|answer(?:ed)?|respon(?:se|ded)"
    "|called|phoned|texted|messaged|emailed|wrote|ghosted|ignored|rejected|declined|cancell?ed"
    "|instead"
)
_FREE = rf"(?!(?:{_CLAUSE})\b)[^ @]+"
_REST = f"{_FREE}(?: {_FREE})*"

_I = "(?:i )?(?:have |did |am )?"
_THEY = r"@ (?:has (?:been (?=\w+ing))?|have |did |(?:is|are) (?=\w+ing|not|interested))?"
_THING = (
    "(?:reply|replies|answer|response|text|texts|message|messages|email|mail|dm|dms|call|calls"
    "|word|note|voice note|voicemail|letter|meme|link|photo|pic|reel|snap|follow up|followup"
    "|invite|paragraph|reaction|callback|application|cv|question|story|emoji|heart|portfolio"
    "|gif|video|song|tiktok|essay|invitation|request|proposal|pitch|reminder|nudge|apology)"
)
_A_THING = rf"(?:a|an|my|another|one|the|some|his|her|their) (?:\w+ ){{0,2}}{_THING}"
_ANSWERED = "(?:replied|answered|responded)"
_ANSWER = "(?:reply|answer|respond|replied|answered|responded|replying|answering|responding)"
_WROTE = (
    "(?:texted|messaged|emailed|dmed|called|rang|phoned|wrote|written|pinged|whatsapped|snapped"
    "|mailed|facetimed|hit)"
)
_GOT_BACK = "(?:get|got|gotten|getting|came|come) back to"
_WRITE = f"(?:text|message|email|dm|call|ring|write|texting|calling|writing|{_WROTE})"
_REACHED = (
    "(?:(?:cold|drunk|double|triple) )?(?:texted|messaged|emailed|dmed|called|rang|phoned|pinged"
    "|whatsapped|snapped|mailed|contacted|invited|poked|asked|wrote|pitched|facetimed)"
)
_TO_ME = f"(?: (?:to )?(?:me|{_A_THING}))?"
_THEIRS = f"@(?: {_THING})?"
_NOT = "(?:didnt|did not|never|isnt|is not|not|stopped)"
_NOT_YET = "(?:hasnt|has not|havent|have not)"
_RESPOND = (
    f"(?:{_ANSWER}(?: back)?{_TO_ME}|{_WRITE}(?: me)? back{_TO_ME}|{_GOT_BACK} me"
    f"|(?:return|returned) {_A_THING}|pick(?:ed)? up)"
)
_RESPONDED = (
    f"(?:{_ANSWERED}(?: back)?{_TO_ME}|{_WROTE}(?: me)? back{_TO_ME}|(?:got|gotten|came) back to me"
    "|(?:got|came) back(?= with))"
)
_HEARD = "(?:hear|heard)(?: anything| a thing| a word)?(?: back)? from @"
_GOT = f"{_I}(?:got|get|received|had|landed|have|scored|woke up to|booked) "
_RECEIVED = f"(?:{_GOT})?"
_SILENCE = (
    f"(?:(?:no|zero|not a|not a single|(?:never|didnt) (?:got|get) (?:an?|any))"
    f" (?:{_THING}|news|peep)"
    "|nothing|nada|crickets|(?:radio |total |dead |complete )?silence|zilch)(?: back| at all)?"
)
_SNUBBED = "(?:ghosted|ignored|blanked|aired|ghosting|ignoring)"
_UNREAD = "on (?:read|seen|delivered)"
_STEP = (
    r"(?:an? |the |my |another )?(?:(?:job|phone|first|second|final|2nd|technical|onsite) )?"
    "(?:interview|offer|screen|screening|next round|next stage|round|onsite|callback)"
)
_PRIZE = "(?:an?|the) (?:second )?(?:job|role|position|internship|gig|date)"  # news only if won
_WARM = "(?:warm|sweet|nice|lovely|cute|flirty|positive|kind|friendly|enthusiastic|keen|excited)"
_COLD = "(?:curt|cold|rude|dry|short|mean|negative|blunt|one word|harsh|snippy)"
_REFUSED = "(?:rejected|declined|friendzoned|dumped|refused|denied|passed on)"
_MY_ASK = r"my (?:\w+ )?(?:application|invite|invitation|offer|request|proposal|pitch|cv|idea)"
_SAID = "(?:said|says|replied|answered|told me)"
_THEN = f"(?:{_RESPONDED}|{_WROTE}(?: me)?) (?:but )?(?:with |it was |its |he |she |they )?"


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
            f"(?:said|says|saying) yes(?: to {_REST})?|agreed(?: to {_REST})?"
            f"|accepted(?: me| {_MY_ASK})?"
            f"|hired me|shortlisted me|asked me out|(?<=with )an? (?:offer|interview|yes)"
            f"|{_SAID} (?:hed|shed|theyd) love to(?: {_REST})?|interested"
            f"|{_SAID} (?:hes|shes|theyre) (?:interested|in|down|keen|free)(?: for {_REST})?"
            "|wants? to (?:interview|meet|see|hire|talk|chat|hang out|schedule|set up|move forward)"
            "(?: me| up| again| an? (?:call|chat|interview))?"
            f"|moving (?:me )?forward(?: with (?:me|{_MY_ASK}))?"
            "|(?:recruiter )?(?:(?:invited|moved|asked|called)(?: me)?(?: in| on)? (?:to|for)"
            "|offered|made|gave|sent|booked|scheduled|set up|wants?|extended)"
            f"(?: me)? {_STEP}|offered(?: me)? {_PRIZE}|{_STEP} (?:booked|scheduled|invite)"
            "|interview|offer|warm",
        ),
        f"{_RECEIVED}{_STEP}(?: invite| booked| scheduled)? (?:from|with|at) @",
        f"{_RECEIVED}(?:an?|the) @ (?:interview|offer)",
        f"{_I}(?:got|landed|scored) (?:{_PRIZE} (?:with|at) @|the @ (?:job|role))",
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
            f"|(?:{_SAID}|saying) no(?: thanks| way| to {_REST})?|a no|a rejection"
            "|let me down(?: gently| easy)?|blew me off"
            f"|(?:{_SAID} )?(?:hes |shes |theyre )?(?:not|isnt|arent) interested"
            "|(?:isnt|arent|not|wont be|decided not to) (?:moving|move|going) forward"
            f"(?: with (?:me|{_MY_ASK}))?|(?:(?:went|going|moving forward) with|chose|picked|hired)"
            " (?:someone else|(?:another|a different|an internal|other) (?:candidate|applicant)s?)"
            f"|{_SAID} (?:with )?(?:k|im fine|i fine|fine)|filled the (?:role|position)"
            f"|(?:sent|gave)(?: me)? (?:a |the )?(?:rejection|no)(?: {_THING})?"
            "|(?:doesnt|dont) want (?:me|to (?:meet|see me|talk|date|go out|hang"
            " out))|(?:only )?wants to be friends",
        ),
        f"{_RECEIVED}(?:an? |another |the )?rejection(?: {_THING})? from @",
        f"{_I}(?:got |was )?(?:(?:{_REFUSED}|turned down|shot down) by|rejected (?:from|at)) @",
        f"{_I}didnt get the (?:@ (?:job|role)|(?:job|role) (?:at|with) @)",
        f"{_RECEIVED}(?:an?|another|the) @ rejection",
        "(?:its|got) a no from @",
    ],
    ("waiting", ""): [
        f"{_I}wait(?:ing)?(?: to hear)?(?: back)? (?:on|for|from)(?: {_A_THING} from)? @"
        f"(?: to .+)?",
        f"@ {_NOT_YET}(?: .+)?|@ has to {_RESPOND}",  # has yet to
        f"(?:i )?{_NOT_YET} (?:{_HEARD}|(?:had|got|gotten) .+ from @)",
        f"{_I}to {_HEARD}",  # yet to hear
        f"{_THEY}(?:pending|waiting|not)",
    ],
    ("replied", "no"): [
        f"{_RECEIVED}(?:heard )?{_SILENCE}(?: from)? @|neither @ {_RESPONDED}",
        f"(?:(?:gave|giving) up on )?@ (?:sent |said |gave me )?{_SILENCE}",
        f"@ (?:(?:read|saw|opened) (?:it|{_A_THING}) (?:but )?)?{_NOT}(?: bother(?:ed)?"
        f"(?: to)?)? {_RESPOND}",
        f"(?:i )?{_NOT} {_HEARD}",
        f"{_THEY}{_SNUBBED}{_TO_ME}",
        f"{_THEY}left (?:me |{_A_THING} )?(?:{_UNREAD}|hanging|unanswered)",
        f"{_I}(?:got |was |been )?(?:{_SNUBBED}|left {_UNREAD}) (?:by|from) @",
        f"{_THEY}(?:went|gone) (?:silent|quiet|dark|mia)|{_THEY}(?:vanished|disappeared)",
        "@ (?:no|didnt)",
    ],
    ("replied", "yes"): [
        f"{_THEY}{_RESPONDED}|@ {_ANSWERED} yes",
        f"@ did {_RESPOND}|{_THEY}(?:returned {_A_THING}|picked up|followed up|reached out)",
        f"{_THEY}(?:texted|messaged|emailed|called|dmed|wrote)(?: to)?(?: me)?",
        f"{_THEY}sent(?: me)? (?:{_A_THING} back|back {_A_THING}|an? (?:reply|response|answer))",
        f"{_I}heard(?: back)? from @",
        f"{_GOT}{_A_THING} from @|{_RECEIVED}(?:{_A_THING}|{_THING}) back from @",
        f"{_RECEIVED}(?:an? )?(?:reply|answer|response) from @",
        "@ yes",
    ],
    ("me", "no"): [
        f"(?:i )?(?:didnt|did not|never|forgot to) (?:{_ANSWER}(?: to)? {_THEIRS}"
        f"|{_WRITE} (?:@ back|back(?: to)? @)|{_GOT_BACK} @|(?:return|returned) {_THEIRS})",
        f"i (?:have )?{_SNUBBED} {_THEIRS}|(?:ghosted|ignored) {_THEIRS}",
        f"{_I}left {_THEIRS} (?:{_UNREAD}|hanging|unanswered)",
    ],
    ("me", "yes"): [
        # `replied sam` is more likely /replied without its slash.
        f"(?!replied @){_I}{_ANSWERED}(?: back)?(?: to)? {_THEIRS}",
        f"{_I}{_WROTE} (?:@ back|back(?: to)? @)|{_I}(?:got|gotten) back to @",
        f"{_I}returned {_THEIRS}",
        f"{_I}sent (?:@ (?:an?|my) (?:reply|answer|response)|(?:an?|my) (?:reply|answer"
        f"|response) to @)",
    ],
    ("sent", "follow-up"): [
        f"{_I}(?:followed up (?:with|on)|chased(?: up)?|nudged|reminded) @(?: up)?",
        f"{_I}sent (?:@ an? (?:follow ?up|reminder)|an? (?:follow ?up|reminder) to @)",
    ],
    ("sent", ""): [
        f"{_I}(?:caved )?(?:{_REACHED}|written|hit up)(?: to)? @(?: out| first)?",
        f"{_I}(?:hit @ up|(?:reached out|said hi|said hey) to @|tried (?:calling|texting) @)",
        f"{_I}checked in (?:with|on) @|{_I}slid into {_THEIRS}",
        f"{_I}applied(?: (?:for|to) (?:an?|the) (?:\\w+ ){{0,3}}(?:job|role|position|internship))?"
        "(?: (?:to|at|for|with))? @",
        f"{_I}(?:sent|shot|left|dropped|fired off|submitted|gave|wrote|put in)(?: in| off| out)? "
        f"(?:@ (?:{_A_THING}|a line)|(?:{_A_THING}|{_THING}) (?:to|at|for) @|(?:my"
        f"|the) @ {_THING})",
        f"(?:{_THING} (?:sent|submitted)|{_I}sent) to @|{_I}sent @",
    ],
}

CHEER = "(?:yes|great|nice)"  # may stand before or after a statement
# Words that may follow a statement, and are kept as its note.
TOPICS = "about|re|regarding|asking|saying"
NOTE = (
    f"(?:on|via|over|by|through) (?:(?:a|an|the|my|his|her|their) )?{_FREE}(?: {_FREE})?"
    f"|(?:{TOPICS}|after|within|for (?:a|an|the)) {_REST}"
)
# But not these, which say when it happened in a way that `dates` cannot read.
UNREAD_DATE = (
    r"(?:on|over|by|through|after(?! (?:[0-9]|an? |two|three)))\b.*\b(?:\w*days?|weeks?|weekend"
    r"|months?|years?|time|ago|tomorrow|eve|morning|night|christmas|xmas|easter|halloween"
    r"|thanksgiving|summer|break|first|second|third|\w+th|[0-9]\S*)\b.*"
)
# Beside these, `on friday` may be the day of what was arranged, not of the news.
APPOINTMENT = r"^(?!(?:i )?had).*\b(?:interview|screen|round|onsite|date|(?:yes|agreed|wants?) to)"
INVITE = (
    "@ (?:has )?(?:invited|asked) me (?:over |round |out )?(?:for|to watch|to get|to) "
    "(?:a |an |some )?(?P<sign>.+)"
)
