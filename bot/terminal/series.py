"""Matches between the same two players, until they have had enough."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from random import Random

from bot.engine.solvers import Solvers
from bot.games import GAMES
from bot.games.errors import PositionFinished, Unreadable
from bot.games.move_lines import read_move_line
from bot.games.notation import tidy
from bot.games.players import Computer, Human, Level
from bot.games.rules import Seat
from bot.render.scene import Scene
from bot.render.words import side
from bot.terminal.games import CONSOLE_GAMES
from bot.terminal.match import ConsoleMatch, Player
from bot.terminal.review import review_lines
from bot.terminal.screen import Quit, Screen
from bot.text import ENGLISH

_MARKS = ("x", "o")


class Series:
    """Against the computer at ``level``, or without one against a friend."""

    def __init__(
        self, game: str, options: Mapping[str, str | None], level: Level | None, rng: Random
    ) -> None:
        """Raises ``Refusal`` for a bad option, before anything is shown."""
        self._game = CONSOLE_GAMES[game]
        self._game.check(game, options)
        self._start = _read_start(game, options, rng)
        self._rules = self._start.rules
        self._seat = self._game.seat(options.get("side"))
        if options.get("position") is not None and options.get("side") is None:
            self._seat = self._start.position.turn
        self._mark = None if options.get("mark") is None else tidy(options["mark"], "mark")
        if self._mark not in (None, *_MARKS):
            raise Unreadable("--mark must be x or o.")
        self._host = Human(1, "You" if level else "Player 1")
        self._guest = Computer(level) if level else Human(2, "Player 2")
        self._rng = rng

    def play(self, screen: Screen) -> None:
        screen.say(self._rules.title, "bold")
        screen.say(f"{ENGLISH(self._rules.summary)}\n")
        with suppress(Quit):
            self._play_matches(screen, self._choose_mark(screen))
        screen.say("Thanks for playing.")

    def _choose_mark(self, screen: Screen) -> str:
        if self._mark is None and "mark" in self._game.options:
            whose = "Your" if isinstance(self._guest, Computer) else f"{self._host.name}'s"
            return screen.choose(f"{whose} mark?", _MARKS)
        return self._mark or _MARKS[0]

    def _play_matches(self, screen: Screen, mark: str) -> None:
        seat = self._rng.choice(list(Seat)) if self._seat is None else self._seat
        solver, wins = Solvers().solver(self._rules), Counter[Player | None]()
        while True:
            players: dict[Seat, Player] = {seat: self._host, seat.other: self._guest}
            first_mark = _MARKS[_MARKS.index(mark) ^ seat]
            scene = replace(self._start, first_mark=first_mark)
            in_turn = (scene.position.turn, scene.position.turn.other)
            first, second = (f"{ENGLISH(side(scene, s))}: {_name(players[s])}" for s in in_turn)
            screen.say(f"{first}, to start. {second}.")
            match = ConsoleMatch(screen, solver, scene, players, self._rng)
            winner = match.play()
            wins[winner] += 1
            screen.say(_verdict(winner), "bold")
            names = {seat: _name(player) for seat, player in players.items()}
            screen.say("\n".join(["", "Review", *review_lines(match.review(), names), ""]))
            score = ", ".join(f"{_name(p)} {wins[p]}" for p in (self._host, self._guest))
            screen.say(f"Score: {score}" + (f", drawn {wins[None]}." if wins[None] else "."))
            if screen.choose("Another match, with sides swapped?", ("yes", "no")) == "no":
                return
            screen.say()
            seat = seat.other


def _read_start(game: str, options: Mapping[str, str | None], rng: Random) -> Scene:
    typed = options.get("position")
    if typed is None:
        if options.get("limit") is not None:
            raise Unreadable("--limit goes with --position.")
        rules = GAMES[game].variant(options, rng)
        return Scene(rules, rules.start())
    for option in ("size", "board", "piles"):
        if options.get(option) is not None:
            raise Unreadable(f"Choose either --position or --{option}.")
    rules, position = GAMES[game].read_position({**options, "board": typed})
    if rules.result(position):
        raise PositionFinished
    line = read_move_line(typed, example="")  # It has been read once, so it cannot be refused.
    return Scene(rules, position, tuple(map(rules.read_move, line.moves if line else ())))


def _name(player: Player) -> str:
    return player.name if isinstance(player, Human) else f"Computer ({player.level})"


def _verdict(winner: Player | None) -> str:
    if winner is None:
        return "It is a draw."
    if isinstance(winner, Computer):
        return "The computer wins."
    return "You win!" if winner.name == "You" else f"{winner.name} wins!"
