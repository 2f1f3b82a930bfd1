"""Job trackers as people keep them."""

import pytest

from bot.transfer.formats.statuses import MAX_QUESTIONS
from bot.transfer.records import Question
from tests.transfer.formats.samples import at, entries, reading, refusal, xlsx


def tracker(*statuses):
    return "Company,Date Applied,Status\n" + "".join(f'Mill,2026-02-16,"{s}"\n' for s in statuses)


def results(content, **answers):
    return [(entry.outcome, entry.news) for entry in entries(content, answers=answers)]


def question(content, **options):
    with pytest.raises(Question) as caught:
        reading(content, **options)
    return caught.value


@pytest.mark.parametrize(
    ("statuses", "result"),
    [
        (
            ["Applied", "", "awaiting_response", "No response yet", "1. Submitted"],
            ("waiting", None),
        ),
        (["REJECTED ❌", "Not selected", "applied - rejected"], ("yes", "bad")),
        (
            ["Interview", "Phone Screen", "Final round", "Offer 🎉", "Applied → Offer"],
            ("yes", "good"),
        ),
        (["Ghosted", "No Response", "Applied (no reply)"], ("no", None)),
    ],
)
def test_the_usual_statuses(statuses, result):
    assert results(tracker(*statuses)) == [result] * len(statuses)


@pytest.mark.parametrize(
    "status",
    [
        *("no interview", "not rejected", "offer declined", "Offer - rejected", "withdrawn"),
        *(
            "Interview ❌",
            "rejected?",
            "interview - rejected",
            "rejected after interview",
            "Ghosted/Rejected",
            "interview, ghosted",
            "🤞",
            "In progress",
        ),
    ],
)
def test_a_doubtful_status_is_asked_about(status):
    assert question(tracker(status)).key == f"status:{status.lower()}"


def test_one_question_names_every_unknown_status_once():
    content = tracker("On ice", "Round B", "round  b", "Hmm")
    assert str(question(content)) == (
        "What does the status “Round B” mean? Also new to me: “On ice”, “Hmm”."
    )
    answers = {"status:ROUND B ": "Good", "Status: onice": "no reply", "status:hmm": "skip"}
    assert results(content, **answers) == [("no", None), ("yes", "good"), ("yes", "good")]


def test_an_answer_overrides_a_known_word():
    assert results(tracker("Applied"), **{"status:applied": "no"}) == [("no", None)]


def test_a_wrong_answer_is_refused():
    assert "“meh” is not a meaning" in refusal(tracker("x"), answers={"status:x": "meh"})
    assert "no column headed “Firm”" in refusal(tracker(""), answers={"column:name": "Firm"})


def test_free_text_is_not_asked_about_without_end():
    content, answers = tracker(*(f"call {n}" for n in range(MAX_QUESTIONS + 30))), {}
    for _ in range(MAX_QUESTIONS):
        answers[question(content, answers=answers).key] = "yes"
    last = question(content, answers=answers)
    assert str(last).startswith("30 more rows")
    found = results(content, **answers, **{last.key: "no"})
    assert found == [("yes", None)] * MAX_QUESTIONS + [("no", None)] * 30


@pytest.mark.parametrize(
    "header",
    [
        "Company Name,Application Date,Application Status,Response Date,Job Title",
        "company_name,date_applied,STAGE,reply_date,position",
        "🏢 Company / Organisation,Date Applied (MM/DD),Status:,Date of reply,Role / Title",
    ],
)
def test_the_usual_headings(header):
    content = (
        f"Notes,Contact,Name,Date,{header}\nhi,Jo,Jo,2026-05-01,Mill,2026-02-16,yes,2026-02-20,Cook"
    )
    (entry,) = entries(content)
    assert (entry.name, entry.note) == ("Mill", "Cook")
    assert (entry.time, entry.settled) == (at("2026-02-16 12:00"), at("2026-02-20 12:00"))
    assert reading(content).of_firms


def test_a_list_of_friends_is_not_of_firms():
    assert not reading("name,date,replied\nSam,2026-02-16,yes").of_firms


def test_a_heading_can_give_the_order_of_dates():
    (entry,) = entries("Company,Date Applied (MM/DD/YY)\nMill,03/04/26", date_order="dmy")
    assert entry.time == at("2026-03-04 12:00")


def test_with_no_outcome_column_all_are_waiting():
    content = 'Application Date,Company Name,Job Title\n"2/16/26, 8:40 AM",Mill,Cook\n'
    content += '"2/16/26, 8:40 AM",Mill,Baker'
    assert [(entry.time, entry.outcome, entry.note) for entry in entries(content)] == [
        (at("2026-02-16 08:40"), "waiting", role) for role in ("Cook", "Baker")
    ]


