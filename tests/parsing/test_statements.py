import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import AmbiguousError, UserError
from bot.parsing import dates, grammar, phrases
from bot.parsing.names import in_quotes, name_key
from bot.parsing.words import tidy
from tests.parsing.aids import jumbles, read, summary, tapped

PLAIN_NAMES = [
    *("Mary Jane", "May", "No", "Li Sun", "Dr No", "Agent 47", "Acme, Inc.", "O'Neil", "O’Neil"),
    *("<3", "🦊", "👩‍👩‍👧", "Юрий", "李明", "محمد علي", "דוד", "Bríd", "Sam N", "Theresa May"),
    *('Dwayne "The Rock" Johnson', '"Big" Joe', "Ben & Jerry", "Friday", "C#", "J.R."),
    *("Sam in Marketing", "Michael Faraday", "Aunt Yetta", "Studio 54", "Kim Jr."),
]
DOUBTFUL_NAMES = [
    *("Ruby Tuesday", "Team 24/7", "Team 50/50", "#1 Fan", "#general", "Client #2", "USA Today"),
    *("Smith, John", "Say Yes Agency", "Long Ago", "Yesterday", "Sam👍", 'Fan "#1", yes'),
]
TAILS = {"": "", " yesterday": "|2026-03-01", " 2 jan #jobs": "|2026-01-02|#jobs"}


def assert_every_form_reads(typed, name, known=()):
    for tail, shown in TAILS.items():
        assert summary(read(f"/replied {typed} no{tail}", known)) == f"{name}|no{shown}"
        assert summary(read(f"/sent {typed}{tail}", known)) == f"{name}{shown}"


@pytest.mark.parametrize("name", PLAIN_NAMES)
def test_a_new_name_needs_no_quotes(name):
    assert_every_form_reads(name, name)


@pytest.mark.parametrize("name", PLAIN_NAMES + DOUBTFUL_NAMES)
def test_a_known_name_wins(name):
    assert_every_form_reads(name, name, known=[name])


@pytest.mark.parametrize("name", PLAIN_NAMES + DOUBTFUL_NAMES)
def test_quotes_settle_any_name(name):
    assert_every_form_reads(in_quotes(name), name, known=["Ruby", "Team", "Dr", "Sam"])


@pytest.mark.parametrize(
    ("message", "meant"),
    [
        ("/replied @sam  YES. ", "Sam|yes"),
        ("/replied sam\xa0nope", "Sam|no"),
        ("/replied sam👍", "Sam|yes"),
        ("/replied sam👎🏽 yesterday", "Sam|no|2026-03-01"),
        ("/replied sam👍 no", "Sam👍|no"),
        ("/replied sam yes 👍", "Sam|yes"),
        ("/replied sam,yes", "Sam|yes"),
        ("/replied sam, yes", "Sam|yes"),
        ("/replied sam:no", "Sam|no"),
        ("/replied sam - yes", "Sam|yes"),
        ("/replied “sam”, yes", "Sam|yes"),
        ("/replied sam yesterday yes", "Sam|yes|2026-03-01"),
        ("/replied sam yes, yesterday, #jobs", "Sam|yes|2026-03-01|#jobs"),
        ("/replied Sun yes 1 mar", "Sun|yes|2026-03-01"),
        ("/replied sam yes Fri 27 Feb", "Sam|yes|2026-02-27"),
        ("/replied sam yes friday", "Sam|yes|2026-02-27"),
        ("/replied #Jobs acme #a no #b 2 jan #jobs", "Acme|no|2026-01-02|#jobs|#a|#b"),
        ("/replied acme no #2026", "Acme|no|#2026"),
        ("/replied a yes\n/Replied@bot b no\n\nc y", "A|yes / B|no / C|yes"),
        ("/replied a yes, b no; c yes,d no", "A|yes / B|no / C|yes / D|no"),
        ('/replied "a, b" yes, "c" no', "A, B|yes / C|no"),
        ("/replied a yes jan 2, 2025, Acme, Inc. no", "A|yes|2025-01-02 / Acme, Inc.|no"),
        ("/replied a yes, #x, b no", "A|yes|#x / B|no"),
        ("/sent a yesterday, b #x, c", "A|2026-03-01 / B|#x / C"),
        ("/sent sam jan 2, 2025", "Sam|2025-01-02"),
    ],
)
def test_hurried_typing(message, meant):
    assert summary(read(message)) == meant


@pytest.mark.parametrize(
    ("message", "meant"),
    [
        ("/sent sam again", "Sam"),
        ("/sent to sam lol", "Sam"),
        ("/sent sam again yesterday #x", "Sam|2026-03-01|#x"),
        ("/sent sam so young", None),
        ("/sent sam okafor", "Sam Okafor"),
        ("/sent sam b", "Sam B"),
        ("/sent Sam Good", "Sam Good"),
        ("/replied sam finally yes", "Sam|yes"),
        ("/replied kim yes lol, sam no again", "Kim|yes / Sam|no"),
        ("/sent sam good morning", None),
        ("/sent sam happy birthday", None),
        ("/sent kim again", None),
        ("/replied sam cancelled interview", None),
    ],
)
def test_loose_words_make_nobody_new_unasked(message, meant):
    if meant:
        assert summary(read(message, ["sam"])) == meant
    else:
        with pytest.raises(AmbiguousError, match="part of the name"):
            read(message, ["sam"])


