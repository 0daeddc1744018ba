"""What a person has chosen."""

from bot.domain.preferences import Preferences, Turns
from bot.text import Text, lines, msg
from cogs.screens.screen import Card, Screen

_TURNS = {
    Turns.CHANNEL: msg("Turns and results: **a ping in the match's channel**"),
    Turns.DM: msg("Turns and results: **a direct message**"),
    Turns.OFF: msg("Turns and results: **no notice**"),
}
_DM_CLOSED = msg(
    "My last direct message was refused, so I use the channel. Allow direct messages, then run "
    "`/preferences set turns:dm` again."
)


def preferences_screen(preferences: Preferences) -> Screen:
    said: list[Text] = [_TURNS[preferences.turns]]
    if preferences.dm_closed_at:
        said.append(_DM_CLOSED)
    footer = msg("They hold in all servers; change them with /preferences set")
    return Screen(cards=[Card(msg("Your preferences"), lines(*said), footer=footer)])
