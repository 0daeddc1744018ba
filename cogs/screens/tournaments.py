"""A tournament's card, from the call to join to the final standings, and its podium."""

from functools import partial

from bot.domain.match import Match
from bot.domain.players import ERASED, Human
from bot.domain.tournaments import Format, Stage, Standing, Tie, bracket, podium, standings
from bot.domain.tournaments.event import Event
from bot.games import GAMES
from bot.render import tournaments as pictures
from bot.text import Joined, Text, lines, msg, msg_in, plural, sentences
from cogs.screens.controls import Control, Verb
from cogs.screens.markup import (
    board_command,
    bold,
    dotted,
    escaped,
    label,
    link,
    marked_up,
    mention,
    name,
    plain,
    relative,
    strong,
)
from cogs.screens.questions import confirmation
from cogs.screens.screen import Button, Card, Field, Figure, Screen, Style
from cogs.screens.standings import MEDALS
from cogs.screens.terms import CLOCKS

FORMATS = {
    Format.SWISS: msg_in("format", "Swiss"),
    Format.KNOCKOUT: msg_in("format", "Knockout"),
    Format.ROUND_ROBIN: msg_in("format", "Round robin"),
}
_ROWS_A_PAGE = 8
_TIES_A_PAGE = 4
_NAMES_SHOWN = 14
"""So many of the longest names, escaped, fit a field."""

JOINED = msg("You have joined; I will ping you when your board is ready.")


def title(event: Event) -> Text:
    return escaped(event.plan.name) if event.plan.name else _unnamed(event)


def offer(event: Event) -> Text:
    """For a list of tournaments; no Markdown."""
    named = plain(event.plan.name) if event.plan.name else _unnamed(event)
    return dotted(marked_up(f"#{event.id} ", named), FORMATS[event.tournament.format])


def card_screen(event: Event) -> Screen:
    """The one in the channel."""
    card, pages = _card(event, 0)
    row = _entry_buttons(event)
    if event.stage is Stage.OPEN:
        start = _control(event, Verb.START_TOURNAMENT)
        row.append(Button(msg_in("tournament", "Start"), start, Style.primary))
    elif event.stage is Stage.RUNNING or pages > 1:
        row.append(Button(msg("Standings"), _control(event, Verb.TOURNAMENT_PAGE, "0 own")))
    return Screen(cards=[card], rows=[row] if row else [])


def own_screen(event: Event, viewer: Human, board: Match | None, page: int) -> Screen:
    """A private copy, with the viewer's place and board, and every page of the standings."""
    card, pages = _card(event, page)
    page = min(page, pages - 1)
    if own := _own_part(event, viewer, board):
        card.fields.append(Field(msg_in("tournament", "You"), own))
    if pages > 1:
        paged = msg("Page {page} of {pages}", page=page + 1, pages=pages)
        card.footer = dotted(_numbered(event), paged)

    def turn(label: Text, slot: str, to: int) -> Button:
        control = _control(event, Verb.TOURNAMENT_PAGE, f"{max(to, 0)} {slot}")
        return Button(label, control, enabled=0 <= to < pages)

    turns = [turn(msg("Previous"), "previous", page - 1), turn(msg("Next"), "next", page + 1)]
    row = [*(turns if pages > 1 else ()), *_entry_buttons(event)]
    return Screen(cards=[card], rows=[row] if row else [])


def podium_screen(event: Event, role_id: int | None) -> Screen:
    """``role_id`` is that of the role which the champion has been given."""
    champion, named = event.champion, strong(title(event))
    if not event.podium:
        return Screen(msg("{tournament} is over, with no winner.", tournament=named))
    headline = msg("{tournament} is over.", tournament=named)
    if champion and champion != ERASED:
        headline = msg("{player} wins {tournament}!", player=mention(champion), tournament=named)
    holds = msg("The role {role} passes to them.", role=f"<@&{role_id}>") if role_id else None
    card = Card(msg("Podium"), _podium(event), footer=_numbered(event))
    pings = [champion] if champion and champion != ERASED else []
    return Screen(sentences("🏆", headline, holds), [card], pings=pings)


