"""Guilds and channels, their ids, and the JSON that Discord sends for them."""

import time
from dataclasses import dataclass, field

ADMINISTRATOR = 1 << 3
MANAGE_GUILD = 1 << 5
VIEW_CHANNEL = 1 << 10
SEND_MESSAGES = 1 << 11
EMBED_LINKS = 1 << 14
ATTACH_FILES = 1 << 15
READ_HISTORY = 1 << 16
MANAGE_ROLES = 1 << 28
USE_COMMANDS = 1 << 31
MANAGE_THREADS = 1 << 34
CREATE_THREADS = 1 << 35
SEND_IN_THREADS = 1 << 38
EVERYDAY = (
    VIEW_CHANNEL
    | SEND_MESSAGES
    | EMBED_LINKS
    | ATTACH_FILES
    | READ_HISTORY
    | USE_COMMANDS
    | SEND_IN_THREADS
)

LONG_AGO = "2020-01-01T00:00:00+00:00"
_EPOCH_MS = 1_420_070_400_000
_last_id = 0


def snowflake():
    """Holds the time, from which discord.py works out when an interaction expires."""
    global _last_id
    _last_id = max(_last_id + 1, (int(time.time() * 1000) - _EPOCH_MS) << 22)
    return _last_id


class ApiError(Exception):
    def __init__(self, status, code, message):
        super().__init__(message)
        self.status, self.code = status, code


class Overtaken(ApiError):
    """The loser of a race between a slow answer and its deferral, which is no fault."""


@dataclass(eq=False)
class Role:
    name: str
    position: int
    permissions: int = 0
    id: int = field(default_factory=snowflake)
    holders: set = field(default_factory=set)

    def payload(self):
        return {
            "id": str(self.id),
            "name": self.name,
            "position": self.position,
            "permissions": str(self.permissions),
            "colors": {"primary_color": 0},
        }


@dataclass(eq=False)
class Guild:
    discord: object = field(repr=False)
    id: int
    name: str
    joined: bool = True
    installed: bool = True
    """Whether it has the commands. If not, only those who have the app on their account do."""
    external_apps: bool = True
    """Whether the answers to those people's commands may be public."""
    unavailable: bool = False
    locale: str = "en-US"
    permissions: dict = field(default_factory=dict, repr=False)
    """What each user may do beyond the everyday."""
    channels: list = field(default_factory=list, repr=False)
    strangers: set = field(default_factory=set, repr=False)
    """The users who are not its members."""

    def __post_init__(self):
        self.bot_role = Role("nttbot", position=2, holders={self.discord.bot})
        self.roles = [self.bot_role]

    def add_role(self, name, above_the_bot=False):
        role = Role(name, position=3 if above_the_bot else 1)
        self.roles.append(role)
        self._announce_role("GUILD_ROLE_CREATE", role)
        return role

    def grant(self, permissions):
        """Adds to what the bot's own role allows."""
        self.bot_role.permissions |= permissions
        self._announce_role("GUILD_ROLE_UPDATE", self.bot_role)

    def _announce_role(self, event, role):
        body = {"guild_id": str(self.id), "role": role.payload()}
        self.discord.gateway.announce(self, event, body)

    def add_channel(self, name="games", permissions=EVERYDAY, announcements=False):
        channel = Channel(self.discord, self, name, permissions, announcements=announcements)
        self.channels.append(channel)
        self.discord.gateway.announce(self, "CHANNEL_CREATE", channel.payload())
        return channel

    def member(self, user):
        return {
            "user": user.payload,
            "roles": [str(role.id) for role in self.roles if user in role.holders],
            "joined_at": LONG_AGO,
            "flags": 0,
            "permissions": str(EVERYDAY | self.permissions.get(user, 0)),
        }

    def payload(self):
        everyone = Role("@everyone", 0, EVERYDAY, self.id)
        return {
            "id": str(self.id),
            "name": self.name,
            "member_count": 2,
            "roles": [role.payload() for role in (everyone, *self.roles)],
            "members": [self.member(self.discord.bot)],
            "channels": [channel.payload() for channel in self.channels if not channel.deleted],
            "threads": [t.payload() for c in self.channels for t in c.threads if not t.archived],
        }


@dataclass(eq=False)
class Channel:
    """A text channel; with a ``parent``, a thread; with a ``recipient``, a DM with the bot; with
    ``people``, their own DM or group DM."""

    discord: object = field(repr=False)
    guild: Guild | None
    name: str
    permissions: int = EVERYDAY
    """The bot's."""
    parent: "Channel | None" = None
    recipient: object = None
    people: tuple = ()
    announcements: bool = False
    archived: bool = False
    was_archived: bool = False
    """By the bot, at any time."""
    locked: bool = False
    deleted: bool = False
    id: int = field(default_factory=snowflake)
    messages: list = field(default_factory=list, repr=False)
    threads: list = field(default_factory=list, repr=False)
    """Those that the bot has made."""

    def __post_init__(self):
        self.discord.channels[self.id] = self

    def add_thread(self, name="thread"):
        return Channel(self.discord, self.guild, name, self.permissions, parent=self)

    @property
    def thread_type(self):
        """Of a public thread in it."""
        return 10 if self.announcements else 11

    @property
    def context(self):
        return 0 if self.guild else 2 if self.people else 1

    @property
    def tokens_only(self):
        """Whether the app is here only on somebody's account."""
        return bool(self.people) or bool(self.guild and not self.guild.installed)

    def payload(self):
        if self.people:
            kind, people = 1 if len(self.people) == 2 else 3, [p.payload for p in self.people]
            return {"id": str(self.id), "type": kind, "recipients": people, "icon": None}
        if self.guild is None:
            return {"id": str(self.id), "type": 1, "recipients": [self.recipient.payload]}
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name}
        if self.parent is None:
            overwrite = {"id": str(self.discord.bot.id), "type": 1, "allow": str(self.permissions)}
            overwrites = [overwrite | {"deny": str(EVERYDAY & ~self.permissions)}]
            if not self.permissions & VIEW_CHANNEL:  # Discord hides what it is really like.
                common |= {"name": "___hidden___", "flags": 1 << 17}
                everyone = {"id": str(self.guild.id), "type": 0}
                overwrites = [everyone | {"allow": "0", "deny": str(VIEW_CHANNEL)}]
            kind = 5 if self.announcements else 0
            return common | {"type": kind, "position": 0, "permission_overwrites": overwrites}
        return common | {
            "type": self.parent.thread_type,
            "parent_id": str(self.parent.id),
            "owner_id": str(self.discord.bot.id),
            "message_count": len(self.messages),
            "member_count": 2,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 60,
                "archive_timestamp": LONG_AGO,
            },
        }

    def require(self, permissions=0):
        """What the channel routes ask of the bot."""
        if self.deleted:
            raise ApiError(404, 10003, "Unknown Channel")
        if self.guild and self.guild.unavailable:
            raise ApiError(503, 0, "Service Unavailable")
        outside = self.people or (self.guild and not self.guild.joined)
        if outside or not self.permissions & VIEW_CHANNEL:
            raise ApiError(403, 50001, "Missing Access")
        if permissions & ~self.permissions:
            raise ApiError(403, 50013, "Missing Permissions")
