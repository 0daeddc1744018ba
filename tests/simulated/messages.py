"""Reading a message as a player does."""

import re
from io import BytesIO

from PIL import Image

from tests.loopback.limits import controls


def field(message, name):
    return next(f.value for f in message.embeds[0].fields if f.name == name)


def moves(message):
    listed = field(message, "Moves")
    return [] if listed.startswith("None") else listed.split(", ")


def match_id(message):
    words = message.embeds[0].footer.text if message.embeds else message.content
    return int(re.search(r"Match #(\d+)", words)[1])


def text(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description]
        parts += [f"{f.name}: {f.value}" for f in embed.fields]
        parts.append(embed.footer.text)
    return "\n".join(filter(None, parts))


def labels(message):
    return [c.get("label") for c in controls(message.components)]


def enabled(message):
    return {
        c.get("label"): c["custom_id"]
        for c in controls(message.components)
        if not c.get("disabled")
    }


async def picture(message):
    """The one attachment, which must be the one that the embed shows, with alt text."""
    (attachment,) = message.attachments
    assert message.embeds[0].image.url in (attachment.url, f"attachment://{attachment.filename}")
    assert attachment.description
    return Image.open(BytesIO(await attachment.read()))
