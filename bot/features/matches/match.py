"""One contest, from challenge to result. Every transition is pure and takes ``now``."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import Any

from bot.features.matches import errors
from bot.features.matches.clocks.rules import IDLE_LIMIT, Clock
from bot.features.matches.kinds import PLAIN, Kind
from bot.features.matches.series import Leg
from bot.features.matches.venue import Venue
from bot.games import GAMES, rules_for
from bot.games.outcome import Outcome, Reason
from bot.games.players import Computer, Human, Player
from bot.games.rules import SEATS, AnyRules, Seat
from bot.text import Text

QUIET = timedelta(minutes=2)
"""Whoever has not touched a match for this long is away from it."""


class Status(StrEnum):
    PENDING = "pending"
    CLOSED = "closed"
    """A challenge that never became a match."""
    LIVE = "live"
    FINISHED = "finished"


class Stakes(StrEnum):
    """Whether a match is rated, and if not, why."""

    RATED = "rated"
    UNRATED = "unrated"
    TOO_SHORT = "too-short"
    VOID = "void"
    DAILY_LIMIT = "daily-limit"
    CUSTOM = "custom"
    """A typed or small board, which counts only between people and over two legs."""
    REPEAT = "repeat"
    """The player already has this result against the computer from this start."""
    UNTOLD = "untold"
    """Time ran out on a turn that the bot could not tell the mover of."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Match:
    id: int = 0
    venue: Venue
    message_id: int | None = None
    """The one live board."""
    variant: str
    kind: Kind = PLAIN
    status: Status = Status.PENDING
    players: tuple[Player | None, Player | None]
    """By seat. An open challenge has an empty one."""
    host: Seat
    """The seat of whoever asked for the match."""
    by_lot: bool = False
    """The seats were drawn, and stay secret until the challenge is accepted."""
    first_mark: str = "x"
    moves: tuple[str, ...] = ()
    preset: int = 0
    """How many of the moves set up the start, and were not played here."""
    rolls: tuple[int, ...] = ()
    """With dice, the roll for each move. An undo keeps them, so that none is rolled again."""
    fresh: bool = False
    """The start is one that the solver finds when the match begins."""
    start_key: str | None = None
    """Against the computer, where each distinct start counts once."""
    leg: Leg | None = None
    """Its place in a series of two legs."""
    edge: float = 0.0
    """The first seat's advantage in log-odds, where a seat with a forced win was chosen."""
    clock: Clock | None = None
    taken: tuple[timedelta, timedelta] = (timedelta(), timedelta())
    """On a clock, the time that each seat has taken in the earlier turns."""
    stakes: Stakes = Stakes.UNRATED
    auto_format: bool = False
    """Its format was left to the bot, which goes by what its players have outgrown."""
    outgrew: bool = False
    """With this win, its winner outgrew the standard start."""
    assisted: bool = False
    """A hint or an undo was used."""
    undo_by: Seat | None = None
    deadline: datetime | None = None
    untold: bool = False
    """The mover was owed word of this turn, and none has reached them."""
    unshown: bool = False
    """This turn is on no board, and the bot cannot put it on one by itself."""
    seen: tuple[datetime | None, datetime | None] = (None, None)
    """Between people, when each seat's player last touched the match."""
    outcome: Outcome | None = None
    season: int | None = None
    ratings: tuple[tuple[int, int], tuple[int, int]] | None = None
    """Each seat's rating before and after."""
    skills: str | None = None
    """The exact figures behind ``ratings``, which only the ratings' own feature reads."""
    rematch_id: int | None = None
    language: str | None = None
    """Its host's, against the computer and wherever no server decides it."""
    version: int = 0
    """Grows whenever the board or its controls change, which outdates the earlier controls."""
    created_at: datetime
    changed_at: datetime

    @property
    def guild_id(self) -> int:
        return self.venue.guild_id

    @property
    def rules(self) -> AnyRules:
        return rules_for(self.variant)

    @property
    def title(self) -> Text:
        hidden = self.fresh and self.status in (Status.PENDING, Status.CLOSED)
        return GAMES[self.game].fresh_title(self.rules) if hidden else self.rules.title

    @property
    def game(self) -> str:
        return self.rules.game

    @property
    def position(self) -> Any:
        return self.position_after(len(self.moves))

    @property
    def played(self) -> tuple[Any, ...]:
        """The moves as the rules' own values."""
        return _follow(self.variant, self.moves, self.rolls[: len(self.moves)])[1]

    @property
    def turn(self) -> Seat:
        return SEATS[len(self.moves) % 2]

    @property
    def stamp(self) -> int:
        """Tells this match from another with its id, as after a restore from a backup."""
        return self.created_at.microsecond + self.created_at.second * 10**6

    @property
    def rated(self) -> bool:
        return self.stakes is Stakes.RATED

    @property
    def people(self) -> list[Human]:
        return [player for player in self.players if isinstance(player, Human)]

    @property
    def unposted(self) -> bool:
        return self.status is Status.LIVE and self.message_id is None

    @property
    def awaits_roll(self) -> bool:
        return self.status is Status.LIVE and self.rules.dice and len(self.rolls) <= len(self.moves)

    @property
    def result(self) -> Outcome | None:
        """Of the whole series, in this match's seats. ``None`` until its last leg is over."""
        return self.leg.result(self.outcome) if self.leg and self.outcome else self.outcome

    @property
    def series_id(self) -> int:
        """The id of the first leg, or of the only one."""
        return (self.leg and self.leg.number == 2 and self.leg.other_id) or self.id

    @property
    def next_leg_id(self) -> int | None:
        return self.leg.other_id if self.leg and self.leg.number == 1 else None

    @property
    def absent(self) -> Seat | None:
        """The seat that let its time run out."""
        if not self.outcome or self.outcome.reason not in (Reason.TIMED_OUT, Reason.ABORTED):
            return None
        return self.turn if self.outcome.winner is None else self.outcome.winner.other

    @property
    def contested(self) -> bool:
        """Whether it has a result that belongs in the two players' records."""
        decided = self.result is not None and self.result.reason.decides
        return decided and (self.both_moved or self.rated or self.leg is not None)

    @property
    def bound(self) -> bool:
        """Whether resigning loses. It does before any move, once a lot or a start was seen."""
        return self.both_moved or self.by_lot or self.fresh or self.leg is not None

    @property
    def aided(self) -> bool:
        """Whether it has hints and undo."""
        return not (self.rated or self.leg)

    @property
    def won_by_host(self) -> bool:
        return self.outcome is not None and self.outcome.winner is self.host

    @property
    def computer(self) -> Computer | None:
        return next((p for p in self.players if isinstance(p, Computer)), None)

    @property
    def computer_to_move(self) -> bool:
        return self.status is Status.LIVE and isinstance(self.players[self.turn], Computer)

    @property
    def both_moved(self) -> bool:
        return len(self.moves) - self.preset >= 2

    @property
    def on_a_table(self) -> bool:
        """Whether the result counts for the ratings, or for the table against the computer.

        There a hint or an undo forfeits a win or a draw, but is no way out of a loss.
        """
        if not (self.result and self.contested and self.kind.counts):
            return False
        if not self.computer:
            return self.rated
        lost = self.result.winner is self.host.other
        return self.stakes is Stakes.UNRATED and (lost or not self.assisted)

    @property
    def allowed(self) -> timedelta:
        """The whole time of this turn."""
        if self.clock and self.clock.increment:
            return self.time_left(self.turn)
        return self.kind.time_for_a_move or (self.clock.length if self.clock else IDLE_LIMIT)

    @property
    def has_gained_time(self) -> bool:
        """Whether this turn lasts much longer than its clock says."""
        return self.deadline is not None and self.deadline - self.changed_at > self.allowed * 1.5

    def time_left(self, seat: Seat) -> timedelta:
        """On a clock for the whole match, as this turn began."""
        assert self.clock and self.clock.increment
        moved = sum(number % 2 == seat for number in range(self.preset, len(self.moves)))
        left = self.clock.length + moved * self.clock.increment - self.taken[seat]
        return max(left, self.clock.increment)  # An undo takes increments back.

    def time_taken(self, seat: Seat, now: datetime) -> timedelta:
        """With the running turn, but without the time that was not the player's fault."""
        return self._charged(now)[seat]

    def is_away(self, seat: Seat, at: datetime) -> bool:
        seen = self.seen[seat]
        return seen is None or at - seen >= QUIET

    def has_looked(self, seat: Seat) -> bool:
        """Whether that player has touched the match since it last changed."""
        seen = self.seen[seat]
        return seen is not None and seen > self.changed_at

    def position_after(self, count: int) -> Any:
        """As it stood after ``count`` moves."""
        position = _follow(self.variant, self.moves[:count], self.rolls[:count])[0]
        if len(self.rolls) > count and not self.rules.result(position):
            return self.rules.rolled(position, self.rolls[count])
        return position

    def player(self, seat: Seat) -> Player:
        player = self.players[seat]
        if player is None:
            raise errors.NotStarted
        return player

    def seat_of(self, player: Player) -> Seat:
        if player not in self.players:
            raise errors.NotAPlayer(self.game)
        return Seat(self.players.index(player))

    def live_seat(self, player: Player) -> Seat:
        """The player's seat, provided that the match is being played."""
        self._require_live()
        return self.seat_of(player)

    def require_turn(self, player: Player) -> None:
        if self.live_seat(player) is not self.turn:
            raise errors.NotYourTurn(self.player(self.turn))

    def require_finished(self) -> None:
        if self.status is not Status.FINISHED:
            raise errors.ChallengeClosed if self.outcome else errors.NotFinished

    def nearest_turn(self, seat: Seat, index: int) -> int:
        """The index of ``seat``'s move at or next to move ``index``."""
        if self.position_after(index).turn is seat:
            return index
        stands_later = index + 1 < len(self.moves) or not self.rules.result(self.position)
        return index + 1 if stands_later else index - 1

    def offered(self, now: datetime) -> "Match":
        assert self.clock is not None
        return replace(self, deadline=now + self.clock.challenge_lasts)

    def begun(self, now: datetime) -> "Match":
        return self._new_turn(now, status=Status.LIVE)

    def arranged(self) -> "Match":
        """Begun by the bot itself."""
        return replace(self, status=Status.LIVE).shown(self.changed_at)

    def from_start(self, variant: str, moves: tuple[str, ...]) -> "Match":
        return replace(self, variant=variant, moves=moves, preset=len(moves))

    def rolled(self, roll: int) -> "Match":
        return replace(self, rolls=(*self.rolls, roll))

    def second_leg(self, now: datetime) -> "Match":
        assert self.outcome is not None
        winner = self.outcome.winner
        return Match(
            venue=self.venue,
            variant=self.variant,
            kind=self.kind,
            status=Status.LIVE,
            players=(self.players[1], self.players[0]),
            host=self.host.other,
            first_mark=other_mark(self.first_mark),
            moves=self.moves[: self.preset],
            preset=self.preset,
            fresh=self.fresh,
            seen=(self.seen[1], self.seen[0]),
            leg=Leg(2, self.id, None if winner is None else winner.other),
            clock=self.clock,
            stakes=self.stakes,
            language=self.language,
            created_at=now,
            changed_at=now,
        ).shown(now)

    def shown(self, now: datetime) -> "Match":
        """With its whole time, for a turn that has only now been put on a board."""
        if self.status is not Status.LIVE:
            return self
        whole = now + self.allowed
        deadline = whole if self.unshown else max(whole, self.deadline or whole)
        return replace(self, deadline=deadline, unshown=False)

    def never_shown(self, now: datetime) -> "Match":
        """A match under way waits long for someone to bring its board back, so that hiding a board
        is no escape from a lost position."""
        waits = IDLE_LIMIT if self._under_way else self.allowed
        return replace(self, deadline=now + waits, unshown=True)

    def placed(self, venue: Venue, message_id: int | None) -> "Match":
        """With its live board there. It stays in its own server and kind of venue."""
        here = replace(self.venue, channel_id=venue.channel_id)
        return replace(self, venue=here, message_id=message_id)

    def accept(self, player: Human, now: datetime) -> "Match":
        self._require_pending()
        if player == self.players[self.host]:
            raise errors.OwnChallenge
        if self.players[self.host.other] not in (None, player):
            raise errors.NotInvited(self.game)
        return self.seated(self.host.other, player).begun(now)

    def seated(self, seat: Seat, player: Player) -> "Match":
        first, second = self.players
        return replace(self, players=(first, player) if seat else (player, second))

    def decline(self, player: Human, now: datetime) -> "Match":
        """The challenger's own "no" withdraws the challenge."""
        self._require_pending()
        if player not in self.players:
            raise errors.NotInvited(self.game)
        own = player == self.players[self.host]
        return self._finish(Outcome(Reason.WITHDRAWN if own else Reason.DECLINED), now)

    def withdraw(self, player: Human, now: datetime) -> "Match":
        self._require_pending()
        if player != self.players[self.host]:
            raise errors.NotTheChallenger(invited=player in self.players)
        return self.decline(player, now)

    def play(
        self, player: Player, text: str, now: datetime, made_at: datetime | None = None
    ) -> "Match":
        """``made_at`` is when the player tapped, if the bot has come to it only later."""
        self.require_turn(player)
        moves = (*self.moves, str(_read(self.variant, text)))
        moved = self._new_turn(now, moves=moves, taken=self._charged(made_at or now))
        result = self.rules.result(moved.position)
        return moved._finish(Outcome(Reason.PLAYED_OUT, result.winner), now) if result else moved

    def resign(self, player: Player, now: datetime) -> "Match":
        return self._finish(Outcome(Reason.RESIGNED, self.live_seat(player).other), now)

    def run_out(self, now: datetime) -> "Match":
        """What the deadline does to a challenge or a live match."""
        if self.status is Status.PENDING:
            return self._finish(Outcome(Reason.EXPIRED), now)
        if self.computer:
            return self._finish(Outcome(Reason.ABANDONED), now)
        if self.unshown:
            return self._finish(Outcome(Reason.UNSHOWN), now)
        ended = self.forfeit(now) if self._under_way else self._finish(Outcome(Reason.ABORTED), now)
        return replace(ended, stakes=Stakes.UNTOLD) if self.rated and self._unaware else ended

    def forfeit(self, now: datetime, seat: Seat | None = None) -> "Match":
        """By that seat, or else by the mover."""
        loser = self.turn if seat is None else seat
        return self._finish(Outcome(Reason.TIMED_OUT, loser.other), now)

    def end(self, now: datetime) -> "Match":
        """A moderator's decision, which counts for nobody."""
        if self.outcome:
            raise errors.NothingToEnd
        return self._finish(Outcome(Reason.ENDED), now)

    def hinted(self, player: Human) -> "Match":
        self._unrated_seat(player)
        self.require_turn(player)
        return replace(self, assisted=True)

    def undo(self, player: Human, now: datetime) -> "Match":
        """Takes a move back against the computer; between people, asks or agrees."""
        seat = self._unrated_seat(player)
        if self.undo_by is not None:
            return self.answer_undo(player, True, now)
        if self._last_move_by(seat) < self.preset:
            raise errors.NothingToUndo
        return self._take_back(seat, now) if self.computer else self._changed(now, undo_by=seat)

    def answer_undo(self, player: Human, agreed: bool, now: datetime) -> "Match":
        seat = self._unrated_seat(player)
        if self.undo_by is None:
            raise errors.Outdated
        if not agreed:
            return self._changed(now, undo_by=None)
        if seat is self.undo_by:
            raise errors.UndoPending
        return self._take_back(self.undo_by, now)

    def _last_move_by(self, seat: Seat) -> int:
        return len(self.moves) - (2 if seat is self.turn else 1)

    def _take_back(self, seat: Seat, now: datetime) -> "Match":
        assisted = self.assisted or self.kind.undo
        moves, taken = self.moves[: self._last_move_by(seat)], self._charged(now)
        return self._new_turn(now, moves=moves, assisted=assisted, taken=taken)

    def _unrated_seat(self, player: Human) -> Seat:
        seat = self.live_seat(player)
        if not self.aided:
            raise errors.NotInRatedMatch if self.rated else errors.NotInSeries
        return seat

    def _require_pending(self) -> None:
        if self.status is not Status.PENDING:
            raise errors.ChallengeClosed if self.status is Status.CLOSED else errors.AlreadyAccepted

    def _require_live(self) -> None:
        if self.status is Status.CLOSED:
            raise errors.ChallengeClosed
        if self.outcome:
            raise self.kind.over(self.game)
        if self.status is Status.PENDING:
            raise errors.NotStarted

    def _changed(self, now: datetime, **changes: Any) -> "Match":
        return replace(self, version=self.version + 1, changed_at=now, **changes)

    @property
    def _under_way(self) -> bool:
        return self.both_moved or self.series_id != self.id

    @property
    def _unaware(self) -> bool:
        """Whether the mover was not told of this turn, and cannot be taken to have seen it.

        They have if they touched the board since, or were playing at it when the turn came.
        """
        absent = self.is_away(self.turn, self.changed_at) or not self._under_way
        return self.untold and absent and not self.has_looked(self.turn)

    def _charged(self, until: datetime) -> tuple[timedelta, timedelta]:
        """All that is not the mover's fault has moved the deadline, so it is counted from that."""
        if not (self.clock and self.deadline):
            return self.taken
        (first, second), allowed = self.taken, self.allowed
        used = min(max(allowed - (self.deadline - until), timedelta()), allowed)
        return (first, second + used) if self.turn else (first + used, second)

    def _new_turn(self, now: datetime, **changes: Any) -> "Match":
        new = {"deadline": now + self.allowed, "untold": False, "unshown": False, "undo_by": None}
        turn = self._changed(now, **new, **changes)
        whole_match = self.clock and self.clock.increment
        return replace(turn, deadline=now + turn.allowed) if whole_match else turn

    def _finish(self, outcome: Outcome, now: datetime) -> "Match":
        stakes = self.stakes
        if self.rated and not outcome.reason.decides:
            stakes = Stakes.VOID if self.both_moved else Stakes.TOO_SHORT
        elif self.rated and outcome.reason is Reason.RESIGNED and not self.bound:
            stakes = Stakes.TOO_SHORT
        status = Status.CLOSED if self.status is Status.PENDING else Status.FINISHED
        return self._changed(
            now, status=status, outcome=outcome, stakes=stakes, deadline=None, undo_by=None
        )


def other_mark(mark: str) -> str:
    return "o" if mark == "x" else "x"


# Every tap asks many times where the moves lead, so the answers are kept.
@lru_cache(maxsize=2048)
def _read(variant: str, move: str) -> Any:
    return rules_for(variant).read_move(move)


@lru_cache(maxsize=8192)
def _follow(
    variant: str, moves: tuple[str, ...], rolls: tuple[int, ...]
) -> tuple[Any, tuple[Any, ...]]:
    """The position after ``moves``, before any next roll, and the moves as values.

    Each step is cached for the next.
    """
    rules = rules_for(variant)
    if not moves:
        return rules.start(), ()
    position, played = _follow(variant, moves[:-1], rolls[:-1])
    if rolls:
        position = rules.rolled(position, rolls[-1])
    move = _read(variant, moves[-1])
    return rules.play(position, move), (*played, move)
