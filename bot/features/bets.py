"""A bet in a group: the room guesses whether a reply will come, and sees who was closest."""

from collections import defaultdict
from math import sqrt
from secrets import randbits
from statistics import fmean

from markupsafe import Markup

from bot.core import cards, seals, text
from bot.core.cards import Logged
from bot.core.messages import Reply
from bot.core.registry import action
from bot.core.text import counted, html, lines, shown, title
from bot.core.turn import Turn
from bot.errors import NoticeError
from bot.features import accuracy, sent, together, undo
from bot.parsing.names import in_quotes
from bot.percent import exact_percent, percent
from bot.stats.replay import FEWEST_TO_JUDGE
from storage import bets, entries, groups, people
from storage.book import Book
from storage.models import Bet, Entry, Person

CHANCES = (0.1, 0.3, 0.5, 0.7, 0.9)
ROWS = 4  # of guesses on a settled card
NAMES_WIDTH = 22
RANKED = 8


def start(turn: Turn, logged: Logged) -> None:
    """With no record of their own to go by, the estimates are the group's."""
    belief = logged.record.belief
    if not belief.tries:
        belief = together.pooled(turn, logged.person) or belief
    bet = Bet(
        token=randbits(48), bayesian=belief.bayesian, frequentist=belief.frequentist, locked=False
    )
    turn.book.update(logged.entry, bet=bet)


def question(turn: Turn, asker: Book, attempt: Entry, change: int) -> Reply:
    """The card while it is open. It says how many have guessed, and not who or what."""
    assert attempt.bet
    token, locked = attempt.bet["token"], attempt.bet["locked"]
    person, number = people.of_entry(asker, attempt), len(bets.guesses(asker, token))
    who = _member(asker.user_name)
    so_far = (
        f"{number:,} {'has' if number == 1 else 'have'} guessed" if number else "No guesses yet"
    )
    body = lines(
        html("Will {} answer {}?", title(person.name), who),
        text.joined(
            " ", [f"Sent {cards.day(attempt, turn.now)}", *map(text.tag, attempt.tags[:2])]
        ),
        "Guesses are locked." if locked else "Tap the chance you give it.",
        so_far if locked else f"{so_far}; hidden for now" if number else so_far,
        html("{} settles it below.", who),
    )
    chances = [guess.button(exact_percent(each), token, each, change) for each in CHANCES]
    rows = [
        [] if locked else chances,
        sent.settle_buttons(attempt),
        [undo.button(change)] if change else [],
    ]
    return Reply(body, rows)


@action("bet", shared=True)
def guess(turn: Turn, token: int, chance: float, change: int) -> Reply:
    if turn.incoming.anonymous:
        raise NoticeError("I can't tell whose guess that would be. Tap as yourself.")
    found = None if turn.book.private else bets.find(turn.book, token)
    if found is None:
        raise NoticeError("That bet is gone.")
    asker, attempt = found
    if not _is_open(attempt):
        raise NoticeError("Guessing is over for that one.")
    bets.set_guess(turn.book, token, chance)
    reply = seals.seal(asker, question(turn, asker, attempt, change), turn.time)
    reply.owner, reply.toast = (
        asker.user,
        f"Your guess: {exact_percent(chance)}. Tap another to change it.",
    )
    return reply


def guess_by_name(turn: Turn, person: Person, chance: float) -> Reply | None:
    """A typed /guess joins the latest open bet on that person, if there is one."""
    found = _latest_open(turn, person)
    if not found:
        return None
    attempt, asker = found
    assert attempt.bet
    bets.set_guess(turn.book, attempt.bet["token"], chance)
    said = "Noted: {} that {} answers {}. Guess again to change it."
    return Reply(html(said, exact_percent(chance), shown(person.name), _member(asker)))


def mention(turn: Turn, person: Person) -> Markup | None:
    """For a card about someone on whom a bet is open."""
    found = _latest_open(turn, person)
    if not found:
        return None
    name = person.name if person.name.isalpha() else in_quotes(person.name)
    example = text.code(f"/guess {name} 40%")
    return html("{} has a bet open on them.\nJoin it: {}", _member(found[1]), example)


