"""A tournament's poster, from the call to join to the final standings."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

from bot.features.matches.match import Match
from bot.features.tournaments import pictures
from bot.features.tournaments.rules import arena
from bot.features.tournaments.rules.crosstable import Stage
from bot.features.tournaments.rules.entrant import Entrant
from bot.features.tournaments.rules.knockout import Tie, bracket
from bot.features.tournaments.rules.league import Every
from bot.features.tournaments.rules.pairing import PairingKey
from bot.features.tournaments.rules.scores import Score, scores
from bot.features.tournaments.rules.tournament import Tournament, expected_length
from bot.games import GAMES
from bot.games.outcome import points
from bot.games.players import ERASED, Human
from bot.text import Joined, Text, lines, msg, msg_in, plural, sentences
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
from cogs.kit.options import CLOCKS
from cogs.kit.pager import pager
from cogs.kit.screen import Button, Card, Field, Figure, Screen, Style

_ROWS_A_PAGE = 8
_TIES_A_PAGE = 4
MOST_LISTED = 6
_NAMES_SHOWN = 14
"""So many of the longest names, escaped, fit a field."""

JOINED = msg("You have joined; I will ping you when your board is ready.")
_SETTLED = msg("A match still open when its round ends is lost by whoever has taken longer.")
_SCORING = msg(
    "A win is 2 points and a draw 1, doubled after two wins in a row (🔥). Very quick wins score "
    "less, or nothing."
)
_EVERY = {Every.DAY: msg("A round every day"), Every.WEEK: msg("A round every week")}


def title(tournament: Tournament) -> Text:
    return escaped(tournament.plan.name) if tournament.plan.name else _unnamed(tournament)


def offer(tournament: Tournament) -> Text:
    """For a list of tournaments; no Markdown."""
    named = plain(tournament.plan.name) if tournament.plan.name else _unnamed(tournament)
    return dotted(marked_up(f"#{tournament.id} ", named), tournament.crosstable.format.title)


def poster_screen(tournament: Tournament) -> Screen:
    """The one in the channel."""
    card, pages = _card(tournament, 0)
    row = _entry_buttons(tournament)
    if tournament.stage is Stage.OPEN:
        start = control_of(tournament, TournamentVerb.START_TOURNAMENT)
        row.append(Button(msg_in("tournament", "Start"), start, Style.primary))
    elif tournament.stage is Stage.RUNNING or pages > 1:
        row.append(own_copy_button(tournament, msg("Standings")))
    return Screen(cards=[card], rows=[row] if row else [])


def own_screen(tournament: Tournament, viewer: Human, match: Match | None, page: int) -> Screen:
    """A private copy, with the viewer's place and board, and every page of the standings."""
    card, pages = _card(tournament, page)
    page = min(page, pages - 1)
    if own := _own_part(tournament, viewer, match):
        card.fields.append(Field(msg_in("tournament", "You"), own))
    if pages > 1:
        paged = msg("Page {page} of {pages}", page=page + 1, pages=pages)
        card.footer = dotted(numbered(tournament), paged)

    def to(target: int, slot: str) -> Control:
        return control_of(tournament, TournamentVerb.TOURNAMENT_PAGE, f"{target} {slot}")

    paging, entry = [*pager(page, pages, to)], _entry_buttons(tournament)
    rows = [paging, entry] if len(paging) + len(entry) > 4 else [paging + entry]
    return Screen(cards=[card], rows=[row for row in rows if row])


def board_heading(tournament: Tournament, key: PairingKey) -> Text:
    """Stands above the announcement of a pairing's board."""
    crosstable = tournament.crosstable
    if not crosstable.format.has_rounds:
        return dotted(strong(title(tournament)), _ends(tournament))
    again = msg("Played again, because the last series had no winner") if key.replay else None
    heading = dotted(strong(title(tournament)), msg("Round {round}", round=key.round), again)
    if crosstable.every:
        return lines(heading, sentences(_round_ends(tournament), _SETTLED))
    return heading


def dated(moment: datetime) -> dict[str, str]:
    """For the gaps ``date`` and ``when``."""
    return {"date": f"<t:{int(moment.timestamp())}:F>", "when": relative(moment)}


def listed(names: Sequence[Text]) -> Text:
    """Those who share a place or a bye, who can be half of the field."""
    more = len(names) - MOST_LISTED
    rest = plural("+{count} more", "+{count} more", more) if more > 0 else None
    return sentences(Joined(tuple(names[:MOST_LISTED]), ", "), rest)