def board_heading(event: Event, round: int) -> Text:
    """Stands above the announcement of a pairing's board."""
    return dotted(strong(title(event)), msg("Round {round}", round=round))


def leave_question_screen(event: Event) -> Screen:
    question = msg(
        "Leave {tournament}? You lose any match that you are playing in it, and cannot come back.",
        tournament=strong(title(event)),
    )
    control = _control(event, Verb.CONFIRM_LEAVE)
    return confirmation(question, msg("Leave"), control, msg("Keep playing"))


def left_screen(event: Event) -> Screen:
    return Screen(msg("You have left {tournament}.", tournament=strong(title(event))))


def cancelled_screen(event: Event) -> Screen:
    said = msg("{tournament} is cancelled.", tournament=strong(title(event)))
    return Screen(sentences(said, msg("It will not repeat.") if event.plan.weekly else None))


def _unnamed(event: Event) -> Text:
    return msg("{game} tournament", game=GAMES[event.plan.rules.game].title)


def _numbered(event: Event) -> Text:
    return msg("Tournament #{number}", number=event.id)


def _control(event: Event, verb: Verb, more: str = "") -> Control:
    return Control(verb, f"{event.id} {event.stamp} {more}".strip())


def _entry_buttons(event: Event) -> list[Button]:
    join = Button(msg("Join"), _control(event, Verb.JOIN_TOURNAMENT), Style.success)
    leave = Button(msg("Leave"), _control(event, Verb.LEAVE_TOURNAMENT))
    if event.stage.is_over:
        return []
    return [join, leave] if event.tournament.takes_entrants else [leave]


def _card(event: Event, page: int) -> tuple[Card, int]:
    """With the number of its pages."""
    card = Card(title(event), lines(_terms(event), _state(event)), footer=_footer(event))
    if event.stage is Stage.OPEN:
        card.fields.append(_entrants(event))
    if not event.tournament.pairings:
        return card, 1
    if event.tournament.format is Format.KNOCKOUT:
        return card, _add_bracket(card, event, page)
    return card, _add_table(card, event, page)


def _terms(event: Event) -> Text:
    tournament, rules = event.tournament, event.plan.rules
    asked = tournament.rounds_asked if event.stage is Stage.OPEN else None
    rounds = plural("{count} round", "{count} rounds", asked) if asked else None
    return dotted(FORMATS[tournament.format], rounds, rules.title)


def _footer(event: Event) -> Text:
    plan = event.plan
    return dotted(
        _numbered(event),
        msg("A fresh start") if plan.fresh else None,
        msg("Two legs") if plan.legs == 2 else None,
        msg("{clock} a move", clock=CLOCKS[plan.clock]),
        msg("Every week") if plan.weekly else None,
    )


def _state(event: Event) -> Text:
    tournament = event.tournament
    if event.stage is Stage.OPEN and event.starts_at:
        # Translators: Discord fills the gaps with a date and time, and words such as "in 2 days".
        starts = msg("Starts {date} ({when}).")
        return starts(
            date=f"<t:{int(event.starts_at.timestamp())}:F>", when=relative(event.starts_at)
        )
    if event.stage is Stage.OPEN:
        return msg("It begins when an organiser taps Start.")
    if event.stage is Stage.CANCELLED:
        return msg("Called off: too few joined.") if event.too_few else msg("Cancelled.")
    if event.stage is Stage.FINISHED:
        winner = event.champion
        return msg("{winner} wins!", winner=bold(winner)) if winner else msg("Nobody won.")
    if not tournament.pairings:
        return msg("Pairing the first round…")
    playing = sum(pairing.is_open for pairing in tournament.pairings)
    return dotted(
        strong(msg("Round {round} of {rounds}", round=tournament.round, rounds=tournament.rounds)),
        plural("{count} match under way", "{count} matches under way", playing),
    )