@pytest.mark.parametrize(
    ("cell", "outcome"),
    [("null", "waiting"), ("N/A", "waiting"), ("soon", "waiting"), ("2026-02-20", "yes")],
)
def test_only_a_real_reply_date_ends_a_wait(cell, outcome):
    content = f"Company,Date Applied,Status,Reply Date\nMill,2026-02-16,pending,{cell}"
    assert results(content) == [(outcome, None)]
    assert bool(reading(content).notes) == (outcome == "yes")


def test_a_reply_date_before_the_attempt_is_pointed_out():
    found = reading("Company,Date,Status,Reply Date\nMill,2026-02-16,Rejected,2025-02-20")
    assert found.books[0].entries[0].settled is None
    assert "too early" in found.notes[0]


def test_rows_that_are_left_out_are_counted_and_named():
    rows = (
        "Inn,,Saved\nPier,,\n,2026-02-16,\nYard,2031-01-01,\nCompany,Date Applied,Status\nTotal,5,"
    )
    found = reading(tracker("Offer") + rows)
    assert [entry.name for entry in found.books[0].entries] == ["Mill"]
    assert found.notes == [
        "Left out, as not an attempt: 2 (row 3 “Inn”, row 7 “Company”).",
        "Left out, with no date that I can read: 2 (row 4 “Pier”, row 8 “Total”).",
        "Left out, with no name: 1 (row 5).",
        "Left out, with a date in the future: 1 (row 6 “Yard”).",
    ]


def test_an_unticked_box_is_not_an_attempt():
    content = "Company,Date,Applied?\nMill,2026-02-16,TRUE\nInn,2026-02-16,FALSE"
    assert [entry.name for entry in entries(content)] == ["Mill"]


@pytest.mark.parametrize(
    ("header", "column", "choices"),
    [
        ("Place,Date,Status,Pay", "name", ["Place", "Pay"]),
        ("Company,Added,Status,Pay", "time", ["Added", "none"]),
        ("Company,Date,So far,Pay", "outcome", ["So far", "none"]),
        ("Company,Date,Status,Response", "outcome", ["Status", "Response", "none"]),
        ("Company,Date,Status,Company", "name", ["Company", "Company (2)"]),
    ],
)
def test_a_column_in_doubt_is_asked_for(header, column, choices):
    rows = [header.split(","), ["Mill", "2026-02-16", "Rejected", "low"]]
    for content in ("\n".join(map(",".join, rows)), xlsx(Jobs=rows, Sums=[[1]])):
        asked = question(content)
        assert (asked.key, list(asked.choices.values())) == (f"column:{column}", choices)
        (entry,) = entries(content, answers={asked.key: choices[0].upper()})
        assert (entry.name, entry.news) == ("Mill", "bad")


def test_headings_in_another_language_are_asked_for():
    content = "Kto;Kiedy\nMill;2026-02-16"
    assert question(content).key == "column:name"
    assert results(content, **{"column:name": "kto", "column:time": "kiedy"}) == [("waiting", None)]


def test_a_sheet_of_interviews_is_not_more_attempts():
    jobs = [["Company", "Date Applied", "Status"], ["Mill", "2026-02-16", "Interview"]]
    talks = [["Company", "Date", "Result"], ["Mill", "2026-03-16", "Offer"]]
    assert len(entries(xlsx(Talks=talks, Jobs=jobs))) == 1


def test_a_sheet_with_no_header_is_found_behind_an_empty_one():
    content = xlsx(Blank=[], Jobs=[["Mill", "2026-02-16"]])
    assert list(question(content).choices) == ["1: Mill"]


def test_a_missing_year_is_asked_for():
    content = "Company,Date Applied\nMill,12/20\nInn,Jan 5"
    assert question(content).key == "year"
    for answer, days in {
        "recent": "2025-12-20 2026-01-05",
        "2024": "2024-12-20 2024-01-05",
    }.items():
        found = entries(content, answers={"year": answer})
        assert [entry.time for entry in found] == [at(f"{day} 12:00") for day in days.split()]


def test_an_interviews_time_is_not_joined_to_the_date_of_applying():
    (entry,) = entries("Company,Date Applied,Date,Time\nMill,2026-02-16,2026-03-20,15:00")
    assert entry.time == at("2026-02-16 12:00")


def test_a_response_column_of_dates_says_when():
    content = (
        "Company,Date,Heard back,Status\nMill,2026-02-16,2026-02-20,Rejected\nInn,2026-02-16,,"
    )
    assert [(entry.news, entry.settled) for entry in entries(content)] == [
        ("bad", at("2026-02-20 12:00")),
        (None, None),
    ]


def test_the_years_on_offer_start_with_the_tables_own():
    asked = question("Company,Date Applied\nMill,8-Jul\nInn,9/25/2019")
    assert list(asked.choices.values()) == ["recent", "2019", "2026", "2025", "2024", "skip"]


