"""Puts recorded messages back into a loopback Discord, taps them, and describes what follows.

The same code observes the release, when it is recorded, and today's bot.
"""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import PurePath

from tests.loopback import MANAGE_GUILD, Channel, Guild, Message
from tests.loopback.interactions import DEFER, UPDATE
from tests.process.boards import buttons
from tests.process.room import PATIENCE
from tests.process.store import SECOND, sql

_MATCHES = """
    SELECT id, game, variant, kind, status, moves, reason, winner, assisted, undo_by,
        first_id, second_id, first_after IS NOT NULL AS rated
    FROM matches
"""
_FIGURES = {
    "season": "SELECT max(season) FROM guilds",
    "votes": "SELECT group_concat(move) FROM (SELECT move FROM crowd_votes ORDER BY move)",
    "problems": "SELECT count(*) FROM problems",
    "entrants": "SELECT count(*) FROM tournament_entrants WHERE withdrawn IS NULL",
    "open tournaments": "SELECT count(*) FROM tournaments WHERE stage = 'open'",
}
_QUESTIONS = "confirm-resign", "confirm-erase", "confirm-end-crowd", "confirm-leave"


class Replay:
    def __init__(self, discord, posted, script, database):
        """``posted`` is ``buttons.json``, and ``script`` the SQL that makes the ``database``."""
        self.discord, self.database = discord, database
        guild = Guild(discord, posted["guild"], "guild")
        self.channel = Channel(discord, guild, "games", id=posted["channel"])
        guild.channels.append(self.channel)
        discord.guilds.append(guild)
        self.people = {name: self._person(name, id_) for name, id_ in posted["people"].items()}
        guild.permissions[self.people["alice"]] = MANAGE_GUILD
        with closing(sqlite3.connect(database)) as connection:
            connection.executescript(script)
            (seen_at,) = connection.execute("SELECT max(seen_at) FROM heartbeats").fetchone()
            self.stopped_at = datetime.fromtimestamp(seen_at / SECOND, UTC)
            for (board,) in connection.execute("SELECT message_id FROM matches WHERE message_id"):
                self._message(board, {"content": "A board"})

    async def tap(self, tap):
        """Returns a coroutine function that tells what has come of it so far."""
        person, before = self.people[tap["by"]], await self._stored()
        message = self._message(tap["message"]["id"], tap["message"], tap["private"] and person)
        if "typed" in tap:
            opener = await person.click(message, custom_id=tap["opened_by"])
            opener.modal["custom_id"] = tap["custom_id"]  # The form that was open over the upgrade.
            interaction = person.submit(opener, tap["typed"])
        elif "chosen" in tap:
            interaction = person.select(message, tap["chosen"], custom_id=tap["custom_id"])
        else:
            interaction = person.click(message, custom_id=tap["custom_id"])
        if (await interaction).message:
            await interaction.message.until(lambda version: not version.loading, PATIENCE)

        async def outcome():
            shown = _shown(interaction, tap.get("look_for"))
            stored = _changes(before, await self._stored(), tap.get("drawn"))
            return {"shown": shown, "stored": stored}

        return outcome

    def _person(self, name, user_id):
        person = self.discord.add_user(name)
        person.id, person.payload["id"] = user_id, str(user_id)
        self.discord.users[user_id] = person
        return person

    def _message(self, message_id, payload, private_to=None):
        message = Message(self.channel, payload, {}, private_to or None)
        message.id = message_id
        self.discord.messages[message_id] = message
        return message

    async def _stored(self):
        figures = ", ".join(f"({query}) AS '{name}'" for name, query in _FIGURES.items())
        (figures,) = await sql(self.database, f"SELECT {figures}")
        return {row.pop("id"): row for row in await sql(self.database, _MATCHES)}, figures


def _shown(interaction, look_for):
    """Nothing of the wording or the layout, which are not promised."""
    if interaction.modal:
        return {"in": "a form"}
    message = [interaction.message, *(m for m in interaction.followups if not m.deleted)][-1]
    if message is interaction.source and interaction.response in (DEFER, UPDATE):
        place = "the tapped message"
    else:
        place = "a private message" if message.private_to else "a public message"
    now = message.now
    shown = {
        "in": place,
        "card": bool(now.embeds),
        "json": any(PurePath(file.name).suffix == ".json" for file in now.files),
        "asks": [button.verb for button in buttons(now, *_QUESTIONS)],
    }
    if look_for:
        labels = [control.get("label", "") for control in now.enabled]
        shown["found"] = look_for in now.text or look_for in labels
    return shown


def _changes(before, after, drawn):
    (old, old_figures), (new, figures) = before, after
    changes = {name: value for name, value in figures.items() if value != old_figures[name]}
    for number, row in new.items():
        if number not in old:
            changes["new match"] = _begun(row, drawn)
        elif changed := {name: value for name, value in row.items() if value != old[number][name]}:
            changes[f"match {number}"] = changed
    return changes


def _begun(row, drawn):
    """A puzzle's board, and so its player's seat, differ from one time to the next."""
    if row["kind"] == "puzzle":
        return {"kind": "puzzle", "game": row["game"], "by": row["first_id"] or row["second_id"]}
    if drawn:
        people = sorted(filter(None, (row["first_id"], row["second_id"])))
        return {"kind": row["kind"], "game": row["game"], "status": row["status"], "by": people}
    kept = "kind", "variant", "status", "moves", "first_id", "second_id"
    return {name: row[name] for name in kept}
