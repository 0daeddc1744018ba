"""The HTTP side. A handler takes the server and a ``Call``, and returns JSON or ``None``."""

import asyncio
import json
import re
import time
import traceback
from functools import partial
from typing import NamedTuple

from aiohttp import web

from tests.loopback import limits
from tests.loopback.interactions import DEFER
from tests.loopback.messages import File, Message
from tests.loopback.world import (
    ATTACH_FILES,
    CREATE_THREADS,
    EMBED_LINKS,
    MANAGE_ROLES,
    MANAGE_THREADS,
    READ_HISTORY,
    SEND_IN_THREADS,
    SEND_MESSAGES,
    ApiError,
    Channel,
    Overtaken,
    snowflake,
)

ROUTES = []
"""The method, the path and the handler, whose name is the route's."""

ENTRY_POINT = 4
"""The type of the command that an app with Activities has."""

_BY_TOKEN = "/webhooks/{application}/{token}/messages/{message}"
_IN_CHANNEL = r"/channels/{channel:\d+}/messages/{message:\d+}"
_MEMBER_ROLE = r"/guilds/{guild:\d+}/members/{user:\d+}/roles/{role:\d+}"


class Call(NamedTuple):
    path: dict
    query: dict
    body: object
    uploads: dict


def route(method, path):
    def register(handler):
        ROUTES.append((method, path, handler))
        return handler

    return register


def install(app, discord):
    for method, path, handler in [*ROUTES, ("*", "/{rest:.*}", unknown)]:
        app.router.add_route(method, f"/api/v10{path}", partial(_serve, discord, handler))


async def _serve(discord, handler, request):
    try:
        call = Call(request.match_info, request.query, *await _read(request, discord.keep_files))
    except ConnectionError:
        return web.Response(status=400)  # The bot was killed in the middle of an upload.
    discord.requests[handler.__name__] += 1
    interaction = discord.tokens.get(call.path.get("token"))
    path = {"channel": str(interaction.channel.id)} if interaction else dict(call.path)
    fault = discord.faults.draw(handler.__name__, path, call.body)
    if fault is None:
        return _apply(discord, handler, request, call)
    if interaction:
        interaction.faulted = True
    response = _apply(discord, handler, request, call) if fault.after else None
    await asyncio.sleep(fault.delay)
    if fault.cut:
        request.transport.abort()
        return web.Response()
    if fault.status:
        return _json(fault.status, *fault.answer())
    return _apply(discord, handler, request, call) if response is None else response


async def _read(request, keep_files):
    # aiohttp's own parsers of the content type and of the parts would triple the cost of a tap.
    raw = await request.read()
    boundary = request.headers.get("Content-Type", "").partition("boundary=")[2].strip('"')
    if not boundary:
        return json.loads(raw) if raw else None, {}
    body, uploads = {}, {}
    for part in (b"\r\n" + raw).split(f"\r\n--{boundary}".encode())[1:-1]:
        head, _, content = part.partition(b"\r\n\r\n")
        names = dict(re.findall(r'(\w+)="([^"]*)"', head.decode()))
        if names["name"] == "payload_json":
            body = json.loads(content)
        else:
            number = int(names["name"].removeprefix("files[").removesuffix("]"))
            kept = content if keep_files else None
            uploads[number] = File(snowflake(), names["filename"], len(content), kept)
    return body, uploads


def _apply(discord, handler, request, call):
    try:
        authorised = request.headers.get("Authorization") == f"Bot {discord.token}"
        if not (authorised or "token" in call.path or handler is unknown):
            raise ApiError(401, 0, "401: Unauthorized")
        answer = handler(discord, call)
    except ApiError as error:
        if not isinstance(error, Overtaken):
            discord.refusals[error.status, error.code] += 1
        return _json(error.status, {"message": str(error), "code": error.code})
    except Exception:
        discord.violations.append(limits.Problem("malformed_request", traceback.format_exc()))
        return _json(400, {"message": "Invalid Form Body", "code": 50035})
    return web.Response(status=204) if answer is None else _json(200, answer)


def _json(status, body, headers=None):
    # discord.py parses JSON only under exactly this type, with no charset.
    headers = {"Content-Type": "application/json"} | (headers or {})
    return web.Response(status=status, body=json.dumps(body).encode(), headers=headers)


def unknown(discord, call):
    discord.violations.append(limits.Problem("unknown_route", call.path["rest"]))
    raise ApiError(404, 0, "404: Not Found")


@route("GET", "/users/@me")
def login(discord, call):
    return discord.bot.payload


@route("GET", r"/users/{user:\d+}")
def user_read(discord, call):
    if (user := discord.users.get(int(call.path["user"]))) is None:
        raise ApiError(404, 10013, "Unknown User")
    return user.payload


