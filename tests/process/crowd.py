"""Many people who vote on one board."""

import asyncio

from tests.process.room import eventually


async def keypad(voter, board):
    """The private message that answers Vote, even if that was deferred."""
    tap = await voter.click(board, "Vote")

    def found():
        return next(
            (m for m in (tap.message, *tap.followups) if m.private_to and m.now.embeds), None
        )

    return await eventually(found)


async def vote(room, voter, own_keypad, take):
    await voter.click(own_keypad, str(take))
    await room.says(own_keypad, f"Your vote is `a:{take}`")


async def all_vote(room, board, takes):
    """``takes`` holds each voter's choice. Returns their keypads."""

    async def open_and_vote(voter):
        own = await keypad(voter, board)
        await vote(room, voter, own, takes[voter])
        return own

    return dict(zip(takes, await asyncio.gather(*map(open_and_vote, takes)), strict=True))
