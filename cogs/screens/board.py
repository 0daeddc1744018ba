"""A match as a message: the challenge, the board, or the puzzle."""

from dataclasses import replace

from bot.domain.match import Kind, Match, Status
from bot.domain.outcome import Reason
from bot.domain.players import Computer, Level
from bot.domain.standings import Streak
from bot.games.errors import counted
from bot.games.rules import Seat
from bot.render.scene import Scene
from cogs.controls import Control, Verb
from cogs.face import Face
from cogs.screen import Component, Look, Row, Screen, Style, button
from cogs.screens.challenge import challenge_screen, terms
from cogs.words import bold, name, relative, seated, sentence, side

_ENDINGS = {
    Reason.PLAYED_OUT: "{winner} wins!",
    Reason.RESIGNED: "{winner} wins: {loser} resigned.",
    Reason.TIMED_OUT: "{winner} wins: {loser} ran out of time.",
    Reason.ABORTED: "The match is aborted: time ran out before both had moved.",
    Reason.ABANDONED: "The match is closed, after a week without a move.",
    Reason.ENDED: "A moderator ended the match, so it counts for nobody.",
}


def scene_of(match: Match) -> Scene:
    return Scene(match.rules, match.position, match.played, match.first_mark, match.outcome)


def board_screen(
    match: Match, face: Face, look: Look, streak: Streak | None = None, picked: str = ""
) -> Screen:
    """``picked`` is the first half of a move."""
    if match.status in (Status.PENDING, Status.CLOSED):
        return challenge_screen(match, look)
    half = face.half_move(match.rules, match.position, picked) if picked else None
    task = half.next_step if half else sentence(match.rules.prompt(match.position))
    if match.kind is Kind.PUZZLE:
        day = f"Puzzle of {match.puzzle_day}" if match.puzzle_day else "Practice puzzle"
        state = _puzzle_state(match, f"{task} {face.reminder(match.rules)}", streak)
        embed = look.embed(f"{day}: {match.rules.title}", state)
    else:
        embed = look.embed(
            match.rules.title, _result(match) if match.outcome else _turn(match, task)
        )
    embed.add_field(name="Moves", value=", ".join(match.moves) or "None yet", inline=False)
    footer = [f"Match #{match.id}", *terms(match)]
    if match.computer == Computer(Level.HARD) and not match.outcome:
        footer.append(face.caveat(match.rules, match.position, match.host.other))
    embed.set_footer(text=" · ".join(filter(None, footer)))
    scene = replace(scene_of(match), picked=half and half.marked)
    return Screen(rows=_rows(match, face, picked if half else "")).add_scene(embed, look, scene)


def spectator_screen(match: Match, face: Face, look: Look) -> Screen:
    """A copy on which nothing can be played."""
    screen = board_screen(match, face, look)
    screen.content = f"A copy of match #{match.id} as it stands now."
    screen.rows = [[button("Rules", Control.on(match, Verb.RULES))]]
    return screen


def rules_screen(match: Match, face: Face, look: Look) -> Screen:
    embed = look.embed(f"Rules: {match.rules.title}", match.rules.summary)
    embed.add_field(name="Making a move", value=face.how_to_tap(match.rules))
    embed.set_footer(text=f"There is more in /{match.game} help")
    return Screen().add(embed, look)


def ending(match: Match) -> str:
    assert match.outcome is not None
    reason, winner = match.outcome.reason, match.outcome.winner
    if winner is None:
        return "It is a draw." if reason.decides else _ENDINGS[reason]
    return _ENDINGS[reason].format(
        winner=seated(match, winner), loser=name(match.player(winner.other))
    )


def _result(match: Match) -> str:
    lines = [ending(match)]
    for seat in Seat:
        lines.append(f"{name(match.player(seat))} ({side(match, seat)})")
        if match.ratings:
            before, after = match.ratings[seat]
            lines[-1] += f": Rating **{after}** ({after - before:+})"
    return "\n".join(lines)


def _turn(match: Match, task: str) -> str:
    if match.computer_to_move:
        return f"{seated(match, match.turn)} is thinking…"
    waiting = name(match.player(match.turn.other))
    lines = [f"{seated(match, match.turn)} to move, against {waiting}.", task]
    if match.clock and match.deadline:
        lines.append(f"Time runs out {relative(match.deadline)}.")
    if match.undo_by is not None:
        asker, other = match.player(match.undo_by), match.player(match.undo_by.other)
        lines.append(f"{bold(asker)} asks to undo their last move. {bold(other)}, do you accept?")
    return "\n".join(lines)


def _puzzle_state(match: Match, task: str, streak: Streak | None) -> str:
    if match.computer_to_move:
        return "That keeps the win. The computer is thinking…"
    if not match.outcome:
        aim = "That keeps the win; play on." if match.both_moved else "Find the forced win."
        late = "Its day is over, so it does not add to your streak." if match.puzzle_late else ""
        return f"You are **{side(match, match.host)}**. {aim}\n{task}\n{late}".strip()
    if match.outcome.winner is not match.host:
        return "Not solved this time. Review shows the way to win."
    tries = counted(len(match.slips), "wrong try", "wrong tries")
    text = f"**Solved**, with {tries if match.slips else 'no wrong try'}!"
    if match.puzzle_day and match.assisted:
        return f"{text} With a hint it does not add to your streak."
    if match.keeps_streak and streak:
        return f"{text} Your streak is {counted(streak.run, 'day')}."
    return text


def _rows(match: Match, face: Face, picked: str) -> list[Row]:
    if match.outcome:
        return [_after_the_end(match)]
    keys = [
        [
            button(
                key.label,
                Control.on(match, key.verb, key.argument),
                key.style,
                key.enabled and not match.computer_to_move,
            )
            for key in row
        ]
        for row in face.keys(match.rules, match.position, picked)
    ]
    return [*keys, _during_play(match, bool(picked))]


def _during_play(match: Match, half_made: bool) -> list[Component]:
    """Four at most, which is what one line of a phone holds."""

    def action(
        label: str, verb: Verb, argument: str = "", style: Style = Style.secondary
    ) -> Component:
        return button(label, Control.on(match, verb, argument), style)

    hint = [] if match.rated else [action("Hint", Verb.HINT)]
    undo = [] if match.rated or match.kind is Kind.PUZZLE else [action("Undo", Verb.UNDO)]
    if half_made:
        actions = [*hint, action("Back", Verb.PICK, "back")]
    elif match.undo_by is not None:
        actions = [
            action("Accept", Verb.ANSWER_UNDO, "yes", Style.primary),
            action("Decline", Verb.ANSWER_UNDO, "no"),
        ]
    elif match.computer_to_move:  # The way on, should the bot lose the means to edit this message.
        actions = [action("Refresh", Verb.REFRESH), *undo]
    else:
        actions = [*hint, *undo]
    return [
        *actions,
        action("Rules", Verb.RULES),
        action("Resign", Verb.RESIGN, style=Style.danger),
    ]


def _after_the_end(match: Match) -> Row:
    review = button("Review", Control.on(match, Verb.REVIEW))
    if match.kind is not Kind.PUZZLE:
        return [button("Rematch", Control.on(match, Verb.REMATCH), Style.primary), review]
    return [
        button("Share", Control.on(match, Verb.SHARE_PUZZLE), Style.primary),
        button("Practise", Control.on(match, Verb.PRACTISE)),
        review,
    ]
