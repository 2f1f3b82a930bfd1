"""WhatsApp's exported chats, as phones in many places write them."""

import io
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.transfer.formats.whatsapp import is_chat, read_whatsapp
from bot.transfer.records import Options, Question
from tests.transfer.formats.samples import BERLIN, NOW, at, seeded

MARK = "\u200e"
HELLO = "14/03/2026, 09:05 - Ann: hello\n"
HI = "14/03/2026, 21:10 - Bo: hi\n"
IOS_HELLO = "[14/03/2026, 09:05:00] Ann: hello\r\n"
ANSWERED = [(at("2026-03-14 09:05"), "them"), (at("2026-03-14 21:10"), "me")]

# How each writes a moment, its marks for before and after noon, and its digit zero.
LOCALES = [
    ("{m}/{d}/{yy}, {h}:{rest}\u202f{half}", "AM|PM", "0"),
    ("{d:02}/{m:02}/{y}, {H:02}:{rest}", "|", "0"),
    ("{y}-{m:02}-{d:02}, {h}:{rest} {half}", "a.m.|p.m.", "0"),
    ("{d}/{m}/{y}, {h}:{rest}\xa0{half}", "a.\xa0m.|p.\xa0m.", "0"),
    ("{d:02}.{m:02}.{yy}, {h}:{rest} {half}", "vorm.|nachm.", "0"),
    ("{d}.{m}.{y} klo {H}.{rest}", "|", "0"),
    ("{d}.{m:02}.{yy} г., {H}:{rest} ч.", "|", "0"),
    ("{d:02}. {m:02}. {y}. {H}:{rest}", "|", "0"),
    ("{y}. {m:02}. {d:02}. {half} {h}:{rest}", "de.|du.", "0"),
    ("{d}.{m:02}.{y} {half} {h}:{rest}", "ÖÖ|ÖS", "0"),
    ("{d}/{m}/{yy}, {h}:{rest} {half}", "π.μ.|μ.μ.", "0"),
    ("{y}/{m}/{d} {half}{h}:{rest}", "上午|下午", "0"),
    ("{yy}. {m}. {d}. {half} {h}:{rest}", "오전|오후", "0"),
    ("{d}\u200f/{m}\u200f/{y}، {h}:{rest} {half}", "ص|م", "٠"),
    ("{y}/{m}/{d}،\u200f {h}:{rest} {half}", "ق.ظ.|ب.ظ.", "۰"),
    ("{d}/{m}/{yy}, {h}:{rest} {half}", "am|pm", "०"),
    ("{d}/{m}/{buddhist} {H}:{rest} น.", "|", "0"),
    ("{m}/{d}/{buddhist} BE, {H}:{rest}", "|", "0"),
]


def reading(text, me="Ann", **options):
    content = text.encode() if isinstance(text, str) else text
    answers = {"me": me} if me else {}
    return read_whatsapp(io.BytesIO(content), Options(BERLIN, NOW, 48, answers=answers, **options))


def beats(text, **options):
    (chat,) = reading(text, **options).chats
    return list(zip(chat.times, chat.sides, strict=True))


def refusal(text, **options):
    with pytest.raises(UserError) as caught:
        reading(text, **options)
    return caught.value


