"""A match as a message: the challenge, the board, or the puzzle."""

from bot.domain.match import Kind, Match, Status
from bot.domain.outcome import Reason
from bot.domain.players import Computer, Level
from bot.domain.standings import Streak
from bot.games.errors import counted
from bot.games.rules import Seat
from bot.render.scene import Scene
from cogs.controls import Control, Verb
from cogs.face import BACK, Face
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


def board_screen(match: Match, face: Face, look: Look, streak: Streak | None = None) -> Screen:
    if match.status in (Status.PENDING, Status.CLOSED):
        return challenge_screen(match, look)
    if match.kind is Kind.PUZZLE:
        day = f"Puzzle of {match.puzzle_day}" if match.puzzle_day else "Practice puzzle"
        embed = look.embed(f"{day}: {match.rules.title}", _puzzle_state(match, face, streak))
    else:
        embed = look.embed(match.rules.title, ending(match) if match.outcome else _turn(match))
    for seat in Seat:
        embed.add_field(name=side(match, seat), value=_player(match, seat, face))
    embed.add_field(name="Moves", value=", ".join(match.moves) or "None yet", inline=False)
    footer = [f"Match #{match.id}", *terms(match)]
    if match.computer == Computer(Level.HARD) and not match.outcome:
        footer.append(face.caveat(match.rules, match.position, match.host.other))
    embed.set_footer(text=" · ".join(filter(None, footer)))
    return Screen(rows=board_rows(match, face)).add_scene(embed, look, scene_of(match))


def ending(match: Match) -> str:
    assert match.outcome is not None
    reason, winner = match.outcome.reason, match.outcome.winner
    if winner is None:
        return "It is a draw." if reason.decides else _ENDINGS[reason]
    return _ENDINGS[reason].format(
        winner=seated(match, winner), loser=name(match.player(winner.other))
    )


def _turn(match: Match) -> str:
    if match.computer_to_move:
        return f"{seated(match, match.turn)} is thinking…"
    lines = [f"{seated(match, match.turn)} to move.", sentence(match.rules.prompt(match.position))]
    if match.clock and match.deadline:
        lines.append(f"Time runs out {relative(match.deadline)}.")
    if match.undo_by is not None:
        asker, other = match.player(match.undo_by), match.player(match.undo_by.other)
        lines.append(f"{bold(asker)} asks to undo their last move. {bold(other)}, do you accept?")
    return "\n".join(lines)


def _puzzle_state(match: Match, face: Face, streak: Streak | None) -> str:
    if match.computer_to_move:
        return "That keeps the win. The computer is thinking…"
    if not match.outcome:
        task = "That keeps the win; play on." if match.both_moved else "Find the forced win."
        prompt = sentence(match.rules.prompt(match.position))
        reminder = face.reminder(match.rules)
        return f"You are **{side(match, match.host)}**. {task}\n{prompt} {reminder}".strip()
    if match.outcome.winner is not match.host:
        return "Not solved this time. Review shows the way to win."
    tries = counted(len(match.slips), "wrong try", "wrong tries")
    text = f"**Solved**, with {tries if match.slips else 'no wrong try'}!"
    if match.puzzle_day and match.assisted:
        return f"{text} With a hint it does not add to your streak."
    if match.puzzle_day and streak:
        return f"{text} Your streak is {counted(streak.run, 'day')}."
    return text


def _player(match: Match, seat: Seat, face: Face) -> str:
    lines = [name(match.player(seat)), face.holding(match.rules, match.position, seat)]
    if match.ratings:
        before, after = match.ratings[seat]
        lines.append(f"Rating **{after}** ({after - before:+})")
    return "\n".join(filter(None, lines))


def board_rows(match: Match, face: Face, picked: str = "") -> list[Row]:
    if match.outcome:
        return [_after_the_end(match)]
    keys = face.keys(match.rules, match.position, picked)
    if keys[-1] != [BACK]:
        keys.append([])
    if len(keys) > 5:
        keys[4].extend(keys.pop())
    rows = [
        [
            button(
                key.label,
                Control.on(match, key.verb, key.argument),
                key.style,
                key.enabled and not match.computer_to_move,
            )
            for key in row
        ]
        for row in keys
    ]
    if keys[-1] in ([], [BACK]):
        rows[-1].extend(_during_play(match))
    return list(rows)


def _during_play(match: Match) -> list[Component]:
    def action(
        label: str, verb: Verb, argument: str = "", style: Style = Style.secondary
    ) -> Component:
        return button(label, Control.on(match, verb, argument), style)

    puzzle = match.kind is Kind.PUZZLE
    actions = []
    if match.computer_to_move:  # The way on, should the bot lose the means to edit this message.
        actions.append(action("Refresh", Verb.REFRESH))
    elif not match.rated:
        actions.append(action("Hint", Verb.HINT))
    if match.undo_by is not None:
        actions.append(action("Accept", Verb.ANSWER_UNDO, "yes", Style.primary))
        actions.append(action("Decline", Verb.ANSWER_UNDO, "no"))
    elif not (match.rated or puzzle):
        actions.append(action("Undo", Verb.UNDO))
    return [*actions, action("Resign", Verb.RESIGN, style=Style.danger)]


def _after_the_end(match: Match) -> Row:
    review = button("Review", Control.on(match, Verb.REVIEW))
    if match.kind is not Kind.PUZZLE:
        return [button("Rematch", Control.on(match, Verb.REMATCH), Style.primary), review]
    return [
        button("Share", Control.on(match, Verb.SHARE_PUZZLE), Style.primary),
        button("Practise", Control(Verb.PUZZLE, f"{match.game} medium")),
        review,
    ]
