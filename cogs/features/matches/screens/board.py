"""A match that has begun, as a message."""

from dataclasses import replace
from datetime import datetime

from bot.engine.engines import caveat
from bot.features.matches.match import Match
from bot.games.players import Computer, Crowd, Level
from bot.games.rules import Seat
from bot.render.scene import Scene
from bot.text import Text, lines, msg, msg_in, sentences
from cogs.features.matches.screens.buttons import board_rows
from cogs.features.matches.screens.results import ending
from cogs.features.matches.screens.series import series_state
from cogs.features.matches.screens.terms import REMARKS, terms
from cogs.kit.keypads import KEYPADS
from cogs.kit.keypads.keypad import HalfMove
from cogs.kit.markup import (
    LEVELS,
    about,
    bold,
    dotted,
    link,
    marked_up,
    mention,
    name,
    numbered,
    relative,
    seated,
    side,
    with_side,
)
from cogs.kit.screen import Card, Field, Figure, Row, Screen


def scene_of(match: Match) -> Scene:
    return Scene(match.rules, match.position, match.played, match.first_mark, match.outcome)


def moves_field(match: Match) -> Field:
    return Field(msg("Moves"), ", ".join(match.moves) or msg_in("moves", "None yet"))


def half_move(match: Match, picked: str) -> HalfMove | None:
    return KEYPADS[match.game].half_move(match.rules, match.position, picked) if picked else None


def task_of(match: Match, picked: str) -> Text:
    """What the mover is to do next."""
    if not (half := half_move(match, picked)):
        return match.rules.prompt(match.position)
    die = msg("The die shows {roll}.", roll=match.position.limit) if match.rules.dice else None
    return sentences(die, half.next_step)


def board_screen(
    match: Match,
    picked: str = "",
    card: Card | None = None,
    term: Text | None = None,
    again: Row | None = None,
) -> Screen:
    """``picked`` is the first half of a move. A kind may bring its own ``card``, a ``term`` for
    the footer, and its own ways to play ``again``."""
    half = half_move(match, picked)
    if card is None:
        state = _result(match) if match.outcome else _turn(match, task_of(match, picked))
        card = Card(match.rules.title, state)
    if match.leg:
        card.description = lines(card.description, series_state(match, match.leg))
    card.fields.append(moves_field(match))
    against_hard = match.computer == Computer(Level.HARD) and not match.outcome
    inexact = caveat(match.rules, match.position, match.host.other) if against_hard else None
    card.footer = dotted(numbered(match), *terms(match), term, inexact)
    card.figure = Figure.of(replace(scene_of(match), picked=half.marked if half else None))
    return Screen(cards=[card], rows=board_rows(match, picked if half else "", again))


def retired_screen(match: Match) -> Screen:
    if url := link(match):
        moved = msg("Match #{number} has moved to [a newer board]({url}).", url=url)
    else:
        moved = msg("Match #{number} has moved to a newer board.")
    return Screen(marked_up("-# ", moved(number=match.id)))


def announcement(match: Match) -> Text:
    """For a match that the bot has started by itself."""
    first, second = (mention(person) for person in match.people)
    # Translators: {first} and {second} are players' names.
    return msg("{first} and {second}, your match has begun.", first=first, second=second)


def _last_roll(match: Match) -> Text | None:
    """The picture shows only the die of the player to move."""
    if not match.rules.dice or len(match.moves) == match.preset:
        return None
    said = about(
        player := match.player(match.turn.other),
        msg("{player} rolled {roll} and played `{move}`."),
        msg("The computer rolled {roll} and played `{move}`."),
        msg("The crowd rolled {roll} and played `{move}`."),
        msg("A former player rolled {roll} and played `{move}`."),
    )
    return said(player=name(player), roll=match.rolls[len(match.moves) - 1], move=match.moves[-1])


def _result(match: Match) -> Text:
    return lines(
        ending(match),
        _last_roll(match),
        _players(match),
        *(remark(match) for remark in REMARKS),
    )


def _players(match: Match) -> Text:
    first, second = (with_side(match, seat) for seat in Seat)
    if not match.ratings:
        # Translators: {first} and {second} are players' names.
        return msg("{first} vs {second}", first=first, second=second)
    rated = msg("{player}: Rating **{rating}** ({change})")
    return lines(
        *(
            rated(player=player, rating=after, change=f"{after - before:+}")
            for player, (before, after) in zip((first, second), match.ratings, strict=True)
        )
    )


def _both_times(match: Match, deadline: datetime) -> list[Text]:
    """Discord counts the running one down by itself."""
    waiting = match.turn.other
    minutes, seconds = divmod(int(match.time_left(waiting).total_seconds()), 60)
    running = msg("⏱️ {player}: time runs out {when}", when=relative(deadline))
    # Translators: {player} is a name, and {time} is minutes and seconds, such as 2:58.
    stopped = msg("⏸️ {player}: {time} left", time=f"{minutes}:{seconds:02}")
    return [
        running(player=bold(match.player(match.turn))),
        stopped(player=name(match.player(waiting))),
    ]


def _to_move(match: Match) -> Text:
    mover, waiting = seated(match, match.turn), match.player(match.turn.other)
    if not isinstance(waiting, Computer) or waiting.name:
        return msg("{mover} to move, against {opponent}.", mover=mover, opponent=name(waiting))
    if isinstance(match.player(match.turn), Crowd):
        said = msg("**The crowd** ({side}) to move, against the computer ({level}).")
    else:
        said = msg("{mover} to move, against the computer ({level}).")
    return said(mover=mover, side=side(match, match.turn), level=LEVELS[waiting.level])


def thinking(match: Match) -> Text:
    said = about(
        match.player(match.turn),
        msg("{mover} is thinking…"),
        msg("**The computer** ({level}, {side}) is thinking…"),
    )
    return said(mover=seated(match, match.turn), side=side(match, match.turn))


def _turn(match: Match, task: Text) -> Text:
    if match.computer_to_move:
        return lines(_last_roll(match), thinking(match))
    said = [_to_move(match), task]
    if match.clock and match.clock.increment and match.deadline:
        said += _both_times(match, match.deadline)
    elif match.clock and match.deadline:
        said.append(msg("Time runs out {when}.", when=relative(match.deadline)))
    if match.undo_by is not None:
        asker, other = match.player(match.undo_by), match.player(match.undo_by.other)
        # Translators: {other} is a player's name.
        asks = msg("{asker} asks to undo their last move. {other}, do you accept?")
        said.append(asks(asker=bold(asker), other=bold(other)))
    return lines(_last_roll(match), *said)
