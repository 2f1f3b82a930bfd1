import csv
import math
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import forecast as benchmark
from bot import counts, seen
from bot.features import accuracy
from bot.forecasts import of_person
from bot.stats.forecast import forecast
from storage import chats
from storage.book import Book
from tests.stats.strategies import seeded

HEADER = "user,person,time,replied,delay_s\n"
LOG = "sender,receiver,time\n"
HOUR, WAIT = 3600, 172_800


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Scores some rows, and returns the report and the rows written."""
    monkeypatch.setattr(benchmark, "RESAMPLES", 20)

    def run(rows, header=HEADER):
        table, out = tmp_path / "table.csv", tmp_path / "out.csv"
        table.write_text(header + "".join(",".join(map(str, row)) + "\n" for row in rows))
        result = CliRunner().invoke(benchmark.main, [str(table), "--out", str(out)])
        assert result.exit_code == 0, result.output
        return result.output, list(csv.DictReader(out.read_text().splitlines()))

    return run


@pytest.fixture
def forecasts(run):
    return lambda rows: np.array([float(row["forecast"]) for row in run(rows)[1]])


def population():
    """On a coarse clock, so that many things happen in the same second."""
    random = np.random.default_rng(0)
    return [
        (user, person, 12 * HOUR * time, *((1, 12 * HOUR * delay) if replied else (0, "")))
        for user, person, time, replied, delay in random.integers([3, 4, 30, 2, 4], size=(200, 5))
    ]


@pytest.mark.parametrize("now", range(60 * HOUR, 360 * HOUR, 60 * HOUR))
def test_changing_outcomes_not_yet_known_changes_no_earlier_forecast(forecasts, now):
    def changed(user, person, time, replied, delay):
        if time + (delay if replied else WAIT) < now:
            return user, person, time, replied, delay
        if replied:
            return user, person, time, 0, ""
        return user, person, time, 1, max(now - time, 0)  # as soon as can be, short of known

    rows = population()
    before, after = forecasts(rows), forecasts([changed(*row) for row in rows])
    earlier = np.array([row[2] <= now for row in rows])
    assert earlier.any()
    assert (before == after)[earlier].all()
    assert (before != after)[~earlier].any()


@pytest.mark.parametrize(("outcome", "known"), [((1, 0), 0), ((1, 60), 60), ((0, ""), WAIT)])
def test_an_outcome_is_used_from_the_second_after_it_is_known(forecasts, outcome, known):
    rows = [("u", "a", 0, *outcome), ("u", "b", known, 0, ""), ("u", "c", known + 1, 0, "")]
    assert forecasts(rows) == pytest.approx([0.6, 0.6, forecast([], outcome[:1], None)])


def test_other_users_change_nothing(forecasts):
    rows = population()
    mine = [number for number, row in enumerate(rows) if row[0] == 0]
    assert (forecasts(rows)[mine] == forecasts([rows[number] for number in mine])).all()


def test_rows_come_out_as_they_went_in(run):
    rows = population()
    written = [list(row.values()) for row in run(rows)[1]]
    assert [row[:-1] for row in written] == [list(map(str, row)) for row in rows]


def test_scores_by_hand(run):
    report, _ = run([("u", "a", 0, 1, 5), ("v", "a", 0, 0, "")])
    lines = {words[0]: words[1:] for words in map(str.split, report.splitlines()) if words}
    loss = f"{-math.log(0.6 * 0.4) / 2:.4f}"
    assert lines["forecast"][::3] == ["0.2600", loss, "0.1000"]
    assert lines["forecast"][1:3] == ["[0.1600,", "0.3600]"]  # one user twice, or the other
    for estimate in ("frequentist", "bayesian", "markov"):
        assert lines[estimate][::3] == ["0.2500", "0.6931", "0.0000"]


def test_a_log_gives_the_attempts_of_both_sides_whose_wait_it_covers(run):
    log = [("a", "b", 0), ("b", "a", 1200), ("b", "a", 30 * HOUR), ("c", "c", 0)]
    log += [("a", "c", 80 * HOUR), ("c", "a", 81 * HOUR)]
    report, rows = run(log[::-1], LOG)
    assert list(rows[0]) == ["user", "person", "time", "replied", "forecast"]
    assert [list(row.values())[:4] for row in rows] == [
        ["a", "b", "0", "1"],
        ["b", "a", "108000", "0"],
    ]
    assert [float(row["forecast"]) for row in rows] == pytest.approx([0.6, 0.7])
    assert [line.split()[3] for line in report.splitlines() if line.startswith("after")] == [
        *"2111"
    ]
    assert '"Usually within" held for 100% of 1 ' in report


def beliefs(messages):
    """All that is predicted at each attempt."""
    found = {}
    for user, book in benchmark.books_of(messages).items():
        said = benchmark.predict(book, seen=True)
        times = benchmark.reply_times(book, said[:, -1])
        for each, *predicted in zip(book.attempts, said.tolist(), times, strict=True):
            found[each.time, user, each.person] = predicted
    return found


names, moments = st.sampled_from("abc"), st.integers(0, 40).map(lambda n: 12 * HOUR * n)
logs = st.lists(st.tuples(moments, names, names), min_size=15, max_size=50)


@seeded
@given(logs)
def test_no_prediction_uses_a_message_from_its_own_second_or_later(log):
    for (time, user, person), said in beliefs(log).items():
        past = [each for each in log if each[0] < time]
        assert beliefs([*past, (time, user, person)])[time, user, person] == said


@pytest.mark.parametrize("seed", range(3))
async def test_the_benchmark_the_cards_and_accuracy_agree_on_messages_seen_live(world, seed):
    random, user = np.random.default_rng(seed), 1
    times = 10**9 + np.cumsum(1 + random.exponential(8 * HOUR, 150).astype(int))
    pairs = ([user, int(random.integers(2, 6))][:: random.choice([1, -1])] for _ in times)
    log = [(time, *pair) for time, pair in zip(times.tolist(), pairs, strict=True)]
    expected = {time: said for (time, who, _), said in beliefs(log).items() if who == user}
    assert len(expected) > 15

    def watch(connection):
        book = Book(connection, user, user)
        book.mark(auto="on")
        for time, sender, receiver in log:
            contact, side = (receiver, "them") if sender == user else (sender, "me")
            seen.listened(connection, time)
            seen.see(book, contact, f"Contact {contact}", [(time, side)])
            if time in expected:
                person = chats.person_of(book, contact)
                live = of_person(book, person, counts.of_person(book, person, time), time)
                model = expected[time][1]
                assert live.times.chance == pytest.approx(model.chance)
                assert live.times.still_coming(360) == pytest.approx(model.still_coming(360))
        return accuracy.contests(SimpleNamespace(book=book, time=time))[0].chances["Forecast"]

    replayed = await world.database.write(watch)
    over = [each for each in benchmark.books_of(log)[user].attempts if each.known < times[-1] + 1]
    assert replayed == pytest.approx([expected[each.time][1].chance for each in over])


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", "header"),
        (HEADER, "header"),
        ("name,time\nsam,1\n", "header"),
        (HEADER + "u,a,0,0,\nu,a,soon,0,\n", "Row 3"),
        (HEADER + "u,a,0,1,\n", "Row 2"),
        (HEADER + "u,a,nan,0,\n", "Row 2"),
        (HEADER + "u,a,0,1,-1\n", "Row 2"),
        (LOG, "header"),
        (LOG + "a,b,0\n\na,b,noon\n", "Row 4"),
        (LOG + "a,,0\n", "Row 2"),
        (LOG + "a,b,inf\n", "Row 2"),
        (LOG + "a,b,1,5\n", "more cells"),
        (LOG + "a,b,0\nb,a,60\n", "No attempt"),
        (HEADER + "u,Bríd,0,0,\n", "UTF-8"),
    ],
)
def test_a_bad_table_gets_one_line(tmp_path, content, complaint):
    table = tmp_path / "table.csv"
    table.write_text(content, encoding="latin-1")
    result = CliRunner().invoke(benchmark.main, [str(table)])
    assert result.exit_code == 1
    assert complaint in result.output
    assert result.output.count("\n") == 1