@pytest.mark.parametrize("known", [[], ["acme"]])
@pytest.mark.parametrize(
    "said",
    [
        *("no offer", "no interview", "no good news", "no rejection", "not good news"),
        *("didn't get interview", "never got an offer", "offer declined", "interview cancelled"),
        *("never said yes", "didn't say no", "not interested"),
    ],
)
def test_qualified_news_is_asked_about(said, known):
    message = f"/replied acme {said} #jobs"
    with pytest.raises(AmbiguousError, match="How did it go with Acme") as asked:
        read(message, known)
    (bad,) = read(tapped(message, asked.value, "Bad news"), known)
    assert (bad.name, bad.news, bad.tags) == ("Acme", "bad", ("jobs",))


@pytest.mark.parametrize(
    ("said", "news", "note"),
    [
        ("rejected after interview", "bad", "after interview"),
        ("got an offer", "good", ""),
        ("no, rejected", "bad", ""),
        ("rejected lol", "bad", ""),
        ("interview tomorrow", "good", "tomorrow"),
        ("yes about the offer", None, "about the offer"),
    ],
)
def test_news_and_its_note(said, news, note):
    (found,) = read(f"/replied acme {said}")
    assert (found.name, found.answer, found.news, found.note) == ("Acme", "yes", news, note)


@pytest.mark.parametrize(
    ("message", "known", "meant"),
    [
        ("/sent Ruby Tuesday", ["Ruby"], "Ruby|2026-02-24"),
        ("/sent Li Sun", ["Li"], "Li Sun"),
        ("/sent Li Sun 2 jan", ["Li"], "Li Sun|2026-01-02"),
        ("/sent Li Sun 1 mar", ["Li"], "Li|2026-03-01"),
        ("/sent Team 31/31", ["Team", "Team 31/31"], "Team 31/31"),
        ("/sent acme #2026", ["acme"], "Acme|#2026"),
        ("/replied dr no", ["Dr"], "Dr|no"),
        ("/replied a, b no #x", ["A", "B"], "A|no|#x / B|no|#x"),
    ],
)
def test_who_is_known_decides(message, known, meant):
    assert summary(read(message, known)) == meant


RUBY = {"Ruby, Tuesday": "Ruby|2026-02-24", "Ruby Tuesday": "Ruby Tuesday"}


@pytest.mark.parametrize(
    ("message", "known", "buttons"),
    [
        ("/sent Ruby Tuesday", [], RUBY),
        ("/sent Ruby Tuesday", ["Ruby", "Ruby Tuesday"], RUBY),
        ("/sent Team 24/7", [], {"Team, 24/7": "Team|2025-07-24", "Team 24/7": "Team 24/7"}),
        ("/sent Team 50/50", [], {"The name is Team 50/50": "Team 50/50"}),
        ("/replied #1 Fan y", [], {"Fan, #1": "Fan|yes|#1", "#1 Fan": "#1 Fan|yes"}),
        ("/replied sam #x", [], {"Replied": "Sam|yes|#x", "No reply": "Sam|no|#x"}),
        ("/replied Dr No", ["Dr No"], {"Replied": "Dr No|yes", "No reply": "Dr No|no"}),
        ("/replied Jo👍", ["Jo👍"], {"Replied": "Jo👍|yes", "No reply": "Jo👍|no"}),
        ("/replied a, b no", [], {"One name": "A, B|no", "2 names": "A|no / B|no"}),
        ("/sent a,b #x", [], {"One name": "A,b|#x", "2 names": "A|#x / B|#x"}),
        (
            "/replied a yes 2 jan and b no",
            [],
            {"One name": "A Yes 2 Jan And B|no", "2 entries": "A|yes|2026-01-02 / B|no"},
        ),
        ("/replied sam yes no", [], {"The name is Sam Yes": "Sam Yes|no"}),
        (
            "/me why not cafe no",
            [],
            {
                "Replied": "Why|yes",
                "No reply": "Why|no",
                "The name is Why Not Cafe": "Why Not Cafe|no",
            },
        ),
        ("/sent sam no", [], {"The name is Sam No": "Sam No"}),
        (
            "/replied a yes 13/04, b yes 3/04",  # the second date also stands inside the first
            [],
            {
                "3 April 2025": "A|yes|2025-04-13 / B|yes|2025-04-03",
                "4 March 2025": "A|yes|2025-04-13 / B|yes|2025-03-04",
            },
        ),
        (
            "/replied sam yes\nsam",
            [],
            {"Replied": "Sam|yes / Sam|yes", "No reply": "Sam|yes / Sam|no"},
        ),
    ],
)
def test_each_button_gives_the_reading_on_its_label(message, known, buttons):
    with pytest.raises(AmbiguousError) as asked:
        read(message, known)
    retyped = {label: tapped(message, asked.value, label) for label in asked.value.choices}
    assert {label: summary(read(each, known)) for label, each in retyped.items()} == buttons


