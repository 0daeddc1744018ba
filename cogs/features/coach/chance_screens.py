"""What hints, analysis and reviews say about a position or a match with dice."""

from collections.abc import Mapping
from typing import Any

from bot.features.matches.match import Match
from bot.games.analysis import Review, ReviewedMove, by_chance, percent, points
from bot.games.rules import Seat
from bot.text import Language, Text, lines, msg, sentences
from cogs.kit.markup import about, marked_up, seated, side, strong
from cogs.kit.screen import Field

_MOST_ROWS = 40


def chance_fields(chances: Mapping[Any, float]) -> list[Field]:
    """Every move, best first. Those with equal chances share a line, and long lists are split."""
    rows = [
        marked_up(strong(chance), " ", ", ".join(map(str, moves)))
        for chance, moves in by_chance(chances).items()
    ]
    # A board has at most 73 moves, so 24 rows and all the moves fit a field's 1,024 characters.
    return [
        Field(msg("Worse still") if start else msg("Each move's chance"), lines(*rows[start:][:24]))
        for start in range(0, len(rows), 24)
    ]


def account(review: Review[Any], seat: Seat) -> Text:
    return lines(
        # Translators: how far a player's choices moved their chance in all, such as "−12.5".
        # {points} is a signed number.
        msg("Choices: **{points}** points", points=points(-review.lost_by_choices(seat))),
        # Translators: how far a player's rolls moved their chance in all, such as "+30.1". {points}
        # is a signed number.
        msg("Rolls: **{points}** points", points=points(-review.lost_by_rolls(seat))),
    )


def mover_gaps(match: Match, seat: Seat) -> dict[str, Text]:
    return {"player": seated(match, seat), "side": side(match, seat)}


def judgement(match: Match, move: ReviewedMove[Any]) -> Text:
    """What the roll did to the mover's chance, and then the choice."""
    turn = move.dice
    assert turn is not None
    before, best, played = map(percent, (turn.before_roll, turn.best, turn.played))
    roll = about(
        match.player(move.seat),
        msg("{player} rolled {roll}."),
        msg("**The computer** ({side}) rolled {roll}."),
        msg("**The crowd** ({side}) rolled {roll}."),
        msg("**A former player** ({side}) rolled {roll}."),
    )(**mover_gaps(match, move.seat), roll=turn.roll)
    moved = msg(
        "The roll moved that side's chance from {before} to {after}.", before=before, after=best
    )
    stayed = msg("That side's chance was {chance}.", chance=best)
    rolled = sentences(roll, stayed if before == best else moved)
    if played == best:
        return sentences(rolled, msg("`{move}` kept it.", move=move.move))
    cut = msg("`{move}` cut it to {chance}.") if move.mistake else msg("`{move}` left {chance}.")
    return sentences(rolled, cut(move=move.move, chance=played))


def text_graph(match: Match, review: Review[Any], say: Language) -> str:
    """A bar for the start and for each move; of a very long match, the end."""
    rows = [
        f"{match.preset + index:>3} {'#' * round(chance * 10):.<10} {say(percent(chance)):>6}"
        for index, chance in enumerate(review.chances)
    ]
    heading = msg("Chance of {side}, by move", side=side(match, Seat.FIRST))
    return "\n".join([say(heading), *rows[-_MOST_ROWS:]])
