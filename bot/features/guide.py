"""/start, /help and the menus, all read from the commands' own declarations."""

from typing import get_args

from bot.core import buttons, dispatch, text
from bot.core.cards import estimates
from bot.core.dispatch import unknown
from bot.core.messages import Reply
from bot.core.registry import COMMANDS, Command, Topic, action, command
from bot.core.text import code, html, lines
from bot.core.turn import Turn
from bot.errors import UserError
from bot.features import auto
from bot.stats.rate import Belief

MENU_LENGTH = 10
_BETTING = lines(
    html("Wrote to someone? {}", code("/sent dave")),
    "Everyone guesses if Dave replies.",
    "Settle it, and see who was closest.",
)


def by_topic() -> dict[str, list[Command]]:
    """Within a topic, the everyday commands come first."""
    ordered = sorted(COMMANDS.values(), key=lambda each: (not each.menu, each.menu, each.name))
    return {topic: [each for each in ordered if each.topic == topic] for topic in get_args(Topic)}


def menu(*, private: bool) -> list[Command]:
    listed = (each for each in COMMANDS.values() if each.menu and each.works(private=private))
    return sorted(listed, key=lambda each: each.menu)[:MENU_LENGTH]


@command("/start", "What this bot is for", topic="Manage")
def start_command(turn: Turn, typed: str) -> Reply:
    if not turn.incoming.private:
        return greeting(turn.host.bot_name)
    if typed.startswith("bizChat"):  # Manage Bot, in a connected chat
        return auto.auto_command(turn, "")
    return _welcome(local=not turn.host.bot_name)


@action("example")
def example(_: Turn) -> Reply:
    return _example()


@command(
    "/help [COMMAND]", "The commands, or examples of one", "replied", "", topic="Manage", menu=10
)
def help_command(turn: Turn, typed: str) -> Reply:
    if len(typed.split()) > 1:
        raise UserError("I explain one command at a time.")
    if typed:
        name = typed.split()[0].lstrip("/").partition("@")[0].rstrip(".").lower()
        if name not in COMMANDS:
            raise unknown(name)
        return _examples(COMMANDS[name])
    return everyday(turn)


@action("help")
def everyday(turn: Turn) -> Reply:
    private = turn.incoming.private
    body = lines(
        html("Just tell me: {}", code("sam replied")) if private else None,
        html("Or ask: {}\n", code("will sam reply?")) if private else lines(_BETTING, ""),
        *map(_listed, menu(private=private)),
        "\nThe rest, by topic:",
    )
    topics = [show_topic.button(topic, topic) for topic in by_topic() if _of_topic(turn, topic)]
    return Reply(body, buttons.grid(topics, 3))


@action("help_topic")
def show_topic(turn: Turn, topic: str) -> Reply:
    commands = _of_topic(turn, topic)
    if not commands:
        return everyday(turn)
    body = lines(
        html("<b>{}</b>", topic),
        *map(_listed, commands),
        html("\nFor examples: {}", code(f"/help {commands[0].name}")),
    )
    return Reply(body, [[everyday.button("Back")]])


def _of_topic(turn: Turn, topic: str) -> list[Command]:
    return [each for each in by_topic().get(topic, []) if each.works(private=turn.incoming.private)]


def _listed(each: Command) -> str:
    return f"/{each.name} – {each.summary}"


def _examples(chosen: Command) -> Reply:
    bare = f"/{chosen.name}"
    examples = [each for each in chosen.examples if each != bare]
    usage = code(f"{bare} {chosen.arguments}".strip())  # a tap would send the bare command
    gap = "" if examples else None
    return Reply(lines(usage, chosen.summary, gap, *map(code, examples)))


def _welcome(*, local: bool) -> Reply:
    body = lines(
        "Hi. I count who writes back, and I'm honest about how little a few tries can tell.",
        "\nTell me as you'd tell a friend:",
        text.joined(" · ", map(code, ("texted sam", "sam replied"))),
        "Or use a command:",
        text.joined(" · ", map(code, ("/replied sam no", "/invite netflix"))),
        None if local else "Or let me count by myself: /auto",
        f"\nWhoever {'can open this computer' if local else 'hosts this bot'} can read what you "
        "log. More in /privacy",
    )
    return Reply(
        body, [[example.button("Try an example"), dispatch.shortcut("What else?", "/help")]]
    )


def _example() -> Reply:
    belief = Belief(0, 2)
    body = lines(
        "Say you wrote to Sam twice and heard nothing:\n",
        html("<b>Sam</b>: no reply ({})", text.of(belief.hits, belief.tries)),
        estimates(belief),
        "\nPlain counting (F, frequentist) says never. Allowing for luck (B, Bayesian) says it is "
        "early days. Nothing was saved.",
    )
    return Reply(
        body,
        [
            [
                dispatch.shortcut("Log a real one", "/replied"),
                dispatch.shortcut("Read a sign", "/invite netflix"),
            ]
        ],
    )


def greeting(bot_name: str) -> Reply:
    about = (
        "Hi. Everything typed here is public to this group, and our private chats never show here."
    )
    return Reply(lines(about, "", _BETTING, f"\nMore in /help@{bot_name}"))
