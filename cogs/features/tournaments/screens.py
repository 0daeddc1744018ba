"""A tournament's card, from the call to join to the final standings."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from bot.features.matches.match import Match
from bot.features.matches.titles import fresh_title
from bot.features.tournaments import pictures
from bot.features.tournaments.rules import (
    Format,
    PairingKey,
    Stage,
    Standing,
    Tie,
    bracket,
    standings,
)
from bot.features.tournaments.rules.event import Event
from bot.games import GAMES
from bot.games.players import Human
from bot.text import Joined, Text, lines, msg, msg_in, plural, sentences
from cogs.features.matches.screens.terms import CLOCKS
from cogs.features.ratings.screens import MEDALS
from cogs.features.tournaments.verbs import TournamentVerb
from cogs.kit.controls import Control, Verb
from cogs.kit.markup import (
    board_command,
    bold,
    dotted,
    escaped,
    label,
    link,
    marked_up,
    name,
    plain,
    relative,
    strong,
)
from cogs.kit.screen import Button, Card, Field, Figure, Screen, Style

FORMATS = {
    Format.SWISS: msg_in("format", "Swiss"),
    Format.KNOCKOUT: msg_in("format", "Knockout"),
    Format.ROUND_ROBIN: msg_in("format", "Round robin"),
}
_ROWS_A_PAGE = 8
_TIES_A_PAGE = 4
MOST_LISTED = 6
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
        start = control_of(event, TournamentVerb.START_TOURNAMENT)
        row.append(Button(msg_in("tournament", "Start"), start, Style.primary))
    elif event.stage is Stage.RUNNING or pages > 1:
        row.append(
            Button(msg("Standings"), control_of(event, TournamentVerb.TOURNAMENT_PAGE, "0 own"))
        )
    return Screen(cards=[card], rows=[row] if row else [])


def own_screen(event: Event, viewer: Human, board: Match | None, page: int) -> Screen:
    """A private copy, with the viewer's place and board, and every page of the standings."""
    card, pages = _card(event, page)
    page = min(page, pages - 1)
    if own := _own_part(event, viewer, board):
        card.fields.append(Field(msg_in("tournament", "You"), own))
    if pages > 1:
        paged = msg("Page {page} of {pages}", page=page + 1, pages=pages)
        card.footer = dotted(numbered(event), paged)

    def turn(label: Text, slot: str, to: int) -> Button:
        control = control_of(event, TournamentVerb.TOURNAMENT_PAGE, f"{max(to, 0)} {slot}")
        return Button(label, control, enabled=0 <= to < pages)

    turns = [turn(msg("Previous"), "previous", page - 1), turn(msg("Next"), "next", page + 1)]
    row = [*(turns if pages > 1 else ()), *_entry_buttons(event)]
    return Screen(cards=[card], rows=[row] if row else [])


def board_heading(event: Event, key: PairingKey) -> Text:
    """Stands above the announcement of a pairing's board."""
    again = msg("Played again, because the last series had no winner") if key.replay else None
    return dotted(strong(title(event)), msg("Round {round}", round=key.round), again)


def dated(moment: datetime) -> dict[str, str]:
    """For the gaps ``date`` and ``when``."""
    return {"date": f"<t:{int(moment.timestamp())}:F>", "when": relative(moment)}


def listed(names: Sequence[Text]) -> Text:
    """Those who share a place or a bye, who can be half of the field."""
    more = len(names) - MOST_LISTED
    rest = plural("+{count} more", "+{count} more", more) if more > 0 else None
    return sentences(Joined(tuple(names[:MOST_LISTED]), ", "), rest)


def medals(event: Event) -> Text:
    shared = {place: [bold(p) for own, p in event.podium if own == place] for place in MEDALS}
    return lines(*(sentences(MEDALS[p], listed(names)) for p, names in shared.items() if names))


def _unnamed(event: Event) -> Text:
    return msg("{game} tournament", game=GAMES[event.plan.rules.game].title)


def numbered(event: Event) -> Text:
    return msg("Tournament #{number}", number=event.id)


def control_of(event: Event, verb: Verb, more: str = "") -> Control:
    return Control(verb, f"{event.id} {event.stamp} {more}".strip())


def _entry_buttons(event: Event) -> list[Button]:
    join = Button(msg("Join"), control_of(event, TournamentVerb.JOIN_TOURNAMENT), Style.success)
    leave = Button(msg("Leave"), control_of(event, TournamentVerb.LEAVE_TOURNAMENT))
    if event.stage.is_over:
        return []
    return [join, leave] if event.tournament.takes_entrants else [leave]


def _card(event: Event, page: int) -> tuple[Card, int]:
    """With the number of its pages."""
    card = Card(
        title(event), lines(_terms(event), _state(event), _shortfall(event)), footer=_footer(event)
    )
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
    return dotted(
        FORMATS[tournament.format], rounds, fresh_title(rules) if event.plan.fresh else rules.title
    )


