"""People who play in one channel, going by what it shows them."""

import asyncio
from collections import Counter, defaultdict

from bot.games import rules_for
from bot.games.rules import replay
from tests.process.boards import buttons, match_id, moves, roll
from tests.process.store import stored

_VARIANTS = [
    *[("ntt", {})] * 8,
    ("ntt", {"size": 4}),
    *[("tactix", {"board": "4x4", "rules": rules}) for rules in ("game-1", "game-2", "game-3")],
    *[("tactix", {"board": board, "last": "loses"}) for board in ("3x3", "3x4", "4x4", "4x5")],
    ("tactix", {"board": "5x4", "rules": "classic"}),
    *[("nim", {"piles": piles}) for piles in ("3 5 7", "1 3 5 7", "2 4 6 8 9")],
    *[("nim", {"rules": rules, "piles": "18"}) for rules in ("game-1", "game-2", "game-3")],
    ("nim", {"piles": "3 4 5", "last": "loses"}),
    *[(game, {"start": "fresh"}) for game in ("ntt", "ntt", "tactix", "nim")],
    *[(game, {"rules": "dice"}) for game in ("tactix", "nim")] * 2,
]
POSITIONS = [
    ("ntt", {"board": ". 1 ./. . ./. . 2"}),
    ("tactix", {"board": "oooo/o.oo/ooo."}),
    ("nim", {"board": "3 4 6"}),
]
"""The player to move does not lose, so each can be a problem."""


async def shown_by(sent, verb):
    """The answer that has such a button, unless it is a refusal or takes many seconds."""
    for _ in range(250 if await sent.answered() else 0):
        answers = [message.now for message in (*sent.followups, sent.message) if message]
        if found := [shown for shown in answers if buttons(shown, verb)]:
            return found[0]
        if any(shown.message.private_to and not shown.loading for shown in answers):
            break
        await asyncio.sleep(0.02)
    return None


class Notes:
    """What the players asked for, which the audit sets against what was stored."""

    def __init__(self, database):
        self.database = database
        self.asked = defaultdict(set)
        """By match, user and move: the versions at which it was tapped, and the commands."""
        self.undos = set()
        """The match and the version of each tap that may have taken moves back."""
        self.deeds = Counter()
        self.moves_seen = 0
        self._lengths, self._rows = {}, {}

    async def saw(self, number, length):
        played = length - (await self.row(number))["preset"]
        self.moves_seen += played - self._lengths.get(number, 0)
        self._lengths[number] = played

    async def row(self, number):
        """For the variant and the seats, which never change in a live match."""
        if number not in self._rows:
            self._rows[number] = await stored(self.database, number)
        return self._rows[number]


