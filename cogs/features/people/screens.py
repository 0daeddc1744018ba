"""What a person has chosen."""

from datetime import datetime

from bot.features.people.preferences import BoardStyle, Preferences, Turns
from bot.games.players import Human
from bot.text import Text, lines, msg
from cogs.features.people.options import OPTIONS
from cogs.features.people.verbs import PeopleVerb
from cogs.kit.controls import Control
from cogs.kit.languages import language_line
from cogs.kit.markup import bold, mention
from cogs.kit.option import Option
from cogs.kit.screen import Card, Menu, MenuEntry, Screen

_TURNS = {
    Turns.CHANNEL: msg("Turns and results: **a ping in the match's channel**"),
    Turns.DM: msg("Turns and results: **a direct message**"),
    Turns.OFF: msg("Turns and results: **no notice**"),
}
_BOARDS = {
    BoardStyle.SERVER: msg("Boards: **as the server chooses**"),
    BoardStyle.PICTURE: msg("Boards: **pictures**"),
    BoardStyle.TEXT: msg("Boards: **text**"),
    BoardStyle.PROSE: msg("Boards: **prose, for a screen reader**"),
}
_BLOCKS_SHOWN = 40
_DM_CLOSED = msg(
    "My last direct message was refused, so I use the channel. Allow direct messages, then run "
    "`/preferences set turns:dm` again."
)


def preferences_screen(preferences: Preferences, blocked: list[int], now: datetime) -> Screen:
    said: list[Text] = [_TURNS[preferences.turns]]
    if preferences.turns is Turns.DM and not preferences.takes_dms(now):
        said.append(_DM_CLOSED)
    said.append(_BOARDS[preferences.boards])
    said.append(language_line(preferences.language))
    card = Card(msg("Your preferences"), lines(*said), footer=msg("They hold in all servers"))
    return Screen(_blocks(blocked), [card], [[_menu(option)] for option in OPTIONS.values()])


def _menu(option: Option) -> Menu:
    assert option.label and option.choices
    entries = [MenuEntry(name, value) for value, name in option.choices.items()]
    return Menu(option.label, Control(PeopleVerb.PREFERENCE, option.name), entries)


def _blocks(blocked: list[int]) -> Text:
    """For outside the embed, in which a mention may show as a bare id."""
    shown = " ".join(mention(Human(user_id)) for user_id in blocked[:_BLOCKS_SHOWN])
    more = "…" if len(blocked) > _BLOCKS_SHOWN else ""
    return msg("Blocked: {players}", players=shown + more) if blocked else ""


def blocked_screen(other: Human) -> Screen:
    blocked = msg(
        "{player} can no longer challenge you or accept your open challenges, anywhere. They are "
        "told only that you are not available. A tournament may still pair you."
    )
    return Screen(blocked(player=bold(other)))


def unblocked_screen(other: Human) -> Screen:
    return Screen(msg("{player} can challenge you again.", player=bold(other)))