@pytest.mark.parametrize(
    "tail",
    [
        *("yesterdy", "yestrday", "firday", "wensday", "3 dys ago", "some days ago", "2 janury"),
        *("this friday", "the 3rd", "3 days", "2026-1", "2026-03-044", "at 5"),
        *("about 3 days ago", "since friday", "yesterday sometime"),
        *("last january", "tmrw", "2026-13-01", "31 feb", "tomorrow", "25:00", "3daysago"),
    ],
)
@pytest.mark.parametrize("form", ["/sent sam {}", "/replied sam {} yes", "/replied sam yes {}"])
def test_a_bad_date_never_joins_the_name(form, tail):
    for known in ([], ["sam"]):
        with pytest.raises(UserError, match=f"“{tail}”"):
            read(form.format(tail), known)


@pytest.mark.parametrize(
    ("message", "problem", "example"),
    [
        ("/replied yes", "name is missing", "/replied sam yes"),
        ("/replied #jobs no", "name is missing", "/replied sam no #jobs"),
        ("/replied yesterday no", "name is missing", "/replied sam no"),
        ("/sent #1", "goes in quotes", "/sent sam"),
        ("/replied no Dr", "name comes first", '/replied "Dr" no'),
        ("/sent last friday", "name is missing", "/sent sam"),
        ("/replied no bob today", "name comes first", "/replied bob no today"),
        ("/replied bob maybe", "How did it go with Bob", ""),
        ("/me Mary Jane", "How did it go with Mary Jane", ""),
        ("/replied bob no reply yet", "Not yet is not a no", "/waiting"),
        ("/replied bob still nothing", "Not yet is not a no", "/waiting"),
        ("/replied bob no way #x", "“way” as a date", "/help replied"),
        ('/replied "a, b" no way', "as a date", "/help replied"),
        ("/sent bob tomorrow", "future", "/help sent"),
        ("/replied a yes\nb no 31 feb", "Nothing is logged", "/help replied"),
        ("/replied a yes\n/sent b", "message of its own", ""),
        ("/replied " + "a" * 65 + " yes", "up to 64", ""),
        ("/replied " + "a yes\n" * 51, "up to 50", "/import"),
        ("/replied " + "a yes, " * 51, "up to 50", "/import"),
    ],
)
def test_a_mistake_is_named_and_mended(message, problem, example):
    with pytest.raises(UserError, match=problem) as raised:
        read(message)
    assert raised.value.example == example


WORDS = """sam Ruby Dr No yes no n 👍 ❌ Tuesday yesterday last ago 3 days 2 jan may 03/04 24/7
31/31 5pm tomorrow #jobs #1 # " "a" “ ” « » , ; . - @ Inc. and maybe /replied /sent 2025
lol to offer not yet"""
KNOWN = st.sets(st.sampled_from(["sam", "Ruby", "Ruby Tuesday", "Dr No", "No", "#1", "sam, Ruby"]))


def follow(message, known, questions_left=12):
    """Taps every button and tries every example."""
    assert questions_left, "the questions never end"
    try:
        assert all(name_key(each.name) for each in read(message, known))
    except AmbiguousError as question:
        for label in question.choices:
            retyped = tapped(message, question, label)
            assert retyped != message
            follow(retyped, known, questions_left - 1)
    except UserError as error:
        check_example(error.example, known)


def check_example(example, known):
    assert not example.startswith(("/replied", "/sent")) or len(read(example, known)) == 1


@settings(max_examples=600)
@given(st.sampled_from(["/replied", "/sent"]), jumbles(WORDS), KNOWN)
def test_questions_end_and_examples_work(command, text, known):
    follow(f"{command} {tidy(text)}", known)


@given(st.text(st.characters(categories=["L"]), min_size=1, max_size=8), KNOWN)
def test_the_short_cut_agrees_with_the_grammar(name, known):
    def outcome(message):
        try:
            return read(message, known)
        except UserError as error:
            return error.problem

    assert outcome(f"/replied {name} no") == outcome(f"/replied  {name} no")


@pytest.mark.parametrize("known", [(), ("{}",), ("{} yes", "{}")])
def test_a_bare_entry_reads_as_it_would_after_tidying(known, monkeypatch):
    def results():
        for word in words:
            for answer in ("yes", "no"):
                try:
                    yield read(f"/replied {word} {answer}", [each.format(word) for each in known])
                except UserError as error:
                    yield error.problem, getattr(error, "choices", None)

    source = "".join(Path(each.__file__).read_text() for each in (grammar, phrases, dates))
    words = sorted({*re.findall("[a-z]+", source), "Sam", "NOTE", "李明", "Bríd", "x" * 70})
    quick = list(results())
    monkeypatch.setattr(grammar, "is_bare", lambda _: False)
    assert quick == list(results())
