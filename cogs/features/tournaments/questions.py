"""What is asked before a lasting step in a tournament, and what is said once it is taken."""

from collections.abc import Sequence
from datetime import datetime

from bot.features.tournaments.rules.crosstable import Stage
from bot.features.tournaments.rules.tournament import Tournament
from bot.text import lines, msg, sentences
from cogs.features.matches.screens.questions import confirmation
from cogs.features.tournaments.screens import control_of, dated, title
from cogs.features.tournaments.verbs import TournamentVerb
from cogs.kit.markup import relative, strong
from cogs.kit.screen import Button, Screen


def time_question_screen(draft: Tournament, readings: Sequence[datetime]) -> Screen:
    """A label cannot show the reader's own time, so the text has that beside each."""
    question = msg("When does {tournament} start?", tournament=strong(title(draft)))
    said, rows = [], []
    for moment in readings:
        label = f"{moment:%Y-%m-%d %H:%M} {moment.tzinfo}"
        # Translators: {time} is a date and time in some zone. Discord fills the other two gaps
        # with that moment on the reader's own clock, and with words such as "in 2 days".
        said.append(msg("`{time}` is {date} for you ({when}).", time=label, **dated(moment)))
        zone = moment.tzinfo if draft.plan.zone else "-"  # IST, say, names several.
        control = control_of(draft, TournamentVerb.CHOOSE_TIME, f"{moment.timestamp():.0f} {zone}")
        rows.append([Button(label, control)])
    return Screen(lines(question, *said), rows=list(rows))


def opened_screen(tournament: Tournament) -> Screen:
    return Screen(msg("{tournament} is open.", tournament=strong(title(tournament))))


def start_question_screen(tournament: Tournament) -> Screen:
    assert tournament.starts_at is not None
    question = msg(
        "Start {tournament} now? The planned start is {when}, and players who are not here will "
        "lose on time.",
        tournament=strong(title(tournament)),
        when=relative(tournament.starts_at),
    )
    control = control_of(tournament, TournamentVerb.CONFIRM_START)
    return confirmation(question, msg("Start now"), control, msg("Wait"))


def started_screen(tournament: Tournament) -> Screen:
    return Screen(msg("{tournament} has started.", tournament=strong(title(tournament))))


def leave_question_screen(tournament: Tournament) -> Screen:
    question = msg(
        "Leave {tournament}? You resign any match that you are playing in it, win no medal, and "
        "cannot come back.",
        tournament=strong(title(tournament)),
    )
    control = control_of(tournament, TournamentVerb.CONFIRM_LEAVE)
    return confirmation(question, msg("Leave"), control, msg("Keep playing"))


def left_screen(tournament: Tournament) -> Screen:
    return Screen(msg("You have left {tournament}.", tournament=strong(title(tournament))))


def cancel_question_screen(tournament: Tournament) -> Screen:
    running = tournament.stage is Stage.RUNNING
    question = sentences(
        msg("Cancel {tournament}? This cannot be undone.", tournament=strong(title(tournament))),
        msg("The matches under way end with no result.") if running else None,
        msg("The tournament will not repeat.") if tournament.plan.weekly else None,
    )
    control = control_of(tournament, TournamentVerb.CONFIRM_CANCEL)
    return confirmation(question, msg("Cancel the tournament"), control, msg("Keep it"))


def cancelled_screen(tournament: Tournament) -> Screen:
    said = msg("{tournament} is cancelled.", tournament=strong(title(tournament)))
    return Screen(
        sentences(said, msg("The tournament will not repeat.") if tournament.plan.weekly else None)
    )