def medals(tournament: Tournament) -> Text:
    shared = {place: [bold(p) for own, p in tournament.podium if own == place] for place in MEDALS}
    return lines(*(sentences(MEDALS[p], listed(names)) for p, names in shared.items() if names))


def _unnamed(tournament: Tournament) -> Text:
    return msg("{game} tournament", game=GAMES[tournament.plan.rules.game].title)


def numbered(tournament: Tournament) -> Text:
    return msg("Tournament #{number}", number=tournament.id)


def control_of(tournament: Tournament, verb: Verb, more: str = "") -> Control:
    return Control(verb, f"{tournament.id} {tournament.stamp} {more}".strip())


def _entry_buttons(tournament: Tournament) -> list[Button]:
    join = Button(
        msg("Join"), control_of(tournament, TournamentVerb.JOIN_TOURNAMENT), Style.success
    )
    leave = Button(msg("Leave"), control_of(tournament, TournamentVerb.LEAVE_TOURNAMENT))
    if tournament.stage.is_over:
        return []
    crosstable = tournament.crosstable
    if tournament.stage is Stage.RUNNING and not crosstable.format.has_rounds:
        return [join, _sit_out_button(tournament)]
    skip = [_sit_out_button(tournament)] if crosstable.can_be_skipped else []
    return [join, *skip, leave] if crosstable.takes_entrants else [*skip, leave]


def own_copy_button(tournament: Tournament, said: Text) -> Button:
    return Button(said, control_of(tournament, TournamentVerb.TOURNAMENT_PAGE, "0 own"))


def _sit_out_button(tournament: Tournament) -> Button:
    said = msg("Skip round") if tournament.crosstable.every else msg("Pause")
    return Button(said, control_of(tournament, TournamentVerb.SIT_OUT))


def arena_buttons(arena: Tournament) -> list[Button]:
    """For a player between two boards."""
    control = control_of(arena, TournamentVerb.NEXT_BOARD)
    return [Button(msg("Next board"), control, Style.primary), _sit_out_button(arena)]


def come_back_button(tournament: Tournament) -> Button:
    return Button(msg("Join"), control_of(tournament, TournamentVerb.COME_BACK), Style.success)


def _card(tournament: Tournament, page: int) -> tuple[Card, int]:
    """With the number of its pages."""
    card = Card(
        title(tournament),
        lines(_terms(tournament), _state(tournament), _timing(tournament), _shortfall(tournament)),
        footer=_footer(tournament),
    )
    if tournament.stage is Stage.OPEN:
        card.fields.append(_entrants(tournament))
    if not tournament.stage.is_over and (rule := _own_rule(tournament)):
        card.fields.append(Field(msg("How it works"), rule))
    if not tournament.crosstable.pairings:
        return card, 1
    if tournament.crosstable.format.has_bracket:
        return card, _add_bracket(card, tournament, page)
    return card, _add_table(card, tournament, page)


def _terms(tournament: Tournament) -> Text:
    crosstable, rules = tournament.crosstable, tournament.plan.rules
    asked = crosstable.rounds_asked if tournament.stage is Stage.OPEN else None
    rounds = plural("{count} round", "{count} rounds", asked) if asked else None
    return dotted(
        crosstable.format.title,
        rounds,
        _EVERY[crosstable.every] if crosstable.every else None,
        GAMES[rules.game].fresh_title(rules) if tournament.plan.fresh else rules.title,
    )


def _footer(tournament: Tournament) -> Text:
    plan = tournament.plan
    return dotted(
        numbered(tournament),
        msg("A new position") if plan.fresh else None,
        msg("Two matches a pairing") if plan.legs == 2 else None,
        None if plan.rated else msg("Unrated, as one match on a typed board"),
        CLOCKS[plan.clock],
        msg("Every week") if plan.weekly else None,
    )


