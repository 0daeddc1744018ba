"""An export as messages, each within the upload limit."""

from collections.abc import Sequence

from bot.features.privacy.files import File
from bot.text import Text, msg, sentences
from cogs.kit.screen import Screen, Upload


def file_screens(heading: Text, files: Sequence[File], limit: int) -> list[Screen]:
    uploads = [Upload(*file) for file in files]
    if sum(len(file.data) for file in files) <= limit:
        return [Screen(heading, uploads=uploads)]
    place = msg("File {number} of {total}.", total=len(files))
    return [
        Screen(sentences(heading if number == 1 else None, place(number=number)), uploads=[upload])
        for number, upload in enumerate(uploads, 1)
    ]