def test_a_date_that_has_its_time_needs_no_time_column():
    (entry,) = entries("Company,Date,Time\nMill,2/16/26 22:50,22:50:41")
    assert entry.time == at("2026-02-16 22:50")


def test_a_comma_before_a_space_needs_no_quotes():
    content = "Company,Role,Date\nBakers, Ltd,Cook, nights,2026-02-16\nMill,null,2026-02-16"
    found = [(entry.name, entry.note) for entry in entries(content)]
    assert found == [("Bakers, Ltd", "Cook, nights"), ("Mill", "")]


@pytest.mark.parametrize(
    ("tick", "blank"),
    [("2026-02-20", ""), ("Yes", "No"), ("TRUE", "FALSE"), ("x", "-"), ("✓", "x"), ("1", "N/A")],
)
def test_with_a_column_for_each_stage_the_furthest_counts(tick, blank):
    rows = [["Company", "Applied", "Phone screen", "Interview?", "Offer", "Rejected", "Ghosted"]]
    for marks in (".....", "+....", "...+.", "++.+.", "..+..", "....+", "+...+"):
        rows.append(["Mill", "2026-02-16", *(tick if mark == "+" else blank for mark in marks)])
    good = ("yes", "good")
    for content in ("\n".join(map(",".join, rows)), xlsx(Jobs=rows)):
        expected = [("waiting", None), good, ("yes", "bad"), good, good, ("no", None), good]
        assert results(content) == expected


@pytest.mark.parametrize(
    ("heading", "cell", "status", "otherwise"),
    [
        ("Interview Date", "2026-02-20", "Submitted", ("waiting", None)),
        ("Interview Date", "2026-02-20", "Rejected", ("yes", "bad")),
        ("Interview", "Yes", "Ghosted", ("no", None)),
        ("Onsite", "Yes", "", ("waiting", None)),
    ],
)
def test_a_stage_in_doubt_is_asked_about(heading, cell, status, otherwise):
    content = f"Company,Date,Status,{heading}\nMill,2026-02-16,{status},{cell}"
    key = question(content).key
    assert results(content, **{key: "Good news"}) == [("yes", "good")]
    assert results(content, **{key: "ignore"}) == [otherwise]


def test_a_stage_that_changes_nothing_is_not_asked_about():
    content = "Company,Date,Status,Interview,Recruiter,Phone,Salary offered\n"
    content += "Mill,2026-02-16,Offer,Yes,,,\nInn,2026-02-16,Applied,TBD,Jo,555 0100 200,45000"
    assert results(content) == [("yes", "good"), ("waiting", None)]


def test_any_column_can_be_named_as_a_stage():
    content = "Company,Date,Absage\nMill,2026-02-16,ja"
    assert results(content, **{"stage:absage": "bad"}) == [("yes", "bad")]
    assert "no column headed" in refusal(content, answers={"stage:Zusage": "good"})
    assert "not a meaning for a stage" in refusal(content, answers={"stage:Absage": "meh"})


def test_the_date_of_a_rejection_is_bad_news():
    (entry,) = entries("Company,Date Applied,Rejection Date\nMill,2026-02-16,2026-02-20")
    assert (entry.news, entry.settled) == ("bad", at("2026-02-20 12:00"))


@pytest.mark.parametrize("chosen", ["Stage", "Decision"])
def test_a_second_status_column_tells_what_the_first_leaves_open(chosen):
    content = "Company,Date,Stage,Decision\nMill,2026-02-16,Submitted,Not selected\n"
    content += "Inn,2026-02-16,Not submitted,Pending\nPier,2026-02-16,Submitted,Pending"
    assert results(content, **{"column:outcome": chosen}) == [("yes", "bad"), ("waiting", None)]


def test_a_box_headed_applied_is_not_the_date():
    content = "Company,Applied,Added\nMill,Yes,2026-02-16\nInn,No,2026-02-16"
    assert list(question(content).choices.values()) == ["Added", "none"]
    assert [entry.name for entry in entries(content, answers={"column:time": "Added"})] == ["Mill"]


def test_a_reply_date_counts_in_a_table_with_no_other():
    content = "Company,Response Date\nMill,2026-01-20\nInn,"
    found = entries(content, answers={"date": "2026-02-16"})
    assert [(entry.outcome, entry.time, entry.settled) for entry in found] == [
        (outcome, at("2026-02-16 12:00"), None) for outcome in ("yes", "waiting")
    ]


LOG = """Date,Company,Role,Status
2026-02-02,Mill,Cook,Applied
2026-02-03,Mill,Baker,Applied
2026-02-03,Inn,Cook,Applied
2026-02-09,mill,cook,Interview
2026-02-20,Mill,Cook,Rejected
2026-02-21,Inn,Cook,Ghosted
2026-06-01,Mill,Cook,Applied"""


