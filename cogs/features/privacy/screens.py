"""What is stored about a person, its export, and the question before it is erased."""

from collections.abc import Sequence

from bot.features.privacy.files import File
from bot.features.servers.service import KEPT_AFTER_LEAVING
from bot.games.players import Human
from bot.text import Text, lines, msg, plural, sentences
from cogs.features.matches.screens.questions import confirmation
from cogs.features.privacy.verbs import PrivacyVerb
from cogs.kit.controls import Control
from cogs.kit.screen import Button, Card, Screen, Style, Upload

_STORED = lines(
    msg(
        "**What is stored.** Your Discord id and display name, with the matches, challenges and "
        "puzzles that you take part in: their server and channel, moves, times and results. From "
        "those come your ratings and streaks. I cannot read your messages."
    ),
    msg("I also keep your preferences, and where my latest notice to you stands."),
    msg("I keep your rung on each ladder, your puzzle ratings and your best runs."),
    msg("I keep your votes in crowd matches, and which of those matches you started."),
    msg("I keep your entries in tournaments, with your places at the start and at the end."),
    msg("**Who sees it.** The server or conversation where you played, and whoever runs this bot."),
    msg(
        "**Lessons and problems.** I keep your place in the lessons, for you alone, and the "
        "problems that you post. A problem's author sees your name and your tries at it."
    ),
    plural(
        "**For how long.** Until you erase it, or {count} day after I leave that server.",
        "**For how long.** Until you erase it, or {count} days after I leave that server.",
        KEPT_AFTER_LEAVING.days,
    ),
    msg(
        "**Bans and blocks.** I keep whom you block. A server's ban on you, or someone's block of "
        "you, holds just your id, and outlasts an erasure."
    ),
    msg("Your name is brought up to date by your next result."),
)
EXPORTED = msg("Here is all that I hold about you.")
ERASED_SCREEN = Screen(
    msg(
        "Your data is erased. Where I can, I am now deleting your problems, your open challenges "
        "and your boards against the computer. Other messages already posted stay."
    )
)


def privacy_screen() -> Screen:
    row = [
        Button(msg("Export"), Control(PrivacyVerb.EXPORT), Style.primary),
        Button(msg("Erase"), Control(PrivacyVerb.ERASE), Style.danger),
    ]
    return Screen(cards=[Card(msg("Your data"), _STORED)], rows=[row])


def erase_screen(player: Human) -> Screen:
    question = msg(
        "Erase all your data, in every server? Your matches under way are resigned, and your "
        "ratings, streaks, blocks, problems and boards against the computer are deleted. You lose "
        "any champion's role. Your opponents keep their matches, without your name, and a ban on "
        "you stays. This cannot be undone."
    )
    control = Control(PrivacyVerb.CONFIRM_ERASE, str(player.id))
    return confirmation(question, msg("Erase everything"), control, msg("Keep it"))


def file_screens(heading: Text, files: Sequence[File], limit: int) -> list[Screen]:
    """An export as messages, each within the upload limit."""
    uploads = [Upload(*file) for file in files]
    if sum(len(file.data) for file in files) <= limit:
        return [Screen(heading, uploads=uploads)]
    place = msg("File {number} of {total}.", total=len(files))
    return [
        Screen(sentences(heading if number == 1 else None, place(number=number)), uploads=[upload])
        for number, upload in enumerate(uploads, 1)
    ]