def _footer(event: Event) -> Text:
    plan = event.plan
    return dotted(
        numbered(event),
        msg("A fresh start") if plan.fresh else None,
        msg("Two legs") if plan.legs == 2 else None,
        None if plan.rated else msg("Unrated, as one leg on a typed board"),
        msg("{clock} a move", clock=CLOCKS[plan.clock]),
        msg("Every week") if plan.weekly else None,
    )


def _state(event: Event) -> Text:
    tournament = event.tournament
    if event.stage is Stage.OPEN and event.starts_at:
        # Translators: Discord fills the gaps with a date and time, and words such as "in 2 days".
        starts = msg("Starts {date} ({when}).")
        return starts(**dated(event.starts_at))
    if event.missed_its_start:
        return msg("I was away at its time, so it begins when an organiser taps Start.")
    if event.stage is Stage.OPEN:
        return msg("It begins when an organiser taps Start.")
    if event.stage is Stage.CANCELLED:
        return msg("Called off: too few joined.") if event.too_few else msg("Cancelled.")
    if event.stage is Stage.FINISHED:
        winners = listed([bold(person) for person in event.champions])
        if len(event.champions) > 1:
            return msg("First place is shared by {players}.", players=winners)
        return msg("{winner} wins!", winner=winners) if event.champions else msg("Nobody won.")
    if not tournament.pairings:
        return msg("Pairing the first round…")
    playing = sum(pairing.is_open for pairing in tournament.pairings)
    return dotted(
        strong(msg("Round {round} of {rounds}", round=tournament.round, rounds=tournament.rounds)),
        plural("{count} match under way", "{count} matches under way", playing),
    )


def _shortfall(event: Event) -> Text | None:
    """Why there are fewer rounds than were announced."""
    tournament = event.tournament
    if event.stage is Stage.FINISHED and tournament.round < tournament.rounds:
        return msg("It ended early, because no further round could be paired.")
    if event.stage is Stage.RUNNING and tournament.rounds < (tournament.rounds_asked or 0):
        return plural(
            "There are too few players for {count} round, so it ends once all have met.",
            "There are too few players for {count} rounds, so it ends once all have met.",
            tournament.rounds_asked or 0,
        )
    return None


def _entrants(event: Event) -> Field:
    people = [event.people[entrant.number] for entrant in event.tournament.by_seed]
    heading = msg(
        "Players: {joined} of at most {most}",
        joined=len(people),
        most=event.tournament.format.most_players,
    )
    more = len(people) - _NAMES_SHOWN
    latest = Joined(tuple(map(name, people[-_NAMES_SHOWN:])), ", ")
    shown = lines(latest, plural("+{count} more", "+{count} more", more) if more > 0 else None)
    return Field(heading, shown or msg("None yet"))


def _add_table(card: Card, event: Event, page: int) -> int:
    rows = standings(event.tournament)
    pages = -(-len(rows) // _ROWS_A_PAGE)
    shown = rows[min(page, pages - 1) * _ROWS_A_PAGE :][:_ROWS_A_PAGE]
    # In the description, which is all that is repeated where embeds are hidden.
    won = {number: MEDALS[place] for number, place in event.places.items()}
    told = (sentences(_standing(event, row), won.get(row.entrant.number)) for row in shown)
    idle = [name(person) for person in event.unopposed if event.stage is Stage.RUNNING]
    byes = msg("No opponent this round: {players}", players=listed(idle)) if idle else None
    card.description = lines(card.description, *told, byes)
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
    told = lines(*(pictures.tie_in_words(tie, names) for tie in ties))
    card.description = lines(card.description, medals(event) or told)
    card.figure = Figure(partial(pictures.bracket_picture, columns, len(rounds), _labels(event)))
    return pages


def _branch(ties: tuple[Tie, ...], page: int, pages: int) -> tuple[Tie, ...]:
    size = len(ties) // pages
    return ties[page * size :][:size]


def _labels(event: Event) -> pictures.Names:
    return {number: label(person) for number, person in event.people.items()}


def _own_part(event: Event, viewer: Human, board: Match | None) -> Text | None:
    tournament, entrant = event.tournament, event.entrant(viewer)
    if not entrant:
        return None
    if not tournament.pairings:
        return None if event.stage.is_over else JOINED
    said: list[Text] = []
    if tournament.format is not Format.KNOCKOUT:
        row = next(row for row in standings(tournament) if row.entrant == entrant)
        # Translators: the two names are those of tie-breaks.
        breaks = msg("Buchholz {buchholz}, Sonneborn-Berger {sonneborn}")
        tied = breaks(
            buchholz=pictures.points(row.buchholz), sonneborn=pictures.points(row.sonneborn_berger)
        )
        said += [_standing(event, row), tied]
    if board:
        url = link(board)
        where = msg("[Open it]({url}) or use {command}.", url=url) if url else msg("Use {command}.")
        said.append(sentences(msg("Your match is under way."), where(command=board_command(board))))
    elif event.stage is Stage.RUNNING and viewer in event.unopposed:
        said.append(msg("You have a bye this round."))
    return lines(*said) or None