@route("GET", "/applications/@me")
@route("GET", "/oauth2/applications/@me")
def application(discord, call):
    """A test may set ``discord.portal`` to the fields that an operator has changed."""
    return {
        "id": str(discord.bot.id),
        "name": discord.bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": discord.owner.payload,
        "verify_key": "",
        "flags": 0,
    } | discord.portal


@route("GET", "/gateway/bot")
def gateway(discord, call):
    left = 1000 - discord.gateway.identifies
    starts = {"total": 1000, "remaining": left, "reset_after": 86_400_000, "max_concurrency": 1}
    return {"url": discord.gateway_url, "shards": discord.shards, "session_start_limit": starts}


@route("GET", "/applications/{application}/commands")
def commands(discord, call):
    return list(discord.commands.values())


@route("PUT", "/applications/{application}/commands")
def sync(discord, call):
    discord.judge(limits.command_problems([c for c in call.body if c.get("type") != ENTRY_POINT]))
    installs = discord.portal.get("integration_types_config", {"0": {}})
    for command in call.body:
        if any(str(kind) not in installs for kind in command.get("integration_types") or ()):
            discord.refuse("integration_types", f"{command['name']} lists an install that is off")
    if discord.refuses_commands(call.body):
        raise ApiError(400, 50035, "Command exceeds maximum size")
    had, has = (
        any(command.get("type") == ENTRY_POINT for command in listed)
        for listed in (discord.commands.values(), call.body)
    )
    if had and not has:
        raise ApiError(400, 50240, "A bulk update cannot remove the Entry Point command")
    ids = {name: command["id"] for name, command in discord.commands.items()}
    discord.commands = {
        command["name"]: command
        | {"id": ids.get(command["name"], str(snowflake())), "application_id": str(discord.bot.id)}
        for command in call.body
    }
    discord.syncs += 1
    return commands(discord, call)


@route("POST", "/interactions/{id}/{token}/callback")
def callback(discord, call):
    interaction = discord.tokens.get(call.path["token"])
    if interaction is None or str(interaction.id) != call.path["id"]:
        raise ApiError(404, 10062, "Unknown interaction")
    interaction.respond(call.body, call.uploads)
    if not call.query.get("with_response"):
        return None
    summary = {"id": str(interaction.id), "type": interaction.kind}
    resource = {"type": interaction.response}
    if (message := interaction.message) and interaction.response != DEFER:
        resource["message"] = message.payload()
        summary |= {
            "response_message_id": str(message.id),
            "response_message_loading": message.now.loading,
            "response_message_ephemeral": message.private_to is not None,
        }
    return {"interaction": summary, "resource": resource}


@route("POST", "/webhooks/{application}/{token}")
def followup(discord, call):
    return _interaction(discord, call).follow_up(call.body, call.uploads).payload()


@route("GET", _BY_TOKEN)
def token_read(discord, call):
    return _own_message(discord, call).payload()


@route("PATCH", _BY_TOKEN)
def token_edit(discord, call):
    message = _own_message(discord, call)
    _interaction(discord, call).edit(message, call.body, call.uploads)
    return message.payload()


@route("DELETE", _BY_TOKEN)
def token_delete(discord, call):
    _own_message(discord, call).deleted = True


@route("POST", "/users/@me/channels")
def open_dm(discord, call):
    return discord.users[int(call.body["recipient_id"])].dm.payload()


@route("GET", r"/channels/{channel:\d+}")
def channel_read(discord, call):
    return _channel(discord, call).payload()


@route("POST", r"/channels/{channel:\d+}/messages")
def channel_send(discord, call):
    channel, body = _channel(discord, call), call.body
    channel.require(
        (SEND_IN_THREADS if channel.parent else SEND_MESSAGES)
        | (ATTACH_FILES if call.uploads else 0)
        | (EMBED_LINKS if body.get("embeds") else 0)
        | (READ_HISTORY if body.get("message_reference") else 0)
    )
    if channel.recipient and channel.recipient.closed_dms:
        raise ApiError(403, 50007, "Cannot send messages to this user")
    if channel.locked:
        raise ApiError(403, 160005, "Thread is locked")
    discord.check_message(body, call.uploads)
    nonce = str(body.get("nonce", ""))
    if len(nonce) > 25:
        discord.refuse("nonce", f"{len(nonce)} characters")
    earlier, sent_at = discord.nonces.get(nonce, (None, 0))
    if earlier and body.get("enforce_nonce") and time.monotonic() - sent_at < discord.nonce_lasts:
        earlier.require()
        return earlier.payload()
    message = Message(channel, body, call.uploads)
    if nonce:
        discord.nonces[nonce] = message, time.monotonic()
    return message.payload()


@route("GET", _IN_CHANNEL)
def channel_fetch(discord, call):
    return _public_message(discord, call).payload()


