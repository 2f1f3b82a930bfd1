"""A job tracker, from its first import to newer copies of it."""

import pytest

from tests.transfer.talk import adds_nothing, history, imported


def tracker(*rows):
    return "\n".join(["Company,Role,Date Applied,Status", *rows])


async def test_it_is_offered_a_tag_and_a_longer_wait(ann):
    sheet = tracker(
        "Acme,SRE,2026-01-05,Interview",
        "Globex,SRE,2026-01-06,Applied",
        "Hooli,SRE,2026-02-25,Rejected",
    )
    card = await (await ann.upload(sheet)).tap("Import as #jobs", "Odds for #jobs")
    for words in ("1 of 2", "Good news 1 of 2", "1 is unconfirmed", "Too new"):
        assert words in card
    assert "#jobs: 14 days" in await ann.say("/settings")
    assert await adds_nothing(ann, sheet)


async def test_two_roles_at_one_firm_are_two_attempts(ann):
    await imported(ann, tracker("Acme,Backend,2026-02-02,pending"))
    await imported(ann, tracker("Acme,Frontend,2026-02-02,no"))
    assert await history(ann) == [("Acme", "waiting"), ("Acme", "no")]
    await imported(ann, tracker("Acme,Frontend,2026-02-02,no", "Acme,Backend,2026-02-02,offer"))
    assert await history(ann) == [("Acme", "yes"), ("Acme", "no")]


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("Applied", "Rejected", "replied, bad news"),
        ("Ghosted", "Interview", "replied, good news"),
        ("Rejected", "Offer", "replied, good news"),
        ("Interview", "Rejected", "replied, good news"),
        ("Interview", "Ghosted", "replied, good news"),
    ],
)
async def test_a_newer_copy_updates_a_row_and_adds_only_what_is_new(ann, old, new, shown):
    await imported(ann, tracker(f"Acme,SRE,2026-02-02,{old}"))
    before = await ann.say("/history acme")
    card = await imported(ann, tracker(f"Acme,SRE,2026-02-02,{new}", "Globex,SRE,2026-02-03,"))
    assert len(await history(ann)) == 2
    assert shown in await ann.say("/history acme")
    await card.tap("Undo")
    assert (await ann.say("/history acme")).text == before.text


async def test_a_changed_remark_is_not_another_role(ann):
    for remark in ("called them", "no luck so far"):
        preview = await ann.upload(f"Company,Date Applied,Notes\nAcme,2026-02-02,{remark}")
        if preview.labels:
            await preview.tap("Import")
    assert len(await history(ann)) == 1


@pytest.mark.parametrize(
    ("sheet", "taps"),
    [
        ("Company,Date Applied,Latest\nAcme,2026-02-02,Shortlisted for a test", []),
        ("公司,日期,结果\nAcme,2026-02-02,拒绝", ["公司", "日期"]),
    ],
)
async def test_an_outcome_under_an_unknown_heading_is_asked_about(ann, sheet, taps):
    assert "Which column says how it went?" in await (await ann.upload(sheet)).tap(*taps)


async def test_a_row_split_by_a_comma_does_not_stop_the_rest(ann):
    card = await imported(ann, tracker("Acme,SRE,2026-02-02,no", "Globex,Inc,SRE,2026-02-02,no"))
    assert "more cells than the header" in card
    assert await history(ann) == [("Acme", "no")]


async def test_a_sheet_with_no_header_asks_which_column_is_which(ann):
    sheet = "Acme,SRE,applied,2026-02-02\nGlobex,SRE,applied,\nHooli,SRE,rejected,2026-02-03"
    preview = await (await ann.upload(sheet)).tap("1: Acme", "4: 2026-02-02", "3: applied")
    assert "row 2 “Globex”" in preview
    await preview.tap("Import as #jobs")
    assert await history(ann) == [("Acme", "waiting"), ("Hooli", "yes")]


async def test_a_sheet_with_no_dates_is_known_again_under_another(ann, world):
    old = "Company,Role,Status\nAcme,SRE,Applied\nAcme,QA,Applied"
    await (await ann.upload(old)).tap("A month ago", "Import")
    assert "31 Jan" in await ann.say("/history acme")
    world.wait(days=9)
    new = "Company,Role,Status\nHooli,QA,Applied\nAcme,QA,Rejected\nAcme,SRE,Applied"
    await (await ann.upload(new)).tap("Today", "Import")
    assert await history(ann) == [("Acme", "waiting"), ("Acme", "yes"), ("Hooli", "waiting")]
    assert "Nothing new" in await (await ann.upload(new)).tap("A week ago")


async def test_a_stage_that_the_status_leaves_out_is_asked_about(ann):
    card = await ann.upload("Company,Date,Status,Interview\nAcme,2026-02-02,Ghosted,2026-02-09")
    assert "“2026-02-09” under “Interview”, and the status “Ghosted”" in card
    assert "1 good news" in await card.tap("Good news", "Import")
