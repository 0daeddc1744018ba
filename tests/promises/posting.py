"""Plays until a control of every verb has been posted. No tap on one disturbs another."""

from tests.loopback import MANAGE_GUILD
from tests.process.boards import buttons, match_id, moves
from tests.process.room import PATIENCE, Room, eventually


class Posting(Room):
    def __init__(self, discord, bot):
        super().__init__(discord, bot)
        self.carol, self.dave = discord.add_user("carol"), discord.add_user("dave")
        self.guild.permissions[self.alice] = MANAGE_GUILD
        self.taps = {}

    async def record(self):
        await self._challenges()
        await self._boards()
        await self._finished_matches()
        await self._puzzles()
        await self._the_rest()
        people = self.alice, self.bob, self.carol, self.dave
        return {
            "guild": self.guild.id,
            "channel": self.channel.id,
            "people": {person.name: person.id for person in people},
            "taps": self.taps,
        }

    def keep(self, name, person, shown, label=None, **more):
        """``name`` starts with the verb. ``look_for`` is a label, or words that no change of
        wording would remove."""
        version, verb = getattr(shown, "now", shown), name.split()[0]
        control = next(
            c
            for c in version.enabled
            if (c.get("label") == label if label else c["custom_id"].split("|")[1] == verb)
        )
        message = {
            "id": version.message.id,
            "content": version.content,
            "embeds": [{"title": embed["title"]} for embed in version.embeds],
            "components": [{"type": 1, "components": [control]}],
        }
        self.taps[name] = {
            "custom_id": control["custom_id"],
            "by": person.name,
            "private": version.message.private_to is not None,
            "message": message,
        } | more

    async def said(self, interaction):
        await interaction
        message = [interaction.message, *interaction.followups][-1]
        await message.until(lambda version: version.controls, PATIENCE)
        return message

    async def ask(self, person, command, **options):
        return await self.said(person.slash(self.channel, command, **options))

    async def ntt(self, *played, **options):
        board = await self.ask(
            self.alice, "ntt challenge", opponent=self.bob, side="odd", **options
        )
        await self.bob.click(board, "Accept")
        for number, move in enumerate(played):
            for label in move.split("="):
                await self.offers(board, label)
                await (self.alice, self.bob)[number % 2].click(board, label)
        await self.shows(board, len(played))
        return board

    async def resign(self, person, board):
        (button,) = buttons(board.now, "resign")
        question = await self.said(person.click(board, custom_id=button.custom_id))
        await person.click(question, "Resign")
        return question

    async def _challenges(self):
        alice, bob = self.alice, self.bob
        for name, person, piles in (
            ("accept", bob, 11),
            ("decline", bob, 12),
            ("withdraw", alice, 13),
        ):
            self.keep(
                name, person, await self.answer(self.challenge(rules="game-1", piles=str(piles)))
            )
        asked = await self.ask(alice, "nim challenge", opponent=self.discord.bot, side="first")
        self.keep("level", alice, asked, "Easy")

    async def _boards(self):
        alice, bob = self.alice, self.bob
        self.keep("pick", alice, await self.ntt(), "b2", look_for="9")
        self.keep("move", bob, await self.match(played=1), "3", look_for="a:1, a:3")
        apart = {"piles": "4 6 9"}  # From every position of a rated match.
        self.keep("hint", alice, await self.match(rated=False, **apart))
        self.keep("undo", alice, await self.match(played=1, rated=False))
        board = await self.match(played=1, rated=False)
        await alice.click(board, "Undo")
        self.keep("answer-undo", bob, await self.offers(board, "Accept"), "Accept")
        self.keep("resign", alice, await self.match())
        question = await self.said(bob.click(await self.ntt("a1=1", "b2=2"), "Resign"))
        self.keep("confirm-resign", bob, question)
        self.keep("cancel", bob, question)
        self.keep("ask", alice, await self.match(rules="game-2", piles="60"))
        board = await self.match(rules="game-2", piles="70")
        form = (await alice.click(board, "More…")).modal
        opener = buttons(board.now, "ask")[0].custom_id
        self.keep("typed", alice, board, "More…", typed="23", opened_by=opener)
        self.taps["typed"]["custom_id"] = form["custom_id"]
        with self.bot.long_search():
            _, board = await self.against_hard()
            thinking = board.now
        await self.shows(board, 1)
        self.keep("refresh", alice, thinking, look_for=moves(board.now)[0])
        for _ in range(2):
            await self.ask(self.dave, "nim challenge", opponent=bob, side="first")
            await bob.click(self.channel.messages[-1], "Accept")
        self.keep("choose", self.dave, await self.ask(self.dave, "nim move", pile="c", take=4))

    async def _finished_matches(self):
        alice, bob = self.alice, self.bob
        board = await self.ntt("a1=1", "a2=2", "b1=5", "b2=4", "c1=9")
        self.keep("rematch", bob, board)
        self.keep("review", bob, board)
        review = await self.said(bob.click(board, "Review"))
        self.keep("review-page", bob, review, "Next", look_for="a1=1")
        self.keep("retry", bob, review)
        self.keep("share-replay", bob, review, look_for="b2=4, c1=9")
        history = await self.ask(alice, "ntt history")
        self.keep("review-chosen", alice, history, chosen=str(match_id(board.now)))
        table = await self.ask(alice, "ntt leaderboard", view="puzzles")
        self.keep("leaderboard", alice, table, "Ratings", look_for="bob")
        boards = []
        for _ in range(11):
            boards.append(await self.ask(bob, "tactix ai", difficulty="easy", side="first"))
            oldest = match_id(boards[0].now)
            await self.resign(bob, boards[-1])
            await self.offers(boards[-1], "Rematch")
        self.keep("history", bob, await self.ask(bob, "tactix history"), look_for=f"#{oldest}")

    async def _puzzles(self):
        bob = self.bob
        for game in ("ntt", "nim"):
            puzzle = await self.ask(bob, f"{game} puzzle", difficulty="easy")
            over = await self.resign(bob, puzzle)
            await self.offers(over, "Share")
            if game == "ntt":
                self.keep("share-puzzle", bob, over)
        self.keep("puzzle for practice", bob, over, "Practise")
        self.keep("puzzle of the day", self.alice, await self.said(bob.click(over, "Share")))

    async def _the_rest(self):
        alice, carol = self.alice, self.carol
        privacy = await self.ask(alice, "ntt privacy")
        self.keep("export", alice, privacy)
        self.keep("erase", alice, privacy)
        board = await self.ask(carol, "ntt challenge", opponent=self.dave, side="odd")
        await self.dave.click(board, "Accept")
        privacy = await self.ask(carol, "ntt privacy")
        await carol.click(privacy, "Erase")
        await eventually(lambda: buttons(privacy.now, "confirm-erase"))
        self.keep("confirm-erase", carol, privacy)
        self.keep("confirm-season", alice, await self.ask(alice, "ntt-admin season"))
