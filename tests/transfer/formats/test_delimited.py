"""A table's bytes become the names that were typed, or are refused. They are never guessed at."""

import pytest

from tests.transfer.formats.samples import entries, refusal

NOT_UTF_8 = "That file is not UTF-8. Save it as “CSV UTF-8”, or send the xlsx."
NAME_BY_CODE_PAGE = {
    "cp1250": "Łukasz",
    "cp852": "Jiří Dvořák",
    "cp1254": "Çağrı Şahin",
    "cp1253": "Γιώργος",
    "cp1251": "Юрий",
    "cp1252": "José",
    "mac_roman": "Zoë",
}


def table(*names, ending="\r\n"):
    return ending.join(["name,date,replied", *(f"{name},2026-01-05,no" for name in names)])


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_keeps_every_name(encoding, ending):
    names = list(NAME_BY_CODE_PAGE.values())
    content = table(*names, ending=ending).encode(encoding)
    assert [entry.name for entry in entries(content)] == names


@pytest.mark.parametrize(("code_page", "name"), [*NAME_BY_CODE_PAGE.items(), ("cp1250", "Jiří")])
def test_a_code_page_is_refused_with_the_way_out(code_page, name):
    assert refusal(table(name).encode(code_page)) == NOT_UTF_8


def test_one_such_name_far_down_is_enough():
    assert refusal(table(*["Sam"] * 2000, "Łukasz").encode("cp1250")) == NOT_UTF_8


def test_a_code_page_with_only_plain_letters_is_read():
    assert [entry.name for entry in entries(table("Sam").encode("cp1250"))] == ["Sam"]
