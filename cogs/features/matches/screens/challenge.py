"""A match that has yet to be accepted, and what its channel may lack."""

from collections.abc import Sequence

from bot.features.matches.match import Match, Status
from bot.games.outcome import Reason
from bot.games.players import ERASED, Human
from bot.render.scene import Scene
from bot.text import Text, all_of, lines, msg, sentences
from cogs.features.matches.screens.buttons import on
from cogs.features.matches.screens.terms import REMARKS, terms
from cogs.features.matches.verbs import MatchVerb
from cogs.kit.markup import bold, mention, numbered, relative, side
from cogs.kit.screen import Card, Field, Figure, Screen, Style

_CLOSED = {
    Reason.DECLINED: msg("{guest} declined the challenge from {host}."),
    Reason.WITHDRAWN: msg("{host} withdrew the challenge."),
    Reason.EXPIRED: msg("The challenge from {host} expired."),
    Reason.ENDED: msg("A moderator ended the challenge from {host}."),
}
PERMISSIONS = {
    # Translators: these are the names of permissions in Discord's own settings.
    "view_channel": msg("View Channel"),
    "send_messages": msg("Send Messages"),
    "send_messages_in_threads": msg("Send Messages in Threads"),
    "create_public_threads": msg("Create Public Threads"),
    "manage_threads": msg("Manage Threads"),
}
_ALL_THE_SAME = msg(
    "The match and its clock work all the same, but nobody loses rating on a turn that they were "
    "away for and not told of."
)
COMMANDS_ONLY = sentences(
    msg(
        "Only my commands are installed in this server, so I cannot send reminders or update a "
        "board by myself."
    ),
    _ALL_THE_SAME,
)


def lacking(permissions: Sequence[str]) -> Text:
    lacks = msg(
        "I lack {permissions} in this channel, so I cannot send reminders or show a timeout here.",
        permissions=all_of(PERMISSIONS[name] for name in permissions),
    )
    return sentences(lacks, _ALL_THE_SAME)


def challenge_screen(match: Match) -> Screen:
    host, guest = bold(match.player(match.host)), match.players[match.host.other]
    card = Card(match.title, footer=numbered(match))
    if match.status is Status.CLOSED:
        assert match.outcome is not None
        card.description = _CLOSED[match.outcome.reason](host=host, guest=guest and bold(guest))
        if ERASED in match.players:
            card.description = msg("The challenge is closed, and a player has erased their data.")
        return Screen(cards=[card])

    assert match.deadline is not None
    expiry = msg("The challenge expires {when}.", when=relative(match.deadline))
    card.description = lines(*(remark(match) for remark in REMARKS), match.rules.summary, expiry)
    card.fields = [
        Field(msg("Sides"), _sides(match), inline=True),
        Field(msg("Terms"), lines(*terms(match)), inline=True),
    ]
    first_mark = "x" if match.by_lot else match.first_mark  # The real one would give the lot away.
    if not match.fresh:
        card.figure = Figure.of(Scene(match.rules, match.position, first_mark=first_mark))
    row = [on(match, msg("Accept"), MatchVerb.ACCEPT, style=Style.success)]
    if isinstance(guest, Human):
        content = msg("{guest}, {host} challenges you!", guest=mention(guest), host=host)
        row.append(on(match, msg("Decline"), MatchVerb.DECLINE, style=Style.danger))
    else:
        content = msg("{host} is looking for an opponent. Anyone may accept!", host=host)
    return Screen(content, [card], [[*row, on(match, msg("Withdraw"), MatchVerb.WITHDRAW)]])


def _sides(match: Match) -> Text:
    if match.by_lot:
        return msg("Chosen at random")
    if match.fresh:  # Its preset moves may give the first turn to either side.
        plays = msg("{host} plays {side}")
        return plays(host=bold(match.player(match.host)), side=side(match, match.host))
    chosen = (
        msg("{host} plays {side} and moves first"),
        msg("{host} plays {side} and moves second"),
    )[match.host]
    return chosen(host=bold(match.player(match.host)), side=side(match, match.host))