def _state(tournament: Tournament) -> Text:
    crosstable = tournament.crosstable
    if tournament.stage is Stage.OPEN and tournament.starts_at:
        # Translators: Discord fills the gaps with a date and time, and words such as "in 2 days".
        starts = msg("Starts {date} ({when}).")
        return starts(**dated(tournament.starts_at))
    if tournament.missed_its_start:
        return msg("I was away at its time, so it begins when an organiser taps Start.")
    if tournament.stage is Stage.OPEN:
        return msg("The tournament begins when an organiser taps Start.")
    if tournament.stage is Stage.CANCELLED:
        return msg("Called off: too few joined.") if tournament.too_few else msg("Cancelled.")
    if tournament.stage is Stage.FINISHED:
        if set(tournament.champions) == {ERASED}:
            return msg("**A former player** wins!")
        winners = listed([bold(person) for person in tournament.champions if person != ERASED])
        if len(tournament.champions) > 1:
            return msg("First place is shared by {players}.", players=winners)
        return msg("{winner} wins!", winner=winners) if tournament.champions else msg("Nobody won.")
    playing = plural("{count} match under way", "{count} matches under way", crosstable.playing)
    if not crosstable.format.has_rounds:
        return dotted(strong(_ends(tournament)), playing)
    if not crosstable.pairings:
        return msg("Pairing the first round…")
    round = msg("Round {round} of {rounds}", round=crosstable.round, rounds=crosstable.rounds)
    return dotted(strong(round), playing)


def _ends(tournament: Tournament) -> Text:
    assert tournament.crosstable.ends_at is not None
    return msg("Ends {when}", when=relative(tournament.crosstable.ends_at))


def _round_ends(tournament: Tournament) -> Text | None:
    ends_at = tournament.crosstable.ends_at
    # Translators: Discord fills the gaps with a date and time, and words such as "in 2 days".
    return msg("This round ends {date} ({when}).", **dated(ends_at)) if ends_at else None


