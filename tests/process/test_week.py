"""A match on the default clock that lasts a week, with every notice."""

from datetime import timedelta

import pytest

from tests.process.boards import buttons
from tests.process.forked import ForkedBot
from tests.process.room import Room, complaints, eventually
from tests.process.store import sql

ACCEPTED, TURN = "accepted your challenge. Your move.", "it is your move against"
WARNING, RESULT = "a last warning", "is over."


class Week(Room):
    def __init__(self, discord, folder):
        super().__init__(
            discord, ForkedBot(discord, folder, program=("-m", "tests.process.moved_clock"))
        )
        self.elapsed, self.expected = timedelta(), []
        self.wait()

    def wait(self, **span):
        """The tokens age too."""
        self.elapsed += timedelta(**span)
        for interaction in self.discord.interactions:
            interaction.age(timedelta(**span).total_seconds())
        (self.bot.folder / "next").write_text(str(self.elapsed.total_seconds()))
        (self.bot.folder / "next").replace(self.bot.folder / "ahead")

    def place_of(self, person):
        return self.channel if self.channel.guild else person.dm

    def notices(self):
        return [ping for ping in self.discord.pings if buttons(ping.message.now, "show-board")]

    async def tells(self, *news):
        """These come next, each to its one player, and no other notice stands for them."""
        self.expected += news
        await eventually(lambda: len(self.notices()) >= len(self.expected))
        assert len(self.notices()) == len(self.expected)
        for (person, words), ping in zip(self.expected, self.notices(), strict=True):
            assert ping.target == person.id and words in ping.message.now.content
            assert ping.message.channel is self.place_of(person)
        for person, words in news:
            (notice,) = self.standing(person)
            if words != RESULT:
                await self.until_noted(notice)

    async def tells_nothing(self):
        await self.sweeps(2)
        await self.tells()

    async def until_noted(self, notice):
        """After a jump of the clock before that, it would count as just sent."""
        query = f"SELECT 1 FROM notices WHERE message_id = {notice.id}"
        await eventually(lambda: sql(self.bot.database, query))

    def standing(self, person):
        return [m for target, m in self.notices() if target == person.id and not m.deleted]


@pytest.mark.parametrize("place", ["a server", "their own DM"])
async def test_two_people_are_told_all_they_need_and_no_more(discord, tmp_path, place):
    discord.allow_user_installs()
    week = Week(discord, tmp_path)
    alice, bob = week.alice, week.bob
    async with week.bot as bot:
        if place == "their own DM":
            alice.installed = bob.installed = True
            week.channel = discord.add_conversation(alice, bob)
            for person in (alice, bob):
                await week.answer(person.slash(week.channel, "preferences set", turns="dm"))

        board = await week.answer(week.challenge())
        week.wait(hours=20)
        await week.tells_nothing()
        await bob.click(board, "Accept")
        await week.tells((alice, ACCEPTED))

        for mover, other in ((alice, bob), (bob, alice), (alice, bob), (bob, alice)):
            week.wait(hours=20)
            await week.play(board)
            await week.tells((other, TURN))
            await eventually(lambda mover=mover: not week.standing(mover))

        week.wait(hours=20, minutes=55)
        await week.tells_nothing()
        week.wait(minutes=10)
        await week.tells((alice, WARNING))
        await bot.kill()
        await bot.start()
        await week.tells_nothing()

        shown = await week.answer(alice.click(week.standing(alice)[0], "Show board"))
        if week.channel.guild:
            board = shown
        else:
            assert shown.private_to is alice and f"/{week.channel.id}/{board.id}" in shown.now.text
        await week.play(board)
        await week.tells((bob, TURN))

        for _ in range(3):  # Both are at the board, until Alice walks away.
            week.wait(seconds=20)
            await week.play(board)
        await week.tells_nothing()
        week.wait(minutes=2)
        await week.tells((alice, TURN))

        week.wait(hours=20)
        await week.play(board)
        await week.tells((bob, TURN))
        week.wait(hours=22)
        await week.tells((bob, WARNING))
        week.wait(hours=5)
        await week.tells((alice, RESULT), (bob, RESULT))
        assert week.elapsed > timedelta(weeks=1)

        if not week.channel.guild:  # There the board cannot change until somebody taps it.
            assert buttons(board.now, "move")
            await bob.click(board, "1")
        await week.offers(board, "Rematch")
        await week.tells_nothing()
        row = await week.stored(board)
        assert (row["reason"], row["winner"]) == ("timed-out", 0)
        others = [ping for ping in discord.pings if ping not in week.notices()]
        assert [(target, message.channel) for target, message in others] == [(bob.id, week.channel)]
        assert not discord.refusals and not complaints(bot.log), bot.log
