"""One match at the keyboard."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from bot.domain.analysis import Value
from bot.domain.players import Computer, Human
from bot.engine.coach import hint
from bot.engine.solvers import Solvers
from bot.games.errors import Refusal
from bot.games.rules import Seat
from bot.render.scene import Scene
from bot.render.words import side
from bot.terminal.games import CONSOLE_GAMES
from bot.terminal.screen import Screen
from bot.text import ENGLISH

Player = Human | Computer

_PROSPECTS = {
    Value.WIN: "With best play you win.",
    Value.DRAW: "With best play it is a draw.",
    Value.LOSS: "Against best play you lose.",
    Value.UNKNOWN: "This move is not proved.",
}


@dataclass(frozen=True, slots=True)
class ConsoleMatch:
    screen: Screen
    solvers: Solvers
    players: Mapping[Seat, Player]
    rng: Random

    def play(self, scene: Scene) -> Player | None:
        """Plays to the end and gives the winner. Raises ``Quit``."""
        rules = scene.rules
        while (result := rules.result(scene.position)) is None:
            player = self.players[scene.position.turn]
            if isinstance(player, Computer):
                with self.screen.busy("The computer is thinking"):
                    move = self.solvers.solver(rules).choose(scene.position, player.level, self.rng)
                self.screen.say(f"The computer plays {move}.")
            else:
                move = self._ask(scene, player)
            position = rules.play(scene.position, move)
            scene = replace(scene, position=position, moves=(*scene.moves, move))
        self.screen.board(scene)
        return None if result.winner is None else self.players[result.winner]

    def _ask(self, scene: Scene, player: Human) -> Any:
        rules, position = scene.rules, scene.position
        moves = rules.moves(position)
        possible = CONSOLE_GAMES[rules.game].possible(moves)
        usage = f"Type a move such as {moves[0]}, or hint, help or quit."
        self.screen.board(scene)
        noun = "move" if len(moves) == 1 else "moves"
        self.screen.say(f"{len(moves)} possible {noun}: {possible}")
        if len(scene.moves) < len(Seat):
            self.screen.say(usage, "dim")
        while True:
            answer = self.screen.ask(f"{player.name} ({ENGLISH(side(scene, position.turn))}) >")
            if not answer:
                self.screen.refuse(f"No move was typed. {usage}")
            elif answer == "hint":
                self._hint(scene)
            elif answer in ("help", "?"):
                self.screen.say(f"{ENGLISH(rules.summary)}\n{usage}")
            else:
                try:
                    move = rules.read_move(answer)
                    rules.play(position, move)
                except Refusal as refusal:
                    self.screen.refuse(refusal)
                else:
                    return move

    def _hint(self, scene: Scene) -> None:
        with self.screen.busy("Looking for the best move"):
            advice = hint(self.solvers.solver(scene.rules), scene.position, self.rng)
        self.screen.board(replace(scene, hint=advice.move))
        self.screen.say(f"{ENGLISH(advice.explanation.text)} {_PROSPECTS[advice.value]}")
        if advice.explanation.working:
            self.screen.say(advice.explanation.working)
