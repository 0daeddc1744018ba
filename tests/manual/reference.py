"""``make reference``: writes docs/reference.md from the declarations of the commands."""

from pathlib import Path
from unittest.mock import MagicMock

from discord import app_commands

from cogs.wiring import all_commands

PAGE = Path(__file__).parents[2] / "docs" / "reference.md"
_HEAD = """# Every command

You need none of this to play: `/play` leads to everything. Options in brackets may be left out.

`make reference` writes this page from the bot's own declarations.
"""


def _cell(text):
    return text.replace("|", "\\|")


def _option(option):
    name = f"`{option.name}`" if option.required else f"[`{option.name}`]"
    values = ", ".join(f"`{choice.name}`" for choice in option.choices)
    return f"| {name} | {_cell(option.description)} | {_cell(values)} |"


def _command(command):
    yield f"\n### /{command.qualified_name}\n\n{command.description.rstrip('.')}."
    if command.parameters:
        yield "\n| Option | Means | Choices |\n|---|---|---|"
        yield from map(_option, command.parameters)


def commands():
    """The slash commands, by the name with which each begins."""
    found = {}
    for top in all_commands(MagicMock()):
        if isinstance(top, app_commands.Group):
            found[top.name] = [c for c in top.walk_commands() if not hasattr(c, "commands")]
        elif isinstance(top, app_commands.Command):
            found[top.name] = [top]
    return found


def page():
    groups = commands()
    lines = [_HEAD, " · ".join(f"[/{name}](#{name})" for name in groups)]
    for name, members in groups.items():
        lines.append(f"\n## {name}")
        lines += [line for command in members for line in _command(command)]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
