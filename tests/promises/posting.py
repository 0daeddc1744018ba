"""Plays until a control of every verb has been posted. No tap on one disturbs another."""

from bot.engine.solvers import Solvers
from bot.features.lessons.courses.catalogue import Place
from bot.features.lessons.courses.tutor import task
from tests.loopback import MANAGE_GUILD
from tests.process.boards import buttons, match_id, moves
from tests.process.crowd import keypad
from tests.process.room import PATIENCE, Room, eventually


class Posting(Room):
    def __init__(self, discord, bot):
        super().__init__(discord, bot)
        self.people = [self.alice, self.bob]
        self.carol, self.dave = self.newcomer("carol"), self.newcomer("dave")
        self.guild.permissions[self.alice] = MANAGE_GUILD
        self.taps = {}

    async def record(self):
        await self._challenges()
        await self._boards()
        await self._finished_matches()
        await self._puzzles()
        await self._series()
        await self._positions()
        await self._lessons()
        await self._crowds()
        await self._the_rest()
        await self._tournaments()
        return {
            "guild": self.guild.id,
            "channel": self.channel.id,
            "people": {person.name: person.id for person in self.people},
            "taps": self.taps,
        }

    def newcomer(self, name):
        self.people.append(self.discord.add_user(name))
        return self.people[-1]

    def keep(self, name, person, shown, label=None, **more):
        """``name`` starts with the verb. ``look_for`` is a label, or words that no change of
        wording would remove. ``drawn`` says that a lot decides the seats or the start."""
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

    async def keep_form(self, name, person, shown):
        form = (await person.click(shown, "More…")).modal
        self.keep(name, person, shown, "More…", typed="23")
        tap = self.taps[name]
        tap |= {"opened_by": tap["custom_id"], "custom_id": form["custom_id"]}

    async def press(self, person, message, label):
        """For a tap that changes its own message."""
        before = message.now
        await person.click(message, label)
        await message.until(lambda version: version is not before, PATIENCE)

    async def said(self, interaction):
        def latest():
            return [interaction.message, *interaction.followups][-1]

        await interaction
        try:
            await eventually(lambda: latest().now.controls)
        except TimeoutError:
            raise TimeoutError(f"Still {latest()!r}") from None
        return latest()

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
        alice = self.alice
        for verb in ("accept", "decline", "withdraw"):
            guest = self.newcomer(f"guest-{verb}")
            asked = await self.ask(alice, "nim challenge", opponent=guest, side="first")
            self.keep(verb, alice if verb == "withdraw" else guest, asked)
        asked = await self.ask(alice, "nim challenge", opponent=self.discord.bot, side="first")
        self.keep("level", alice, asked, "Easy")
        erin = self.newcomer("erin")
        asked = await self.ask(erin, "ntt challenge", opponent=self.discord.bot, start="fresh")
        self.keep("fresh-level", erin, asked, "Easy", drawn=True)
        asked = await self.said(erin.menu(self.channel, "Challenge", self.dave))
        self.keep("challenge", erin, asked, drawn=True)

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
        await self.keep_form("typed", alice, await self.match(rules="game-2", piles="70"))
        self.keep("rules", bob, await self.match())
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
        self.keep("practise", bob, over)
        self.keep("puzzle", self.alice, await self.said(bob.click(over, "Share")))
        fay = self.newcomer("fay")
        puzzle = await self.ask(fay, "ntt puzzle")
        self.keep("confirm-hint", fay, await self.said(fay.click(puzzle, "Hint")))
        over = await self.resign(fay, await self.ask(fay, "nim puzzle"))
        await self.offers(over, "Share")
        self.keep("daily", self.dave, await self.said(fay.click(over, "Share")))

    async def _series(self):
        gus, hal = self.newcomer("gus"), self.newcomer("hal")
        options = {"opponent": hal, "rules": "game-1", "piles": "2", "side": "first"}
        for legs in (1, 2):
            board = await self.ask(gus, "nim challenge", legs=legs, **options)
            await self.press(hal, board, "Accept")
            await self.press(gus, board, "1")
            await self.press(hal, board, "1")
            if legs == 1:
                self.keep("fair-rematch", gus, board, drawn=True)
        self.keep("next-leg", gus, board)
        listed = await self.ask(self.alice, "matches")
        self.keep("matches", self.alice, listed, "Next", look_for="Previous")
        self.keep("show-board", gus, await self.ask(gus, "matches"))

    async def _positions(self):
        ida, jon = self.newcomer("ida"), self.newcomer("jon")
        analysis = await self._analysis(ida, "17")
        for verb in ("try-move", "play-from", "post-problem"):
            self.keep(verb, ida, analysis)
        self.keep("try-key", ida, await self.said(ida.click(analysis, "Try a move")), "1")
        board = await self.said(jon.click(await self._analysis(jon, "21"), "Play from here"))
        await self.resign(jon, board)
        self.keep("play-again", jon, await self.offers(board, "Try again"))
        post = await self.ask(ida, "nim problem", board="25", rules="game-1")
        self.keep("solve", jon, post)
        self.keep("solvers", ida, post, look_for="jon")
        self.keep("solvers-page", ida, await self.said(ida.click(post, "Results")), look_for="jon")

    async def _analysis(self, person, chips):
        return await self.ask(person, "nim analyse", board=chips, rules="game-1")

    async def _lessons(self):
        kim, solvers = self.newcomer("kim"), Solvers()
        self.keep("learn", kim, await self.ask(kim, "ntt help"))
        page = await self.ask(kim, "ntt learn")
        for verb in ("lesson-key", "lesson-hint", "course"):
            self.keep(verb, kim, page)
        while True:
            place = Place.read(buttons(page.now, "lesson-hint")[0].argument)
            for label in str(task(solvers, place).answer).split("="):
                await self.press(kim, page, label)
            if buttons(page.now, "lesson-passed"):
                break
            self.keep("lesson", kim, page)
            await self.press(kim, page, "Next")
        self.keep("lesson-passed", kim, page)
        await self.press(kim, page, "Lessons")
        self.keep("lesson-chosen", kim, page, "2")

    async def _crowds(self):
        alice, lee, max_ = self.alice, self.newcomer("lee"), self.newcomer("max")
        options = {"rules": "game-2", "piles": "80", "side": "first", "vote": "1 hour"}
        board = await self.ask(alice, "nim crowd", difficulty="easy", **options)
        self.keep("vote", lee, board, look_for="More…")
        own = await keypad(lee, board)
        for verb in ("vote-pick", "vote-for", "vote-ask"):
            self.keep(verb, lee, own)
        await self.keep_form("vote-typed", max_, await keypad(max_, board))
        self.keep("end-crowd", alice, board)
        self.keep("confirm-end-crowd", alice, await self.said(alice.click(board, "End")))

    async def _tournaments(self):
        alice, ned, ola = self.alice, self.newcomer("ned"), self.newcomer("ola")

        async def card(*entrants):
            options = {"game": "nim", "format": "swiss", "clock": "1 day"}
            posted = await self.ask(alice, "tournament create", **options)
            for person in entrants:
                await self.told(person.click(posted, "Join"))
            return posted

        waiting = await card(ned)
        self.keep("join-tournament", ola, waiting)
        self.keep("leave-tournament", ned, waiting)
        self.keep("start-tournament", alice, await card(ned, ola), drawn=True)
        running = await card(ned, ola)
        await alice.click(running, "Start")
        await self.offers(running, "Standings")
        await self.sweeps()
        self.keep("tournament-page", ola, running, look_for="Leave")
        self.keep("confirm-leave", ned, await self.said(ned.click(running, "Leave")))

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
