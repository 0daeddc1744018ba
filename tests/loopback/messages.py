"""Messages, with every version that was ever shown."""

import asyncio
import re
import time
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tests.loopback import limits
from tests.loopback.world import LONG_AGO, ApiError, snowflake

EPHEMERAL, SILENT, LOADING = 1 << 6, 1 << 12, 1 << 7


class File(NamedTuple):
    id: int
    name: str
    size: int
    content: bytes | None
    alt_text: str | None = None


class Ping(NamedTuple):
    target: int | str
    """A user's id, or the text of a wider mention such as ``@everyone``."""
    message: "Message"


@dataclass(frozen=True, eq=False, slots=True)
class Version:
    message: "Message" = field(repr=False)
    content: str = ""
    embeds: list = field(default_factory=list)
    components: list = field(default_factory=list)
    files: tuple = field(default=(), repr=False)
    loading: bool = False
    shown_at: float = field(default_factory=time.monotonic)

    @property
    def controls(self):
        return list(limits.controls(self.components))

    @property
    def enabled(self):
        return [control for control in self.controls if not control.get("disabled")]

    @property
    def text(self):
        """All the words outside the controls."""
        parts = [self.content]
        for embed in self.embeds:
            parts += [embed.get("author", {}).get("name"), embed.get("title")]
            parts += [embed.get("description")]
            parts += [f"{entry['name']}\n{entry['value']}" for entry in embed.get("fields", [])]
            parts += [embed.get("footer", {}).get("text")]
        return "\n".join(filter(None, parts))

    def field(self, name):
        """The value of an embed's field, or an empty string."""
        entries = (entry for embed in self.embeds for entry in embed.get("fields", []))
        return next((entry["value"] for entry in entries if entry["name"] == name), "")

    def parts(self):
        attachments = [
            {
                "id": str(file.id),
                "filename": file.name,
                "size": file.size,
                "description": file.alt_text,
                "url": f"{self.message.channel.discord.url}/files/{file.name}",
                "proxy_url": "",
            }
            for file in self.files
        ]
        return {
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": attachments,
        }


class Message:
    def __init__(self, channel, payload, uploads, private_to=None, loading=False):
        self.id = snowflake()
        self.channel = channel
        self.private_to = private_to
        self.deleted = False
        self.versions = []
        self._changed = asyncio.Event()
        self._show(Version(self), payload, uploads, loading)
        if channel.archived:
            channel.archived = False
            channel.discord.gateway.echo(channel.guild, "THREAD_UPDATE", channel.payload())
        channel.messages.append(self)
        channel.discord.messages[self.id] = self
        if not payload.get("flags", 0) & SILENT:
            for target in _pinged(self.now.content, payload.get("allowed_mentions")):
                if private_to is None or target == private_to.id:
                    channel.discord.pings.append(Ping(target, self))

    def __repr__(self):
        return f"<Message {self.id}, version {len(self.versions)}: {self.now.text[:200]!r}>"

    @property
    def now(self):
        return self.versions[-1]

    async def until(self, predicate, seconds=90):
        """The current version, as soon as ``predicate`` holds for it."""
        try:
            async with asyncio.timeout(seconds):
                while not predicate(self.now):
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise TimeoutError(f"Still {self!r}") from None
        return self.now

    def require(self):
        if self.channel.deleted:
            raise ApiError(404, 10003, "Unknown Channel")
        if self.deleted:
            raise ApiError(404, 10008, "Unknown Message")

    def edit(self, payload, uploads):
        """Pings nobody, as on Discord."""
        self.require()
        if self.channel.archived or self.channel.locked:
            raise ApiError(400, 50083, "Thread is archived")
        self._show(self.now, payload, uploads, loading=False)

    def payload(self):
        return self.now.parts() | {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": self.channel.discord.bot.payload,
            "flags": (EPHEMERAL if self.private_to else 0) | (LOADING if self.now.loading else 0),
            "timestamp": LONG_AGO,
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
        }

    def _show(self, old, payload, uploads, loading):
        """``uploads`` maps the n of each ``files[n]`` to its file."""
        files = (*old.files, *uploads.values())
        if "attachments" in payload:
            known = {file.id: file for file in old.files} | uploads
            files = ()
            for entry in payload["attachments"] or []:
                if (file := known.get(int(entry["id"]))) is None:
                    self.channel.discord.refuse("attachment_id", f"{entry} names no file")
                files += (file._replace(alt_text=entry.get("description", file.alt_text)),)
        empty = {"content": "", "embeds": [], "components": []}
        changes = {key: payload[key] or empty[key] for key in empty if key in payload}
        now = time.monotonic()
        self.versions.append(replace(old, **changes, files=files, loading=loading, shown_at=now))
        self._changed.set()


def _pinged(content, allowed):
    allowed = {"parse": ["users", "roles", "everyone"]} if allowed is None else allowed
    parse = allowed.get("parse") or []
    for user in dict.fromkeys(re.findall(r"<@!?(\d+)>", content)):
        if "users" in parse or user in map(str, allowed.get("users") or []):
            yield int(user)
    for role in re.findall(r"<@&(\d+)>", content):
        if "roles" in parse or role in map(str, allowed.get("roles") or []):
            yield f"<@&{role}>"
    if "everyone" in parse:
        yield from re.findall("@everyone|@here", content)
