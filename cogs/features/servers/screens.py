"""What a server's managers see: its settings, its seasons and its theme."""

from collections.abc import Sequence

from bot import render
from bot.config import LimitSettings
from bot.features.servers.settings import GuildSettings
from bot.render.colours import write_colour
from bot.render.theme import PRESETS, ROLES, Theme
from bot.text import Text, lines, msg, plural
from cogs.features.matches.screens.questions import confirmation
from cogs.features.servers.sections import Shown
from cogs.features.servers.verbs import ServerVerb
from cogs.kit.controls import Control
from cogs.kit.languages import language_line
from cogs.kit.options import CLOCKS
from cogs.kit.screen import Card, Field, Figure, Screen

_FORMATS = {
    None: msg("Format: **auto**"),
    False: msg("Format: **standard**"),
    True: msg("Format: **fair**"),
}


def settings_screen(
    settings: GuildSettings, limits: LimitSettings, sections: Sequence[Shown]
) -> Screen:
    chosen = lines(
        # Translators: {clock} is a clock's name, such as "5 minutes a move".
        msg("Default clock: **{clock}**", clock=CLOCKS[settings.clock]),
        _FORMATS[settings.fair],
        msg("Reminders: **on**") if settings.reminders else msg("Reminders: **off**"),
        msg("Threads: **on**") if settings.threads else msg("Threads: **off**"),
        msg("Boards: **picture**") if settings.pictures else msg("Boards: **text**"),
        language_line(settings.language),
        msg("Time zone: {zone}", zone=f"`{settings.timezone}`"),
        *(section.line for section in sections),
        msg("Season: **{season}**", season=settings.season),
    )
    limited = Field(msg("Limits for each player"), _limits(limits))
    channels = msg("To keep the commands to some channels, use Server Settings > Integrations")
    warnings = lines(*(section.warning for section in sections))
    return Screen(warnings, cards=[Card(msg("Server settings"), chosen, [limited], channels)])


def _limits(limits: LimitSettings) -> Text:
    return lines(
        plural("{count} open challenge", "{count} open challenges", limits.open_challenges),
        plural("{count} match under way", "{count} matches under way", limits.live_matches),
        plural("{count} command a minute", "{count} commands a minute", limits.commands_per_minute),
        plural(
            "{count} rated match a day with the same opponent",
            "{count} rated matches a day with the same opponent",
            limits.rated_per_day,
        ),
    )


def season_question_screen(season: int) -> Screen:
    question = msg(
        "End season {season}? Ratings and results against the computer start afresh in all games, "
        "and the old tables stay readable. Puzzle streaks carry on.",
        season=season,
    )
    control = Control(ServerVerb.CONFIRM_SEASON, str(season))
    return confirmation(question, msg("Start a new season"), control, msg("Cancel"))


def new_season_screen(season: int) -> Screen:
    # Translators: {last} is a season's number.
    begun = msg(
        "Season {season} has begun. `/ntt leaderboard season:{last}` shows the last one, and "
        "likewise for each game."
    )
    return Screen(begun(season=season, last=season - 1))


def theme_screen(theme: Theme, new: bool) -> Screen:
    name = next((name for name, preset in PRESETS.items() if preset == theme), msg("custom"))
    card = Card(
        # Translators: {name} is a theme's name.
        (msg("New theme: {name}") if new else msg("Theme: {name}"))(name=name),
        "\n".join(f"`{write_colour(getattr(theme, role))}` {role}" for role in ROLES),
        # Translators: {names} is a list of themes' names.
        footer=msg("Presets: {names}", names=", ".join(PRESETS)),
        figure=Figure(render.sample),
    )
    return Screen(cards=[card])