def _latest_open(turn: Turn, person: Person) -> tuple[Entry, str] | None:
    """The attempt, and its asker's name."""
    found = [
        (attempt, name)
        for name, book, theirs in groups.records_of(turn.book, person.key)
        if (attempt := open_attempt(book, theirs)) and _is_open(attempt)
    ]
    return max(found, key=lambda each: each[0].time, default=None)


def open_attempt(book: Book, person: Person) -> Entry | None:
    """Their latest attempt that is waiting, if it has a bet."""
    latest = entries.open_attempts(book, person, "them", entries.END_OF_TIME, 1)
    return next((each for each in latest if each.bet), None)


def _is_open(attempt: Entry) -> bool:
    return attempt.outcome == "waiting" and attempt.bet is not None and not attempt.bet["locked"]


def result(turn: Turn, entry: Entry) -> Markup | None:
    """The guesses, closest first, beside the two estimates. None if there is nothing to reveal."""
    if entry.bet is None or entry.outcome not in ("yes", "no"):
        return None
    by_chance: dict[float, list[str]] = defaultdict(list)
    for name, chance in bets.guesses(turn.book, entry.bet["token"]):
        by_chance[chance].append(name)
    if not by_chance:
        return None
    closest, *others = sorted(by_chance, reverse=entry.outcome == "yes")
    bayesian, frequentist = entry.bet["bayesian"], entry.bet["frequentist"]
    markers = [("F", frequentist), ("B", bayesian), *(("●", each) for each in by_chance)]
    rows = [html("{}: {}", percent(each), _names(by_chance[each])) for each in others]
    if len(others) >= ROWS:
        rest = others[ROWS - 2 :]
        number = sum(len(by_chance[each]) for each in rest)
        rows[ROWS - 2 :] = [html("{} to {}: {} more", percent(rest[0]), percent(rest[-1]), number)]
    return lines(
        "Beforehand, with your guesses ●",
        f"Bayesian {percent(bayesian)} · frequentist {percent(frequentist)}",
        cards.line(markers),
        html("Closest, {}: {}", percent(closest), _names(by_chance[closest], NAMES_WIDTH - 6)),
        *rows,
    )


def _names(names: list[str], width: int = NAMES_WIDTH) -> Markup:
    """As many as fit on a line."""
    short = [text.shorten(name, 12) or "A member" for name in names]
    count = 1
    while count < len(short) and len(", ".join(short[: count + 1])) <= width:
        count += 1
    more = f" +{len(names) - count}" if count < len(names) else ""
    return html("{}{}", text.joined(", ", map(shown, short[:count])), more)


def _member(name: str) -> Markup:
    return shown(text.shorten(name, 16) or "a member")


def ranking(turn: Turn) -> Reply:
    """Of the members' guessing. The people written to are never ranked."""
    scored = bets.scored(turn.book)
    own = [[accuracy.of_book.button("My own record")]]
    if not scored:
        return Reply("No bet has been settled yet.", own)
    settled = {each.token: each for each in scored}.values()
    misses: dict[tuple[int, str], list[float]] = defaultdict(list)
    for each in scored:
        misses[each.user, each.name].append((each.chance - each.replied) ** 2)
    members = sorted(
        (fmean(theirs), _member(name), len(theirs)) for (_, name), theirs in misses.items()
    )
    estimates = {
        "Bayesian": [(each.bayesian, each.replied) for each in settled],
        "Frequentist": [
            (each.frequentist, each.replied) for each in settled if each.frequentist is not None
        ],
    }
    rows = members[:RANKED] + [
        (
            fmean((said - replied) ** 2 for said, replied in pairs),
            html("<i>{}</i>", name),
            len(pairs),
        )
        for name, pairs in estimates.items()
        if pairs
    ]
    caution = (
        "so the order is mostly luck"
        if len(settled) < FEWEST_TO_JUDGE
        else "and a small gap may be luck"
    )
    body = lines(
        html("<b>Who guesses best?</b>"),
        "Typical miss, out of 100:",
        *(
            html("{}: {} ({})", name, f"{100 * sqrt(score):.0f}", counted(number, "bet"))
            for score, name, number in sorted(rows)
        ),
        f"And {len(members) - RANKED:,} more." if len(members) > RANKED else None,
        "\nAlways saying 50% misses by 50.",
        f"It rests on {counted(len(settled), 'settled bet')}, {caution}.",
    )
    return Reply(body, own)