def _timing(tournament: Tournament) -> Text | None:
    crosstable, length = tournament.crosstable, expected_length(tournament)
    if tournament.stage.is_over:
        return None
    if crosstable.ends_at:
        return _round_ends(tournament) if crosstable.every else None
    if crosstable.minutes:
        return plural("Lasts {count} minute.", "Lasts {count} minutes.", crosstable.minutes)
    if length < timedelta(minutes=100):
        minutes = 5 * max(1, round(length / timedelta(minutes=5)))
        return plural("Takes about {count} minute.", "Takes about {count} minutes.", minutes)
    if length < timedelta(days=1):
        hours = round(length / timedelta(hours=1))
        return plural("Takes about {count} hour.", "Takes about {count} hours.", hours)
    if crosstable.every is Every.WEEK:
        return plural("Takes about {count} week.", "Takes about {count} weeks.", length.days // 7)
    days = round(length / timedelta(days=1))
    return plural("Takes about {count} day.", "Takes about {count} days.", days)


def _own_rule(tournament: Tournament) -> Text | None:
    if tournament.crosstable.every:
        return _SETTLED
    if tournament.crosstable.format.has_rounds:
        return None
    return sentences(msg("Join at any time; after each match you get a new opponent."), _SCORING)


def _shortfall(tournament: Tournament) -> Text | None:
    """Why there are fewer rounds than were announced."""
    crosstable = tournament.crosstable
    if tournament.stage is Stage.FINISHED and crosstable.round < crosstable.rounds:
        return msg("The tournament ended early, because no further round could be paired.")
    if tournament.stage is Stage.RUNNING and crosstable.rounds < (crosstable.rounds_asked or 0):
        return plural(
            "There are too few players for {count} round, so it ends once all have met.",
            "There are too few players for {count} rounds, so it ends once all have met.",
            crosstable.rounds_asked or 0,
        )
    return None


def _entrants(tournament: Tournament) -> Field:
    people = [tournament.people[entrant.number] for entrant in tournament.crosstable.by_seed]
    heading = msg(
        "Players: {joined} of at most {most}",
        joined=len(people),
        most=tournament.crosstable.format.most_players,
    )
    more = len(people) - _NAMES_SHOWN
    latest = Joined(tuple(map(name, people[-_NAMES_SHOWN:])), ", ")
    shown = lines(latest, plural("+{count} more", "+{count} more", more) if more > 0 else None)
    return Field(heading, shown or msg("None yet"))


def _add_table(card: Card, tournament: Tournament, page: int) -> int:
    rows = scores(tournament.crosstable)
    pages = -(-len(rows) // _ROWS_A_PAGE)
    shown = rows[min(page, pages - 1) * _ROWS_A_PAGE :][:_ROWS_A_PAGE]
    # In the description, which is all that is repeated where embeds are hidden.
    won = {number: MEDALS[place] for number, place in tournament.places.items()}
    told = (sentences(_score(tournament, row), won.get(row.entrant.number)) for row in shown)
    idle = [name(person) for person in tournament.unopposed if tournament.stage is Stage.RUNNING]
    byes = msg("No opponent this round: {players}", players=listed(idle)) if idle else None
    card.description = lines(card.description, *told, byes)
    card.figure = Figure(partial(pictures.table_picture, shown, _labels(tournament)))
    return pages


def _score(tournament: Tournament, row: Score) -> Text:
    person = tournament.people[row.entrant.number]
    player = marked_up("~~", name(person), "~~") if row.entrant.withdrawn else name(person)
    score = dotted(player, f"**{points(row.points)}**")
    return sentences(
        f"`#{row.place}`", score, "🔥" if _has_streak(tournament, row.entrant) else None
    )


def _has_streak(tournament: Tournament, entrant: Entrant) -> bool:
    crosstable, number = tournament.crosstable, entrant.number
    if crosstable.format.has_rounds or tournament.stage.is_over:
        return False
    return arena.tally(number, [p for p in crosstable.pairings if number in p.entrants])[1]


def _add_bracket(card: Card, tournament: Tournament, page: int) -> int:
    """Each page has a branch of the current round, or else the last three rounds."""
    rounds, current = bracket(tournament.crosstable), tournament.crosstable.round
    shown = rounds[max(0, min(current - 1, len(rounds) - 3)) :][:3]
    pages = -(-len(shown[0]) // _TIES_A_PAGE)
    page = min(page, pages - 1)
    columns = [_branch(ties, page, pages) for ties in shown]
    names = {number: name(person) for number, person in tournament.people.items()}
    ties = [tie for ties in columns for tie in ties if tie.round == current]
    told = lines(*(pictures.tie_in_words(tie, names) for tie in ties))
    card.description = lines(card.description, medals(tournament) or told)
    card.figure = Figure(
        partial(pictures.bracket_picture, columns, len(rounds), _labels(tournament))
    )
    return pages


def _branch(ties: tuple[Tie, ...], page: int, pages: int) -> tuple[Tie, ...]:
    size = len(ties) // pages
    return ties[page * size :][:size]


def _labels(tournament: Tournament) -> pictures.Names:
    return {number: label(person) for number, person in tournament.people.items()}


def _own_part(tournament: Tournament, viewer: Human, match: Match | None) -> Text | None:
    crosstable, entrant = tournament.crosstable, tournament.entrant(viewer)
    if not entrant or (tournament.stage.is_over and not crosstable.pairings):
        return None
    if not crosstable.pairings:
        return whereabouts(tournament, viewer, match) or JOINED
    said: list[Text] = []
    if not crosstable.format.has_bracket:
        row = next(row for row in scores(crosstable) if row.entrant == entrant)
        # Translators: the two names are those of tie-breaks. {buchholz} and {sonneborn} are scores,
        # such as 2½.
        breaks = msg(
            "Tie-breaks: {buchholz} for all your opponents' points, {sonneborn} for those you beat"
        )
        tied = breaks(buchholz=points(row.buchholz), sonneborn=points(row.sonneborn_berger))
        said += [_score(tournament, row), tied]
    return lines(*said, whereabouts(tournament, viewer, match)) or None


def whereabouts(tournament: Tournament, viewer: Human, match: Match | None) -> Text | None:
    """The viewer's board, and what is next for them."""
    crosstable, entrant, said = tournament.crosstable, tournament.entrant(viewer), list[Text]()
    if match:
        url = link(match)
        where = msg("[Open it]({url}) or use {command}.", url=url) if url else msg("Use {command}.")
        said.append(sentences(msg("Your match is under way."), where(command=board_command(match))))
    elif tournament.stage is Stage.RUNNING and viewer in tournament.unopposed:
        said.append(msg("You have no opponent this round."))
    if entrant and not (entrant.withdrawn or tournament.stage.is_over):
        if tournament.sits_out(entrant) and crosstable.every:
            # Translators: {round} is a number, and Join is a button.
            skips = msg("You sit out round {round}, for no points; tap Join to play it after all.")
            said.append(skips(round=crosstable.round + 1))
        elif tournament.sits_out(entrant):
            said.append(msg("You are paused, and keep your points; tap Join to play again."))
        elif not (match or crosstable.format.has_rounds) and tournament.stage is Stage.RUNNING:
            said.append(msg("I am finding you an opponent, and will ping you then."))
    return lines(*said) or None
