"""Scenes for the picture tests, and ways to look at the result."""

from dataclasses import replace
from io import BytesIO
from itertools import cycle
from random import Random

import numpy as np
from PIL import Image

from bot.games import GAMES
from bot.render import picture
from bot.render.scene import Scene
from bot.render.theme import DEFAULT_THEME
from bot.render.words import VALUE_NAMES
from bot.text import ENGLISH


def variant(game, **options):
    return GAMES[game].variant(options, Random(0))


NTT, NTT_4, TACTIX, NIM = variant("ntt"), variant("ntt", size=4), variant("tactix"), variant("nim")
LONGEST = variant("nim", piles="25 25 25 25 25")
VARIANTS = [
    NTT,
    NTT_4,
    TACTIX,
    variant("tactix", board="6x6", rules="classic", last="loses"),
    variant("tactix", board="ring", rules="game-2"),
    variant("tactix", board="1x2"),
    variant("tactix", board="6x1", rules="game-3"),
    NIM,
    LONGEST,
    variant("nim", piles="1"),
    variant("nim", piles="1 25 11"),
    variant("nim", rules="game-1"),
    variant("nim", piles="100", rules="game-3"),
]
BLUE = DEFAULT_THEME.recoloured({"board": "#3b82f6", "first": "white", "second": "yellow"})


def match(rules, choose=None):
    """Every scene of a match, by default a random one."""
    choose = choose or Random(1).choice
    scenes = [Scene(rules, rules.start())]
    while moves := rules.moves(scenes[-1].position):
        move, scene = choose(moves), scenes[-1]
        scenes.append(Scene(rules, rules.play(scene.position, move), (*scene.moves, move)))
    return scenes


def analysed(scene):
    moves = scene.rules.moves(scene.position)
    return replace(
        scene, values=dict(zip(moves, cycle(VALUE_NAMES))), hint=moves[-1] if moves else None
    )


def opened(drawn):
    return Image.open(BytesIO(drawn.data))


def grey(scene, theme=DEFAULT_THEME):
    return np.asarray(opened(picture(scene, theme, ENGLISH)).convert("L")).astype(int)


def plainly_different(one, other):
    """How many pixels differ by a fifth of the way from black to white."""
    return int((abs(one - other) > 50).sum())


def area(image, colour):
    """How many pixels have exactly this colour."""
    return int((np.asarray(image.convert("RGB")) == tuple(colour.to_bytes(3))).all(axis=2).sum())
