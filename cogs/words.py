"""Names, times and links as they appear in messages."""

import re
import unicodedata
from datetime import datetime
from functools import lru_cache

from bot.domain.match import DIRECT, Kind, Match
from bot.domain.players import Computer, Player
from bot.domain.standings import Record
from bot.games.rules import Seat

_JOINERS = "\u200c\u200d"
_FLAG = "(\U0001f3f4[\U000e0020-\U000e007e]+\U000e007f)"
"""Such as Scotland's, which is spelt in invisible tag characters."""
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""Letters and symbols that show as nothing."""


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A name that cannot reorder the text around it, for places where Markdown is not read."""
    hidden = ("Cf", "Cc", "Zl", "Zp")
    kept = "".join(
        c
        for index, part in enumerate(re.split(_FLAG, name))
        for c in part
        if index % 2 or c in _JOINERS or unicodedata.category(c) not in hidden
    ).strip()
    if all(c in _BLANKS or unicodedata.category(c)[0] in "CMZ" for c in kept):
        return "?"
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in kept)
    return f"\u2068{kept}\u2069" if right_to_left else kept


@lru_cache(maxsize=4096)
def escaped(name: str) -> str:
    """A name that stays text: no formatting, mention, link or emoji code."""
    text = re.sub(r"[\\*_~`|<>\[\]#]|^[-+]", r"\\\g<0>", plain(name))
    return re.sub(r"[@:]|(?<=\w)\.(?=\w+/)", "\\g<0>\u200b", text)


def label(player: Player) -> str:
    if isinstance(player, Computer):
        return f"Computer ({player.level.title()})"
    return plain(player.name)


def name(player: Player) -> str:
    return label(player) if isinstance(player, Computer) else escaped(player.name)


def bold(player: Player) -> str:
    return f"**{name(player)}**"


def side(match: Match, seat: Seat) -> str:
    return match.rules.side(seat, match.first_mark)


def seated(match: Match, seat: Seat) -> str:
    return f"{bold(match.player(seat))} ({side(match, seat)})"


def versus(match: Match) -> str:
    """For a list of matches, challenger first; no Markdown."""
    if match.kind is Kind.PUZZLE:
        return f"#{match.id} Puzzle"
    players = (match.players[seat] for seat in (match.host, match.host.other))
    return f"#{match.id} " + " vs ".join(label(p) if p else "anyone" for p in players)


def relative(moment: datetime) -> str:
    return f"<t:{int(moment.timestamp())}:R>"


def link(match: Match) -> str | None:
    server = "@me" if match.guild_id == DIRECT else match.guild_id
    if match.message_id is None:
        return None
    return f"https://discord.com/channels/{server}/{match.channel_id}/{match.message_id}"


def whereabouts(match: Match) -> str:
    command = f"`/{match.game} board match:{match.id}`"
    url = link(match)
    return f"[open it]({url}) or use {command}" if url else f"use {command}"


def record(results: Record) -> str:
    return f"{results.wins}W {results.draws}D {results.losses}L"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