class Table:
    typing = 0.15
    """The share of moves that are typed."""

    def __init__(self, channel, people, notes, rng, only=None):
        """With ``only``, a match's id, they play just that match, and play it to its end."""
        self.channel, self.people, self.notes, self.rng = channel, people, notes, rng
        self._only = only
        self.unruly = only is None
        """Whether they also race, undo, resign and start new matches."""
        self._users = channel.discord.users

    @property
    def board(self):
        """The lowest board or challenge in the channel."""
        for message in reversed(self.channel.messages):
            if message.deleted or not (number := match_id(message.now)):
                continue
            playable = not message.private_to or buttons(message.now, "resign", "review")
            if playable and self._only in (None, number):
                return message
        return None

    async def bring_back(self, row):
        host = self._users[row["second_id" if row["host"] else "first_id"]]
        await self._done("board", host.slash(self.channel, f"{row['game']} board", match=row["id"]))

    async def play_out(self, row):
        while not self.board:
            await self.bring_back(row)
        while await self.step():
            pass

    async def step(self):
        """Does one thing. False when there is no match to go on with."""
        board = self.board
        shown = board and board.now
        if shown and moves(shown):
            await self.notes.saw(match_id(shown), len(moves(shown)))
        if shown and self.unruly and (following := buttons(shown, "next-leg")):
            await self._wait_for_the_second_leg(shown, following[0])
            return True
        if not shown or not shown.enabled or buttons(shown, "review", "rematch"):
            if self.unruly:
                await self._begin(shown)
            return False
        if buttons(shown, "accept"):
            await self._answer_challenge(shown)
            return True
        number = match_id(shown)
        row = await self.notes.row(number)
        seats = [self._users.get(row[seat]) for seat in ("first_id", "second_id")]
        mover, anyone = seats[len(moves(shown)) % 2], self.rng.choice(list(filter(None, seats)))
        luck = self.rng.random() if self.unruly else 1
        if mover is None:
            await self._wait_for_the_computer(shown, anyone)
        elif luck < 0.01:
            await self._resign(shown, anyone, mover)
        elif luck < 0.02:
            await self.bring_back(row)
        elif answers := buttons(shown, "answer-undo"):
            await self._undo(shown, anyone, self.rng.choice(answers))
        elif luck < 0.05 and (undo := buttons(shown, "undo")):
            await self._undo(shown, anyone, undo[0])
        elif self.rng.random() < self.typing:
            await self._type_move(shown, mover, row)
        else:
            await self._tap_move(shown, mover, anyone)
        return True

    async def _done(self, deed, *interactions):
        """Waits for the acknowledgements, and after a deferral a little for the outcome."""
        self.notes.deeds[deed] += 1
        for interaction in interactions:
            if await interaction.answered() and interaction.response in (5, 6):
                await asyncio.sleep(0.2)

    async def _begin(self, shown):
        rng, luck, host = self.rng, self.rng.random(), self.rng.choice(self.people)
        if shown and luck < 0.4 and (again := buttons(shown, "rematch", "play-again")):
            row = await self.notes.row(match_id(shown))
            players = [self._users[n] for n in (row["first_id"], row["second_id"]) if n]
            if luck < 0.25:
                taps = (user.click(shown, custom_id=again[0].custom_id) for user in players)
                await self._done("rematch", *taps)
            elif not row["variant"].startswith("ntt:4"):  # Its review is a long search.
                await self._follow(rng.choice(players).click(shown, "Review"), "retry")
            return
        if luck > 0.9:
            game, options = rng.choice(POSITIONS)
            await self._follow(host.slash(self.channel, f"{game} analyse", **options), "play-from")
            return
        game, options = rng.choice(_VARIANTS)
        if luck > 0.8 or not self.notes.deeds["ladder"]:
            await self._done("ladder", host.slash(self.channel, f"{game} ai", difficulty="ladder"))
            return
        others = [person for person in self.people if person is not host]
        if not others or rng.random() < 0.4:
            levels = ("easy", "medium") if "size" in options else ("easy", "medium", "hard")
            sent = host.slash(self.channel, f"{game} ai", difficulty=rng.choice(levels), **options)
            await self._done("ai", sent)
        elif rng.random() < 0.2:
            await self._done("open", host.slash(self.channel, f"{game} open", **options))
        else:
            options = options | {"opponent": rng.choice(others), "rated": rng.random() < 0.75}
            options["legs"] = rng.choice((1, 1, 2))
            await self._done("challenge", host.slash(self.channel, f"{game} challenge", **options))

    async def _follow(self, sent, verb):
        """Taps that button of the answer."""
        if shown := await shown_by(sent, verb):
            await self._done(
                verb, sent.user.click(shown, custom_id=buttons(shown, verb)[0].custom_id)
            )

    async def _answer_challenge(self, shown):
        row = await stored(self.notes.database, match_id(shown))
        seats = row["first_id"], row["second_id"]
        host, guest = self._users[seats[row["host"]]], self._users.get(seats[1 - row["host"]])
        guest = guest or self.rng.choice([user for user in self.people if user is not host])
        taps = [guest.click(shown, "Accept")]
        if self.unruly and self.rng.random() < 0.1:
            taps.append(host.click(shown, "Withdraw"))
        await self._done("accept", *taps)

    async def _wait_for_the_computer(self, shown, person):
        try:
            await shown.message.until(lambda version: version is not shown, seconds=1)
        except TimeoutError:
            await self._done("refresh", person.click(shown, "Refresh"))

    async def _wait_for_the_second_leg(self, shown, button):
        try:
            await self.channel.discord.until(lambda: self.board.now is not shown, seconds=1)
        except TimeoutError:
            player = self._users[(await self.notes.row(button.match_id))["first_id"]]
            await self._done("next leg", player.click(shown, custom_id=button.custom_id))

    async def _resign(self, shown, quitter, mover):
        asked = quitter.click(shown, "Resign")
        await self._done("resign", asked)
        if asked.response == 4 and buttons(question := asked.message.now, "confirm-resign"):
            await self._done("race", self._tap(shown, mover), quitter.click(question, "Resign"))

    async def _undo(self, shown, user, button):
        self.notes.undos.add((button.match_id, button.version))
        await self._done("undo", user.click(shown, custom_id=button.custom_id))

    async def _type_move(self, shown, mover, row):
        rules = rules_for(row["variant"])
        position = replay(rules, [rules.read_move(move) for move in moves(shown)])[-1]
        if rules.dice and not roll(shown):  # A board with half a move does not word its roll.
            await self._done("tap", self._tap(shown, mover))
            return
        if rules.dice:
            position = rules.rolled(position, roll(shown))
        move = str(await self._think(rules, position))
        head, _, tail = move.replace("=", ":").partition(":")
        options = {
            "ntt": lambda: {"cell": head, "number": int(tail)},
            "tactix": lambda: {"chips": move},
            "nim": lambda: {"pile": head, "take": int(tail)},
        }[row["game"]]()
        sent = mover.slash(self.channel, f"{row['game']} move", match=row["id"], **options)
        self.notes.asked[row["id"], mover.id, move].add(sent)
        await self._done("typed move", sent)
        if not (sent.message and match_id(sent.message.now)):  # Perhaps the board is out of date.
            await self._done("tap", self._tap(shown, mover))

    async def _think(self, rules, position):
        return self.rng.choice(rules.moves(position))

    async def _tap_move(self, shown, mover, anyone):
        button, luck = self._choose(shown), self.rng.random() if self.unruly else 1
        taps = [self._tap(shown, mover, button)]
        if luck < 0.05:
            taps.append(self._tap(shown, mover, button))
        elif luck < 0.1:
            taps.append(self._tap(shown, anyone))
        elif luck < 0.13 and buttons(old := self.rng.choice(shown.message.versions), "move"):
            taps.append(self._tap(old, mover))
        await self._done("race" if taps[1:] else "tap", *taps)

    def _choose(self, shown):
        halves = [button for button in buttons(shown, "pick") if button.argument]
        return self.rng.choice(buttons(shown, "move") or halves)

    def _tap(self, shown, user, button=None):
        button = button or self._choose(shown)
        if button.verb == "move":
            self.notes.asked[button.match_id, user.id, button.argument].add(button.version)
        return user.click(shown, custom_id=button.custom_id)