@pytest.mark.parametrize("order", [1, -1])
def test_a_log_of_steps_is_asked_about_and_joined(order):
    header, *rows = LOG.splitlines()
    content = "\n".join([header, *rows[::order]])
    assert "“Applied”, “Interview”, “Rejected”. Are such rows the steps" in str(question(content))
    assert len(results(content, steps="separate")) == len(rows)
    found = entries(content, answers={"steps": "join"})[::order]
    assert [(e.name, e.note, e.time, e.news or e.outcome, e.settled) for e in found] == [
        ("Mill", "Cook", at("2026-02-02 12:00"), "good", at("2026-02-09 12:00")),
        ("Mill", "Baker", at("2026-02-03 12:00"), "waiting", None),
        ("Inn", "Cook", at("2026-02-03 12:00"), "no", None),
        ("Mill", "Cook", at("2026-06-01 12:00"), "waiting", None),
    ]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("2026-02-02,Mill,Cook,Rejected", "2026-02-02,Mill,Cook,Applied"),
        ("2026-02-02,Mill,Cook,Applied", "2026-02-09,Mill,,Rejected"),
        ("2026-02-02,Mill,,Applied", "2026-02-09,Mill,,Under review"),
        ("2026-02-02,Mill,Cook,Interview", "2026-02-09,Mill,Cook,Interview"),
    ],
)
def test_rows_that_may_be_steps(first, second):
    content = f"Date,Company,Role,Status\n{first}\n{second}"
    assert question(content).key == "steps"
    assert len(results(content, steps="join")) == 1


@pytest.mark.parametrize(
    "statuses", [("Applied", "Applied"), ("Rejected", "Applied"), ("Rejected", "Rejected")]
)
def test_applying_again_is_not_a_step(statuses):
    content = "Date,Company,Role,Status\n2026-02-02,Mill,Cook,{}\n2026-06-01,Mill,Cook,{}"
    assert len(results(content.format(*statuses))) == 2


@pytest.mark.parametrize(
    "cell",
    [
        "Mon, 16 Feb 2026 08:40:00 +0000 (UTC)",
        "Mon, 16 Feb 2026 00:40:00 -0800 (PST)",
        "Mon Feb 16 2026 09:40:00 GMT+0100 (Central European Standard Time)",
    ],
)
def test_a_zone_may_be_named_after_its_offset(cell):
    (entry,) = entries(f'Company,Date\nMill,"{cell}"')
    assert entry.time == at("2026-02-16 09:40")


@pytest.mark.parametrize("cell", ["2026-02", "2/2026", "February 2026", "Feb-2026"])
def test_a_month_is_read_as_its_first_day(cell):
    found = reading(f"Company,Date,Status\nMill,{cell},Applied")
    assert found.books[0].entries[0].time == at("2026-02-01 12:00")
    assert found.notes == [f"A month with no day, such as “{cell}”, is read as its first day."]


@pytest.mark.parametrize("cell", ["2025-26", "Summer 2026", "2026", "2/16/26 8:40 (EST)"])
def test_a_vaguer_date_is_not_read(cell):
    assert "no date that I can read" in refusal(f"Company,Date\nMill,{cell}")


@pytest.mark.parametrize("header", ["Empresa,Date,Estado", "Company,Date,Statut"])
def test_a_status_column_in_another_language_is_asked_for(header):
    asked = question(f"{header}\nMill,2026-02-16,rechazado")
    assert (asked.key, next(iter(asked.choices))) == ("column:outcome", header.split(",")[-1])


def test_headings_over_the_wrong_cells_are_not_trusted():
    content = "Site,Company,Place,Link,Date\n2026-02-16,Cook,Mill,Rejected,https://mill.example/1\n"
    content += "2026-02-17,nan,nan,Applied,nan"
    answers = {}
    for column, heading in {"name": "Place", "time": "Site", "outcome": "Link"}.items():
        asked = question(content, answers=answers)
        assert asked.key == f"column:{column}"
        answers[asked.key] = asked.choices[heading]
    assert [(e.name, e.news) for e in entries(content, answers=answers)] == [("Mill", "bad")]


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("Stage", "Phone screen"), ("Stage History", "Applied 2/16 > Tech Screen 2/20 > Ghosted")],
)
def test_a_step_that_the_status_hides_is_asked_about(heading, cell):
    content = f"Company,Date,Result,{heading}\nMill,2026-02-16,Ghosted,{cell}\n"
    content += "Inn,2026-02-16,Ghosted,Applied\nPier,2026-02-16,Ghosted,No interview"
    answers = {"column:outcome": "Result"}
    key, silence = question(content, answers=answers).key, ("no", None)
    assert results(content, **answers, **{key: "good"}) == [("yes", "good"), silence, silence]
    assert results(content, **answers, **{key: "ignore"}) == [silence] * 3
