"""Writing to the console and reading from it, whatever it can display."""

import io
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

from rich.console import Console
from rich.text import Text as Styled

from bot.games.errors import Unreadable
from bot.games.notation import tidy
from bot.render.boards import text_lines
from bot.render.raster.palette import Ink
from bot.render.scene import Scene
from bot.text import ENGLISH, Text, one_of

_WIDEST = 88
_QUITTING = {"quit", "q", "exit"}
# The terminal's own named colours suit its background, which a theme's could not know.
_STYLES = {
    Ink.FAINT: "dim",
    Ink.MUTED: "dim",
    Ink.CHIP: "bold",
    Ink.FIRST_STROKE: "bold cyan",
    Ink.SECOND_STROKE: "bold magenta",
    Ink.HIGHLIGHT: "bold reverse green",
}
_PLAIN = str.maketrans({"×": "x", "–": "-", "—": "-", "−": "-", "’": "'", "→": "->", "⊕": "^"})


class Quit(Exception):
    """The player typed ``quit``, or the input ended."""


class Screen:
    def __init__(self) -> None:
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._console.width = min(self._console.width, _WIDEST)
        self._typed = sys.stdin is not None and sys.stdin.isatty()

    def say(self, words: Text = "", style: str = "", end: str = "\n") -> None:
        english = ENGLISH(words)
        if not self._console.encoding.startswith("utf"):
            english = english.translate(_PLAIN)
        self._console.print(Styled(english, style), end=end)

    def refuse(self, reason: object) -> None:
        self.say(str(reason), "red")

    def board(self, scene: Scene) -> None:
        self.say()
        for line in text_lines(scene, max(20, self._console.width - 2), ENGLISH):
            pieces = ((text, _STYLES.get(ink, "")) for text, ink in line)
            self._console.print(Styled.assemble("  " if line else "", *pieces))
        self.say()

    def busy(self, words: str) -> AbstractContextManager[object]:
        if not self._console.is_terminal:
            return nullcontext()
        return self._console.status(words, spinner="line")

    def ask(self, question: str) -> str:
        """The answer in lower case. Raises ``Quit``."""
        while True:
            self.say(f"{question} ", "bold", end="")
            line = "" if sys.stdin is None else sys.stdin.readline()
            if not line:
                self.say()
                raise Quit
            try:
                answer = tidy(line, "answer")
            except Unreadable as refusal:
                self._echo("")
                self.refuse(refusal)
                continue
            self._echo(answer)
            if answer in _QUITTING:
                raise Quit
            return answer

    def _echo(self, answer: str) -> None:
        """Piped answers do not show by themselves, and the transcript would make no sense."""
        if not self._typed:
            self.say("".join(filter(str.isprintable, answer)))

    def choose(self, question: str, choices: Sequence[str]) -> str:
        """Any start of a choice picks it, and an empty answer picks the first."""
        listed = ENGLISH(one_of(choices))
        while True:
            answer = self.ask(f"{question} ({listed}; Enter for {choices[0]})")
            for choice in choices:
                if choice.startswith(answer):
                    return choice
            self.refuse(f"Answer {listed}.")