def stamp(when, locale, ios):
    layout, halves, zero = locale
    day = {"d": when.day, "m": when.month, "y": when.year, "yy": when.year % 100}
    clock = {"H": when.hour, "h": when.hour % 12 or 12, "half": halves.split("|")[when.hour // 12]}
    text = layout.format(**day, **clock, buddhist=when.year + 543, rest=f"{when:%M}" + ":00" * ios)
    text = text.translate({ord("0") + digit: ord(zero) + digit for digit in range(10)})
    return f"[{text}] " if ios else f"{text} - "


@pytest.mark.parametrize("locale", LOCALES)
@seeded
@given(
    ios=st.booleans(),
    messages=st.lists(st.tuples(st.integers(0, 9000), st.booleans()), max_size=12),
    text=st.text(st.characters(exclude_categories=["C", "N"]), max_size=9),
)
def test_a_chat_reads_the_same_in_every_locale(locale, ios, messages, text):
    when, lines, expected = datetime(2026, 4, 20), [], []
    for minutes, mine in [(0, True), *messages, (1, False)]:
        when += timedelta(minutes=minutes)
        lines.append(f"{stamp(when, locale, ios)}{'Ann' if mine else 'Bo'}: so{text}\n{text}")
        expected.append((at(when.isoformat()), "them" if mine else "me"))
    chat = "\n".join(lines)
    assert is_chat(chat)
    assert beats(chat) == expected


@pytest.mark.parametrize(
    ("clock", "expected"),
    [
        ("凌晨12:30", "00:30"),
        ("中午12:30", "12:30"),
        ("中午1:30", "13:30"),
        ("晚上11:30", "23:30"),
        ("午後0:30", "12:30"),
        ("1:30 nachts", "01:30"),
        ("रात 11:30", "23:30"),
        ("21 h 30", "21:30"),
    ],
)
def test_parts_of_the_day(clock, expected):
    assert beats(f"2026/3/13 {clock} - Ann: up?\n2026/3/14 21:10 - Bo: hi")[0][0] == at(
        f"2026-03-13 {expected}"
    )


@pytest.mark.parametrize(
    ("days", "first"),
    [
        (["03/04/26", "01/05/26"], "2026-04-03"),
        (["03/04/26", "04/01/26"], "2026-03-04"),
        (["05/12/26", "05/12/26"], "2026-05-12"),  # December is yet to come
        (["04/04/26", "05/05/26"], "2026-04-04"),
        (["24/03/14", "24/03/15"], "2024-03-14"),
        (["25/03/24", "25/03/24"], "2024-03-25"),
        (["14/3/69", "15/3/69"], "2026-03-14"),  # Buddhist
    ],
)
def test_the_days_settle_their_own_order(days, first):
    chat = f"{days[0]}, 09:05 - Ann: hello\n{days[1]}, 21:10 - Bo: hi"
    assert beats(chat)[0][0] == at(f"{first} 09:05")


def test_days_that_fit_both_orders_need_the_setting_or_an_answer():
    chat = (HELLO + HI).replace("14/03", "04/03")
    assert "4 March 2026 or 3 April 2026" in str(refusal(chat))
    assert beats(chat, date_order="mdy")[0][0] == at("2026-04-03 09:05")


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ("۱۴۰۴/۱۲/۲۳، ۹:۰۵ - ", "calendar"),
        ("25/9/1447, 09:05 - ", "calendar"),
        ("[R8/03/14 9:05:00] ", "calendar"),
        ("[3/14/R8, 09:05:00] ", "calendar"),
        ("[14/03/08 R, 09:05:00] ", "calendar"),
        ("[12/23/1404 AP, 09:05:00] ", "calendar"),
        ("[25/09/47 AH, 09:05:00] ", "calendar"),
        ("[05/07/2018 ERA1, 09:05:00] ", "calendar"),
        ("[民國115/3/14 上午9:05:00] ", "calendar"),
        ("115/3/14 09:05 - ", "calendar"),
        ("25/6/5786, 09:05 - ", "calendar"),
        ("30/11/2082, 09:05 - ", "calendar"),
        ("14 Mar 2026, 09:05 - ", "dates"),
        ("14/03/2026, 9:05 ከሰዓት - ", "24-hour clock"),
        ("01/10/2026, 23:05 - ", "future"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(start, cause):
    chat = f"{start}Ann: secret\n{start}Bo: secret\n"
    assert is_chat(chat)
    problem = str(refusal(chat, date_order="dmy"))
    assert cause in problem
    assert "secret" not in problem


@pytest.mark.parametrize("layout", ["{day:02}/{month:02}/08", "04/{month:02}/{day:02}"])
def test_a_short_year_of_another_calendar_does_not_pass_for_a_day(layout):
    days = [layout.format(day=day, month=month) for month in range(1, 7) for day in (10, 20)]
    chat = "".join(f"{day}, 09:05 - Ann: hello\n{day}, 21:10 - Bo: hi\n" for day in days)
    assert "calendar" in str(refusal(chat, date_order="dmy"))


@pytest.mark.parametrize(
    "table",
    [
        "name,time,outcome\nAnn,14/03/2026 09:05 - note: late,yes",
        "2026-03-14 09:05,Ann - note: late,yes",
        "2026-03-14 09:05 - 10:00,Ann,yes",
        "2026-03-14 09:05 - 10:00,Ann,WhatsApp",
        "2026-03-14\t09:05 - Ann: late\tyes",
        "14/03/2026,09:05 - Ann: late,yes",
    ],
)
def test_a_table_is_not_a_chat(table):
    assert not is_chat(table)


@pytest.mark.parametrize(
    ("line", "sides"),
    [
        (f"[14/03/2026, 10:00:00] Bo: {MARK}Bo changed their phone number.", []),
        (f"[14/03/2026, 10:00:00] Bo: {MARK}Missed voice call, {MARK}Tap to call back", []),
        (f"{MARK}[14/03/2026, 10:00:00] Bo: {MARK}Appel manqué, {MARK}Rappeler", []),
        (f"[14/03/2026, 10:00:00] Bo: {MARK}Sprachanruf, {MARK}5 Min.", [None]),
        (f"{MARK}[14/03/2026, 10:00:00] Bo: {MARK}Bild weggelassen", ["me"]),
        (f"{MARK}[14/03/2026, 10:00:00] Bo: {MARK}<Anhang: 01-PHOTO.jpg>", ["me"]),
        (f"[14/03/2026, 10:00:00] Bo: {MARK}Ort: https://maps.example/?q=1,2", ["me"]),
        (f"[14/03/2026, 10:00:00] Bo: {MARK}POLL:\nLunch?", ["me"]),
        (f"[14/03/2026, 10:00:00] Bo: {MARK}Diese Nachricht wurde gelöscht.", ["me"]),
        (f"[14/03/2026, 10:00:00] Bo: {MARK}Missed group call", []),
        ("[14/03/2026, 10:00:00] Bo: Los mensajes y las llamadas están cifrados de…", []),
        ("[14/03/2026, 10:00:00] Bo: \u200fההודעות והשיחות מוצפנות מקצה לקצה.", []),
        ("[14/03/2026, 10:00:00] Bo: \u200fשלום", ["me"]),
        ("[14/03/2026, 10:00:00] Bo:", ["me"]),
        ("[14/03/2026,\xa010:00:00]\xa0Bo:\xa0hi", ["me"]),
        ("[14/03/2026, 10:00:00] Ann: one\n[14/03/2026, 10:01:00] Bo: two", ["them", "me"]),
        ("[14/03/2026, 10:00:00] Bo: Your security code with Bo changed.", []),
        ("[14/03/2026, 10:00:00] Ann: look\n[14/03/2026, 09:30:00] Cy: pasted", ["them"]),
    ],
)
def test_what_counts_on_ios(line, sides):
    chat = f"{IOS_HELLO}{line}\r\n[14/03/2026, 21:10:00] Bo: hi\r\n"
    assert [side for _, side in beats(chat)] == ["them", *sides, "me"]


@pytest.mark.parametrize(
    "line",
    [
        "14/03/2026, 10:00 - Your security code with Bo changed.",
        "14/03/2026, 10:00 - Bo: Missed voice call",
        "14/03/2026, 10:00 - Bo: Verpasster Sprachanruf",
        "14/03/2026, 10:00 - Bo: Appel vidéo manqué",
        "14/03/2026, 10:00 - Bo: Пропущенный аудиозвонок",
        "14/03/2026, 10:00 - Cambió tu código de seguridad con Bo.",
        "14/03/2026, 10:00 - Bo changed their phone number. Tap to add the new number.",
        "14/03/2026, 10:00 - Meta AI: Here is a recipe",
        "[14/03/2026, 10:00:00] Cy: pasted from an iPhone",
        "01/02/2025, 10:00 - Cy: pasted from long ago",
        "14/03/2026, 08:00 - Cy: pasted from this morning",
    ],
)
def test_what_does_not_count_on_android(line):
    assert beats(f"{HELLO}{line}\n{HI}") == ANSWERED


def test_a_quote_from_the_same_chat_is_not_a_reply():
    chat = f"{HELLO}{HI}14/03/2026, 22:00 - Ann: you said\n{HI}"
    assert [side for _, side in beats(chat)] == ["them", "me", "them"]
    assert "pasted" in reading(chat).notes[-1]


def test_a_reply_after_the_clocks_go_back_stays_a_reply():
    chat = "26/10/2025, 02:50 - Ann: up?\n26/10/2025, 02:10 - Bo: yes"
    assert beats(chat) == [(at("2025-10-26 02:50"), "them"), (at("2025-10-26 02:50"), "me")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_chat_saved_again_on_windows(encoding):
    assert beats((HELLO + HI).replace("\n", "\r\n").encode(encoding)) == ANSWERED


@pytest.mark.parametrize(("clean", "saved"), [(" ", "\xa0"), ("\n", " \t\n")])
def test_other_spaces_change_nothing(clean, saved):
    chat = f"{HELLO}14/03/2026, 10:00 - Bo: Missed voice call\n{HI}".replace(clean, saved)
    assert is_chat(chat)
    assert beats(chat) == ANSWERED


def test_no_message_is_lost_between_blocks():
    lines = [f"{IOS_HELLO[:-2]}{'x' * size}\r\n" for size in [300_000, *range(2000)]]
    assert len(beats("".join(lines), file_name="WhatsApp Chat - Bo.zip")) == len(lines)


@pytest.mark.parametrize(
    "chat",
    [
        f"{HELLO}{HI}14/03/2026, 21:11 - Cy: hey",
        f"[14/03/2026, 09:00:00] Choir: {MARK}Encrypted.\r\n{IOS_HELLO}"
        "[14/03/2026, 21:10:00] Bo: hi",
        f"[14/03/2026, 09:00:00] Choir: {MARK}Encrypted.\r\n"
        f"[14/03/2026, 09:00:00] Choir: {MARK}You created group “Choir”\r\n{IOS_HELLO}",
        f'14/03/2026, 09:00 - Ann created group "Choir"\n{HELLO}{HI}',
        f'14/03/2026, 09:00 - Ann created group "Choir: tenors"\n{HELLO}',
        f"14/03/2026, 09:00 - Du hast die Gruppe „Chor“ erstellt.\n{HELLO}{HI}",
        f"14/03/2026, 09:00 - Bo создал(-а) группу «Хор»\n{HELLO}{HI}",
        f"14/03/2026, 09:00 - Boがグループ「合唱」を作成しました\n{HELLO}",
        f"{HELLO}14/03/2026, 10:00 - Ann added Cy\n{HI}",
        f"{HELLO}{HI}14/03/2026, 22:00 - Cy left\r\n",
    ],
)
def test_a_group_is_refused(chat):
    assert "group chat" in str(refusal(chat))


@pytest.mark.parametrize("reply", ["", "14/03/2026, 21:10 - Acme group: I left the group"])
def test_a_name_or_a_message_does_not_make_a_group(reply):
    chat = f"14/03/2026, 09:00 - Acme group is a contact.\n{HELLO}{reply}"
    assert (
        reading(chat, file_name="WhatsApp Chat with Acme group.txt").chats[0].name == "Acme group"
    )


def test_it_asks_which_one_is_you():
    question = refusal(HELLO + HI, me=None)
    assert isinstance(question, Question)
    assert (str(question), list(question.choices)) == ("Which one is you?", ["Ann", "Bo"])


@pytest.mark.parametrize("me", ["renée lund", "Renee Lund", "lund", "Ren", "renee"])
def test_the_answer_may_be_loose(me):
    (chat,) = reading(HELLO.replace("Ann", "Renée Lund") + HI, me=me).chats
    assert (chat.contact, chat.name) == ("whatsapp:bo", "Bo")


def test_a_name_that_is_neither_hears_which_two_there_are():
    assert "between “Ann” and “Bo”" in str(refusal(HELLO + HI, me="Cyrus"))


@pytest.mark.parametrize(
    "name",
    [
        "WhatsApp Chat with Bo de Wit (2).txt",
        "WhatsApp Chat - Bo de Wit.zip",
        "WhatsApp_Chat_with_Bo_de_Wit.txt",
        "Chat de WhatsApp con Bo de Wit.txt",
        "Чат WhatsApp с контактом Bo de Wit.txt",
        "Bo de Wit ile WhatsApp Sohbeti.txt",
    ],
)
def test_someone_who_never_wrote_is_named_by_the_file(name):
    (chat,) = reading(HELLO, file_name=name).chats
    assert (chat.name, chat.sides) == ("Bo de Wit", ["them"])


def test_a_chat_that_never_names_the_other_says_how_to():
    assert "Name the file" in str(refusal(HELLO, file_name="chat.txt"))


def test_a_chat_where_only_they_wrote_needs_no_question():
    assert beats(HI, me=None, file_name="WhatsApp Chat with Bo.txt") == ANSWERED[1:]
