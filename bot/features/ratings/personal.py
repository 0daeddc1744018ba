"""A person's entries on the leaderboards, in their export and their erasure."""

from dataclasses import asdict
from typing import Any

from bot.features.privacy.service import Part, PrivacyService, server_name
from bot.features.ratings import store
from bot.features.ratings.standings import Entry, Record
from bot.services import Service, Services
from db.session import Session


class PersonalEntries(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        services[PrivacyService].parts["standings"] = Part(_export, store.remove_player)


async def _export(session: Session, user_id: int) -> list[dict[str, Any]]:
    return [_described(*each) for each in await store.of_player(session, user_id)]


def _described(key: store.Key, name: str, entry: Entry) -> dict[str, Any]:
    return {
        "server": server_name(key.guild_id),
        "game": key.game,
        "table": key.board,
        "season": key.season,
        "name": name,
        "score": entry.score,
    } | {k: v._asdict() if isinstance(v, Record) else v for k, v in asdict(entry).items()}
