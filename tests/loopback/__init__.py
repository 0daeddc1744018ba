"""A Discord on 127.0.0.1 for a real bot process: for deadlines, races, kills and load.

    async with Discord(seed=1) as discord, BotProcess(discord, tmp_path) as bot:
        channel = discord.add_guild().add_channel()
        alice = discord.add_user("alice")
        board = (await alice.slash(channel, "ntt ai", difficulty="hard")).message
        await board.until(lambda version: not version.loading)
        await alice.click(board, "b1")
        await bot.kill()
        await bot.start()
        await alice.click(board, "1")
        await board.until(lambda version: "b1=1" in version.field("Moves"))
        assert discord.violations == []

Everything runs on the caller's event loop, so blocking that loop delays the server too.

``Discord(shards=1, seed=0, keep_files=True, answer_within=3)``
    ``shards`` is what /gateway/bot recommends. Long runs want ``keep_files=False``, which keeps
    each upload's name, size and alt text but not its bytes. A test that is not about speed raises
    ``answer_within``, the seconds allowed for an acknowledgement.
    ``add_user(name)``, ``add_guild(shard=None, joined=True)``, ``remove_guild(guild)``. A guild
    that is not ``joined`` has the commands but no bot member, so the channel routes give 403.
    ``guild.add_channel(announcements=False)``, ``channel.add_thread()``, ``user.dm``.
    ``guild.permissions[user] = MANAGE_GUILD`` adds to a member's permissions.
    ``guild.strangers`` are the users who have left it, or never joined.
    ``user.closed_dms = True`` makes a message to them give 50007.
    ``guild.add_channel(permissions=EVERYDAY | CREATE_THREADS)``; ``channel.threads`` are the bot's.
    ``guild.add_role(name, above_the_bot=False)``, ``role.holders``, ``guild.grant(MANAGE_ROLES)``.

User installs
    ``allow_user_installs()`` before the bot starts, and ``add_user(name, installed=True)``. Then
    ``add_conversation(*people)`` is a DM or a group DM, and ``add_guild(installed=False)`` a server
    without the app, where ``guild.external_apps = False`` makes every answer private. A channel
    route to either is a violation.

Acting as a user
    ``slash(channel, "ntt challenge", opponent=bob)``
    ``menu(channel, "Challenge", bob)``
    ``autocomplete(channel, "ntt move", "cell", "b", **other_options)``
    ``click(message, label)`` or ``click(message, custom_id=...)``
    ``select(message, *values, custom_id=None)``
    ``submit(interaction_that_opened_a_modal, *texts)``
    Pass one of ``message.versions`` for the message to tap an outdated view, and ``forged=True``
    to click an id that is not there. What Discord's app would not let a person do (an unknown
    option, a disabled button, another's private message) raises ``ValueError``.
    Each call sends at once and returns an ``Interaction``, so a burst is a plain loop. Awaiting it
    waits for the acknowledgement, and raises ``Unanswered`` when the 3 s are over.

``Interaction``
    ``delay`` (seconds to acknowledgement, or None), ``response`` (the callback type),
    ``message`` (the original response; after types 6 and 7, the clicked one), ``followups``,
    ``choices``, ``modal``, ``delivered`` (a connected bot was sent it), ``faulted`` (a fault hit
    one of its requests, or a resume replayed it), ``await answered()`` (a bool, never raising),
    ``age(seconds)``, ``expire()``.

``Message``
    ``now`` and ``versions`` (all that was ever shown, oldest first), ``private_to``, ``deleted``,
    ``await until(predicate)``. A ``Version`` has ``content``, ``embeds``, ``components``,
    ``files``, ``loading``, ``shown_at``, ``text``, ``controls``, ``enabled`` and ``field(name)``.

Records on ``Discord``
    ``violations``: the bot's own faults, as ``Problem(rule, detail)``. A late or repeated callback
    that an injected fault explains is refused as usual, but not listed.
    ``refusals`` (a Counter of status and code), ``requests`` (a Counter of route names),
    ``interactions``, ``messages``, ``pings``, ``commands``, ``syncs``, ``gateway.identifies``,
    ``gateway.resumes``, ``await until(predicate)``.

Faults
    ``discord.faults.add(status, code=None, routes=MESSAGE_ROUTES, chance=1, times=None,
    seconds=None, channel=None, after=False, delay=0, cut=False)``; see ``faults``. It lasts for a
    count, for a span, or for the block of ``with discord.faults.during(...)``. With ``after``, the
    request takes effect all the same. ``discord.faults.clear()``.
    discord.py gives up on a 503 at once. It tries a 500, 502 or 504 five times in 25 seconds.
    ``discord.gateway.lag = seconds``, or ``with discord.gateway.late()``, delivers the events that
    the bot's own requests cause after their answers.
    ``discord.refuses_commands`` is a predicate on the list that is synced.
    ``discord.gateway.drop(shard=None, resumable=True)``, ``silence()`` and ``restore()``.
    ``discord.begin_outage(guild)`` and ``end_outage(guild)``.
    ``discord.line``: emptied rate-limit buckets and slow uploads; see ``line``.
    Set ``channel.permissions`` (the bot's), ``channel.deleted``, ``thread.archived``,
    ``thread.locked`` or ``message.deleted``.

Nonces
    A channel send with ``enforce_nonce`` gets the earlier message with that nonce, from whichever
    channel, or 10008 if it has been deleted. ``discord.nonce_lasts`` is for how many seconds.

``BotProcess(discord, folder, *arguments, database=None, environment=None, shards=None)``
    Runs ``python -m bot run ARGUMENTS``. ``await start()`` returns once ``shards`` shards have
    identified and the commands are known; ``await stop()`` (SIGTERM), ``await kill()`` and
    ``await wait()`` give the exit status. ``log`` is all it has printed; ``pid``; ``database``.

``limits`` holds the payload checks as pure functions. For an entry of SimCord's HTTP log, call
``limits.request_problems(entry.method, entry.path, entry.json)``.
Not modelled: the sizes of rate-limit buckets, AutoMod and Components V2.
"""

from tests.loopback.faults import MESSAGE_ROUTES, OWN_ROUTES
from tests.loopback.interactions import Interaction, Unanswered
from tests.loopback.limits import Problem
from tests.loopback.messages import Message, Version
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord
from tests.loopback.users import User
from tests.loopback.world import (
    ATTACH_FILES,
    CREATE_THREADS,
    EMBED_LINKS,
    EVERYDAY,
    MANAGE_GUILD,
    MANAGE_ROLES,
    SEND_MESSAGES,
    VIEW_CHANNEL,
    Channel,
    Guild,
)

__all__ = [
    "ATTACH_FILES",
    "CREATE_THREADS",
    "EMBED_LINKS",
    "EVERYDAY",
    "MANAGE_GUILD",
    "MANAGE_ROLES",
    "MESSAGE_ROUTES",
    "OWN_ROUTES",
    "SEND_MESSAGES",
    "VIEW_CHANNEL",
    "BotProcess",
    "Channel",
    "Discord",
    "Guild",
    "Interaction",
    "Message",
    "Problem",
    "Unanswered",
    "User",
    "Version",
]
