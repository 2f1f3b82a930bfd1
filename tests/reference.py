"""docs/commands.md, written from the commands' own declarations."""

from bot.features import guide

HEAD = """# Commands

<!-- Written by `pytest tests/test_conversations.py --rewrite`, from bot/features/. -->

Every command also does something useful with nothing after it. [Using heardback](using.md)
explains names, dates and chances.
"""
WHERE = {"anywhere": "", "private": " (private chat only)", "group": " (groups only)"}


def commands_page():
    parts = [HEAD]
    for topic, commands in guide.by_topic().items():
        rows = "".join(map(_row, commands))
        parts.append(f"## {topic}\n\n| Command | What it does | Examples |\n|---|---|---|\n{rows}")
    return "\n".join(parts)


def _row(command):
    usage = f"/{command.name} {command.arguments}".strip().replace("|", r"\|")
    examples = "<br>".join(f"`{each}`" for each in command.examples if " " in each)
    return f"| `{usage}` | {command.summary}{WHERE[command.where]} | {examples} |\n"
