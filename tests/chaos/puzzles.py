"""Passers-by who try puzzles and problems in private."""

import asyncio

from bot.engine.solvers import Solvers
from tests.chaos.tables import POSITIONS, Table, shown_by
from tests.process.boards import buttons

_SOLVERS = Solvers()


class PuzzleTable(Table):
    """Each is a newcomer, because a person has one daily puzzle, and a second practice puzzle
    would delete their first. ``place`` gives the channel in which a person plays."""

    typing = 0.7

    def __init__(self, place, people, notes, rng, only=None):
        super().__init__(place(people[0]), people, notes, rng, only)
        self._place = place
        self._begun = rng.randrange(4)

    async def _begin(self, shown):
        rng = self.rng
        if shown and (again := buttons(shown, "solve")) and rng.random() < 0.3:
            await self._ask_twice(
                "problem",
                lambda: shown.message.private_to.click(shown, custom_id=again[0].custom_id),
            )
            return
        person = self.channel.discord.add_user("visitor", installed=True)
        self.channel = channel = self._place(person)
        game, options = rng.choice(POSITIONS)
        self._begun += 1
        if self._begun % 4 == 0:
            await self._ask_twice("daily", lambda: person.slash(channel, f"{game} puzzle"))
        elif self._begun % 4 < 3:
            level = "rated" if self._begun % 2 else rng.choice(("easy", "medium", "hard"))
            await self._done("practice", person.slash(channel, f"{game} puzzle", difficulty=level))
        elif post := await shown_by(person.slash(channel, f"{game} problem", **options), "solve"):
            await self._ask_twice("problem", lambda: person.click(post, "Solve"))

    async def _ask_twice(self, deed, ask):
        """Now and then; both must lead to one attempt."""
        await self._done(deed, *(ask() for _ in range(self.rng.choice((1, 2)))))

    async def _think(self, rules, position):
        """A typed move is a best one, so the wrong tries are tapped."""
        solution = await asyncio.to_thread(lambda: _SOLVERS.solver(rules).solve(position))
        return self.rng.choice(solution.best or rules.moves(position))
