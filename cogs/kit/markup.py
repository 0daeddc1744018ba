"""Names, times and links as they appear in messages."""

import re
import unicodedata
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache

from bot.features.matches.match import Match
from bot.features.matches.venue import VenueKind
from bot.games.players import ERASED, Computer, Crowd, Human, Level, Player
from bot.games.rules import Seat
from bot.text import Joined, Message, Text, msg, msg_in

LEVELS = {
    Level.EASY: msg_in("level", "Easy"),
    Level.MEDIUM: msg_in("level", "Medium"),
    Level.HARD: msg_in("level", "Hard"),
}
_JOINERS = "\u200c\u200d"
_FLAG = "(\U0001f3f4[\U000e0020-\U000e007e]+\U000e007f)"
"""Such as Scotland's, which is spelt in invisible tag characters."""
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""Letters and symbols that show as nothing."""


def marked_up(*parts: Text) -> Text:
    """Text with Markdown, signs or figures around it. It never joins words into a sentence."""
    return Joined(parts, "")


def dotted(*parts: Text | None) -> Text:
    """Labels side by side, as in a footer."""
    return Joined(tuple(filter(None, parts)), " · ")


def strong(text: Text) -> Text:
    return marked_up("**", text, "**")


@lru_cache(maxsize=4096)
def plain(typed: str) -> str:
    """A person's text that cannot reorder the text around it, for where Markdown is not read."""
    hidden = ("Cf", "Cc", "Zl", "Zp")
    kept = "".join(
        c
        for index, part in enumerate(re.split(_FLAG, typed))
        for c in part
        if index % 2 or c in _JOINERS or unicodedata.category(c) not in hidden
    ).strip()
    if all(c in _BLANKS or unicodedata.category(c)[0] in "CMZ" for c in kept):
        return "?"
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in kept)
    return f"\u2068{kept}\u2069" if right_to_left else kept


@lru_cache(maxsize=4096)
def escaped(typed: str) -> str:
    """A person's text that stays text: no formatting, mention, link or emoji code."""
    text = re.sub(r"[\\*_~`|<>\[\]#]|^[-+]", r"\\\g<0>", plain(typed))
    return re.sub(r"[@:]|(?<=\w)\.(?=\w+/)", "\\g<0>\u200b", text)


def label(player: Player) -> Text:
    """A player's name for a button or a menu."""
    if isinstance(player, Computer):
        return player.name or msg("Computer ({level})", level=LEVELS[player.level])
    if isinstance(player, Crowd):
        return msg_in("a player", "Crowd")
    return msg_in("a player", "Former player") if player == ERASED else plain(player.name)


def name(player: Player) -> Text:
    return escaped(player.name) if isinstance(player, Human) and player != ERASED else label(player)


def has_name(player: Player) -> bool:
    """A person has one, and so has a computer that plays a character."""
    if isinstance(player, Computer):
        return bool(player.name)
    return isinstance(player, Human) and player != ERASED


def about(
    player: Player,
    named: Message,
    computer: Message | None = None,
    crowd: Message | None = None,
    former: Message | None = None,
) -> Message:
    """The sentence that fits a player. Their labels are no names, and other languages bend them, so
    whichever of those three can stand in a sentence needs one of their own."""
    if has_name(player):
        return named
    if isinstance(player, Computer):
        return computer(level=LEVELS[player.level]) if computer else named
    return (crowd if isinstance(player, Crowd) else former) or named


def bold(player: Player) -> Text:
    return strong(name(player))


def mention(player: Human) -> str:
    return f"<@{player.id}>"


def side(match: Match, seat: Seat) -> Text:
    return match.rules.side(seat, match.first_mark)


def seated(match: Match, seat: Seat) -> Text:
    return with_side(match, seat, strong)


def with_side(match: Match, seat: Seat, stress: Callable[[Text], Text] = marked_up) -> Text:
    player = match.player(seat)
    if isinstance(player, Computer) and not player.name:
        computer = stress(msg_in("a player", "Computer"))
        return marked_up(computer, " (", LEVELS[player.level], ", ", side(match, seat), ")")
    return marked_up(stress(name(player)), " (", side(match, seat), ")")


def numbered(match: Match) -> Text:
    return msg("Match #{number}", number=match.id)


def versus(match: Match) -> Text:
    """For a list of matches, challenger first; no Markdown."""
    if own := match.kind.listed_as:
        return own(number=match.id)
    host, guest = label(match.player(match.host)), match.players[match.host.other]
    if guest is None:
        return msg("#{number} {host} vs anyone", number=match.id, host=host)
    return msg("#{number} {host} vs {guest}", number=match.id, host=host, guest=label(guest))


def relative(moment: datetime) -> str:
    return f"<t:{int(moment.timestamp())}:R>"


def link(match: Match) -> str | None:
    if match.message_id is None or match.venue.kind is VenueKind.GUEST_IN_SERVER:
        return None
    venue = match.venue
    server = venue.guild_id or "@me"
    return f"https://discord.com/channels/{server}/{venue.channel_id}/{match.message_id}"


def board_command(match: Match) -> str:
    return f"`/{match.game} board match:{match.id}`"