@route("PATCH", _IN_CHANNEL)
def channel_edit(discord, call):
    message = _public_message(discord, call)
    message.channel.require(ATTACH_FILES if call.uploads else 0)
    discord.check_message(call.body, call.uploads, message)
    message.edit(call.body, call.uploads)
    return message.payload()


@route("DELETE", _IN_CHANNEL)
def channel_delete(discord, call):
    _public_message(discord, call).deleted = True


@route("POST", _IN_CHANNEL + "/threads")
def thread_create(discord, call):
    """The thread takes the message's id."""
    message = _public_message(discord, call)
    return _new_thread(discord, message.channel, call.body["name"], message.id)


@route("POST", r"/channels/{channel:\d+}/threads")
def thread_create_alone(discord, call):
    parent = _channel(discord, call)
    if call.body.get("type") != parent.thread_type:
        discord.refuse("thread_type", f"{call.body.get('type')}, and not {parent.thread_type}")
    return _new_thread(discord, parent, call.body["name"], snowflake())


def _new_thread(discord, parent, name, thread_id):
    if parent.guild is None or parent.parent:
        raise ApiError(400, 50024, "Cannot execute action on this channel type")
    parent.require(CREATE_THREADS)
    if not 1 <= len(name) <= 100:
        discord.refuse("thread_name", f"{len(name)} characters")
    if thread_id in discord.channels:
        raise ApiError(400, 160004, "A thread has already been created for this message")
    thread = Channel(discord, parent.guild, name, parent.permissions, parent, id=thread_id)
    parent.threads.append(thread)
    created = thread.payload() | {"newly_created": True}
    discord.gateway.echo(thread.guild, "THREAD_CREATE", created)
    return thread.payload()


@route("PATCH", r"/channels/{channel:\d+}")
def thread_edit(discord, call):
    thread, body = _channel(discord, call), call.body
    own = thread.parent and thread in thread.parent.threads
    thread.require(0 if own and not (thread.locked or body.get("locked")) else MANAGE_THREADS)
    if thread.archived and body.get("archived") is not False:
        raise ApiError(400, 50083, "Thread is archived")
    for name in body.keys() & {"name", "archived", "locked"}:
        setattr(thread, name, body[name])
    thread.was_archived |= thread.archived
    discord.gateway.echo(thread.guild, "THREAD_UPDATE", thread.payload())
    return thread.payload()


@route("GET", r"/guilds/{guild:\d+}/members/{user:\d+}")
def member_read(discord, call):
    guild, user = _guild_and_user(discord, call)
    return guild.member(user)


@route("PUT", _MEMBER_ROLE)
def role_add(discord, call):
    role, user = _role_and_user(discord, call)
    role.holders.add(user)


@route("DELETE", _MEMBER_ROLE)
def role_remove(discord, call):
    role, user = _role_and_user(discord, call)
    role.holders.discard(user)


def _guild_and_user(discord, call):
    guild = next((g for g in discord.guilds if g.id == int(call.path["guild"]) and g.joined), None)
    if guild is None:
        raise ApiError(404, 10004, "Unknown Guild")
    if (user := discord.users.get(int(call.path["user"]))) is None or user in guild.strangers:
        raise ApiError(404, 10007, "Unknown Member")
    return guild, user


def _role_and_user(discord, call):
    guild, user = _guild_and_user(discord, call)
    if (role := next((r for r in guild.roles if r.id == int(call.path["role"])), None)) is None:
        raise ApiError(404, 10011, "Unknown Role")
    if not guild.bot_role.permissions & MANAGE_ROLES or role.position >= guild.bot_role.position:
        raise ApiError(403, 50013, "Missing Permissions")
    return role, user


def _interaction(discord, call):
    if (interaction := discord.tokens.get(call.path["token"])) is None:
        raise ApiError(401, 50027, "Invalid Webhook Token")
    interaction.require_token()
    return interaction


def _own_message(discord, call):
    interaction, name = _interaction(discord, call), call.path["message"]
    message = interaction.message if name == "@original" else discord.messages.get(int(name))
    if message is None or message not in (interaction.message, *interaction.followups):
        raise ApiError(404, 10008, "Unknown Message")
    message.require()
    return message


def _channel(discord, call):
    if (channel := discord.channels.get(int(call.path["channel"]))) is None:
        raise ApiError(404, 10003, "Unknown Channel")
    if channel.tokens_only:
        discord.violations.append(limits.Problem("channel_route", "where it has only tokens"))
    channel.require()
    return channel


def _public_message(discord, call):
    channel, message = _channel(discord, call), discord.messages.get(int(call.path["message"]))
    if message is None or message.channel is not channel or message.private_to:
        raise ApiError(404, 10008, "Unknown Message")
    message.require()
    return message