def _entrants(event: Event) -> Field:
    people = [event.people[entrant.number] for entrant in event.tournament.by_seed]
    heading = msg(
        "Players: {joined} of at most {most}",
        joined=len(people),
        most=event.tournament.format.most_players,
    )
    more = len(people) - _NAMES_SHOWN
    latest = Joined(tuple(map(name, people[-_NAMES_SHOWN:])), ", ")
    listed = lines(latest, plural("+{count} more", "+{count} more", more) if more > 0 else None)
    return Field(heading, listed or msg("None yet"))


def _add_table(card: Card, event: Event, page: int) -> int:
    rows = standings(event.tournament)
    pages = -(-len(rows) // _ROWS_A_PAGE)
    shown = rows[min(page, pages - 1) * _ROWS_A_PAGE :][:_ROWS_A_PAGE]
    # In the description, which is all that is repeated where embeds are hidden.
    medals = {each.entrant: MEDALS[each.place] for each in podium(event.tournament)}
    listed = (sentences(_standing(event, row), medals.get(row.entrant)) for row in shown)
    card.description = lines(card.description, *listed)
    card.figure = Figure(partial(pictures.table_picture, shown, _labels(event)))
    return pages


def _standing(event: Event, row: Standing) -> Text:
    person = event.people[row.entrant.number]
    player = marked_up("~~", name(person), "~~") if row.entrant.withdrawn else name(person)
    return sentences(f"`#{row.place}`", dotted(player, f"**{pictures.points(row.points)}**"))


def _add_bracket(card: Card, event: Event, page: int) -> int:
    """Each page has a branch of the current round, or else the last three rounds."""
    rounds, current = bracket(event.tournament), event.tournament.round
    shown = rounds[max(0, min(current - 1, len(rounds) - 3)) :][:3]
    pages = -(-len(shown[0]) // _TIES_A_PAGE)
    page = min(page, pages - 1)
    columns = [_branch(ties, page, pages) for ties in shown]
    names = {number: name(person) for number, person in event.people.items()}
    ties = [tie for ties in columns for tie in ties if tie.round == current]
    listed = lines(*(pictures.tie_in_words(tie, names) for tie in ties))
    card.description = lines(card.description, _podium(event) or listed)
    card.figure = Figure(partial(pictures.bracket_picture, columns, len(rounds), _labels(event)))
    return pages


def _branch(ties: tuple[Tie, ...], page: int, pages: int) -> tuple[Tie, ...]:
    size = len(ties) // pages
    return ties[page * size :][:size]


def _labels(event: Event) -> pictures.Names:
    return {number: label(person) for number, person in event.people.items()}


def _podium(event: Event) -> Text:
    return lines(*(sentences(MEDALS[place], bold(person)) for place, person in event.podium))


def _own_part(event: Event, viewer: Human, board: Match | None) -> Text | None:
    tournament, entrant = event.tournament, event.entrant(viewer)
    if not entrant:
        return None
    if not tournament.pairings:
        return None if event.stage.is_over else JOINED
    row = next(row for row in standings(tournament) if row.entrant == entrant)
    said: list[Text] = []
    if tournament.format is not Format.KNOCKOUT:
        # Translators: the two names are those of tie-breaks.
        breaks = msg("Buchholz {buchholz}, Sonneborn-Berger {sonneborn}")
        tied = breaks(
            buchholz=pictures.points(row.buchholz), sonneborn=pictures.points(row.sonneborn_berger)
        )
        said += [_standing(event, row), tied]
    current = [p for p in tournament.pairings if p.round == tournament.round]
    if board:
        url = link(board)
        where = msg("[Open it]({url}) or use {command}.", url=url) if url else msg("Use {command}.")
        said.append(sentences(msg("Your match is under way."), where(command=board_command(board))))
    elif event.stage is Stage.RUNNING and (entrant.number,) in (p.entrants for p in current):
        said.append(msg("You have a bye this round."))
    return lines(*said) or None
