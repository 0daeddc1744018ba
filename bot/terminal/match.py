"""One match at the keyboard."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from bot.engine import coach
from bot.engine.solver import AnySolver
from bot.games.analysis import Review, Value
from bot.games.errors import Refusal
from bot.games.players import Computer, Human
from bot.games.rules import ROLLS, Seat, replay
from bot.render.scene import Scene
from bot.render.words import side
from bot.terminal.games import CONSOLE_GAMES
from bot.terminal.report import chance_lines
from bot.terminal.screen import Screen
from bot.text import ENGLISH, sentences

Player = Human | Computer

_PROSPECTS = {
    Value.WIN: "With best play you win.",
    Value.DRAW: "With best play it is a draw.",
    Value.LOSS: "Against best play you lose.",
    Value.UNKNOWN: "This move is not proved.",
}


@dataclass(slots=True)
class ConsoleMatch:
    screen: Screen
    solver: AnySolver
    start: Scene
    players: Mapping[Seat, Player]
    rng: Random
    _moves: list[Any] = field(default_factory=list)
    _rolls: list[int] = field(default_factory=list)
    """An undo leaves these, so that the same rolls come again."""

    def play(self) -> Player | None:
        """Plays to the end and gives the winner. Raises ``Quit``."""
        rules = self.start.rules
        if rules.dice and self.start.position.limit:
            self._rolls.append(self.start.position.limit)
        while (result := rules.result((scene := self._scene()).position)) is None:
            player = self.players[scene.position.turn]
            if rules.dice and len(self._rolls) == len(self._moves):
                self._rolls.append(self.rng.choice(ROLLS))
            elif isinstance(player, Computer):
                self._think(scene.position, player)
            else:
                self._ask(scene, player)
        self.screen.board(scene)
        return None if result.winner is None else self.players[result.winner]

    def review(self) -> Review[Any]:
        rules, start = self.start.rules, self.start.position
        with self.screen.busy("Reviewing the match"):
            return coach.review(self.solver, rules, self._moves, rolls=self._rolls, start=start)

    def _scene(self) -> Scene:
        position = replay(self.start.rules, self._moves, self.start.position, self._rolls)[-1]
        return replace(self.start, position=position, moves=(*self.start.moves, *self._moves))

    def _think(self, position: Any, computer: Computer) -> None:
        with self.screen.busy("The computer is thinking"):
            move = self.solver.choose(position, computer.level, self.rng)
        rolls = f"rolls {position.limit} and " if self.start.rules.dice else ""
        self.screen.say(f"The computer {rolls}plays {move}.")
        self._moves.append(move)

    def _ask(self, scene: Scene, player: Human) -> None:
        """Until a move is made or taken back."""
        rules, position = scene.rules, scene.position
        moves = rules.moves(position)
        possible = CONSOLE_GAMES[rules.game].possible(moves)
        usage = f"Type a move such as {moves[0]}, or hint, undo, help or quit."
        self.screen.board(scene)
        noun = "move" if len(moves) == 1 else "moves"
        self.screen.say(f"{len(moves)} possible {noun}: {possible}")
        if len(self._moves) < len(Seat):
            self.screen.say(usage, "dim")
        while True:
            answer = self.screen.ask(f"{player.name} ({ENGLISH(side(scene, position.turn))}) >")
            if not answer:
                self.screen.refuse(f"No move was typed. {usage}")
            elif answer == "hint":
                self._hint(scene)
            elif answer == "undo":
                if self._undo(position.turn):
                    return
            elif answer in ("help", "?"):
                self.screen.say(f"{ENGLISH(rules.summary)}\n{usage}")
            else:
                try:
                    move = rules.read_move(answer)
                    rules.play(position, move)
                except Refusal as refusal:
                    self.screen.refuse(refusal)
                else:
                    self._moves.append(move)
                    return

    def _undo(self, asker: Seat) -> bool:
        """Takes back the last move that a person made, and the computer's reply."""
        count = 2 if isinstance(self.players[asker.other], Computer) else 1
        if len(self._moves) < count:
            self.screen.refuse("There is no move of yours to take back.")
            return False
        self.screen.say(f"Taken back: {', '.join(map(str, self._moves[-count:]))}.")
        del self._moves[-count:]
        return True

    def _hint(self, scene: Scene) -> None:
        with self.screen.busy("Looking for the best move"):
            advice = coach.hint(self.solver, scene.position, self.rng)
        self.screen.board(replace(scene, hint=advice.move))
        self.screen.say(sentences(advice.explanation.text, _PROSPECTS.get(advice.value)))
        if advice.explanation.working:
            self.screen.say(advice.explanation.working)
        if advice.chances:
            self.screen.say("\n".join(["Every move:", *chance_lines(advice.chances)]))
