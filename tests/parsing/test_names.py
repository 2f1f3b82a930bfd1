import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.parsing.names import (
    clean_tags,
    in_quotes,
    name_key,
    near_miss,
    printable,
    split_words,
    typed_name,
    unquoted,
)


@pytest.mark.parametrize(
    "spellings",
    [
        ("Юрий", "юрий", "ЮРИИ\u0306"),
        ("Bríd", "Bri\u0301d"),
        ("O'Neil", "o’neil", "O´Neil", "O`Neil"),
        ("Sam", "@sam", "sam.", "Ｓａｍ", "\u200fsam"),
        ("Mary Jane", "mary\xa0 jane"),
        ("İpek", "ipek"),
        ("❤", "❤\ufe0f"),
    ],
)
def test_one_person(spellings):
    assert len(set(map(name_key, spellings))) == 1


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("mary jane,", "Mary Jane"),
        ("@sam.", "Sam"),
        ("deVries", "deVries"),
        ("“acme inc.”", "Acme Inc."),
        ("ნინო", "ნინო"),  # Georgian has capitals, but not for names
        ("ßeta", "ßeta"),
        ("a\u202eb\x1b", "Ab"),
        ("...", "..."),
    ],
)
def test_how_a_name_is_shown(typed, shown):
    assert typed_name(typed) == shown


@pytest.mark.parametrize("typed", ["", "\u200b", "\u200d", '" "', "a" * 65])
def test_bad_names(typed):
    with pytest.raises(UserError, match="name"):
        typed_name(typed)


@pytest.mark.parametrize(
    ("typed", "meant"), [("alcie", "alice"), ("brid", "bríd"), ("al", None), ("zoe", None)]
)
def test_near_misses(typed, meant):
    assert near_miss(typed, ["alice", "bríd", "aj"]) == meant


def test_tags():
    assert clean_tags(["#Jobs,", "#работа!", "#jobs"]) == ("jobs", "работа")
    for bad in (["#"], ["#" + "a" * 65], [f"#{number}" for number in range(11)]):
        with pytest.raises(UserError, match="tag"):
            clean_tags(bad)


@given(st.text(max_size=20))
def test_unicode_form_never_makes_a_new_person(text):
    assert name_key(unicodedata.normalize("NFD", text)) == name_key(text)
    assert printable(printable(text)) == printable(text)


@given(st.text("a \"“”«»,#'", min_size=1, max_size=12))
def test_quotes_make_one_word_and_come_off_again(name):
    assert split_words(f"{in_quotes(name)} yes") == [in_quotes(name), "yes"]
    assert unquoted(in_quotes(name)) == name
