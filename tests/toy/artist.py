"""Nibble in pictures, text and prose."""

from random import Random

from bot.render import parts, status
from bot.render.artist import Lesson, example
from bot.render.raster import lettering, masks
from bot.render.raster.palette import Ink
from bot.text import msg
from tests.toy.rules import Nibble

SAMPLE = "1 2"


def emblem(first_mark, seat, size):
    return masks.star(size) if seat else masks.disc(size)


def ending(scene):
    return msg("The last digit is eaten")


def draw(scene, now, say):
    canvas = parts.canvas_for(scene, parts.WIDTH, parts.HEADER + 100, say)
    status.above(canvas, scene, now, emblem, say)
    miniature(canvas, scene, parts.WIDTH // 2, parts.HEADER + 50, parts.WIDTH, 100)
    return canvas


def miniature(canvas, scene, x, y, width, height):
    canvas.paint(lettering.line(write_small(scene, None), 60, width), Ink.TEXT, x, y)


def describe(scene):
    return [msg("The row is {row}", row=write_small(scene, None))]


recite = describe


def tell(player, move):
    return msg("{player} bit off {number}", player=player, number=move)


def write_small(scene, say):
    return f"[{scene.position.digits}]"


def write(scene):
    return [[(write_small(scene, None), Ink.TEXT)]], []


def lessons():
    rules = Nibble().variant({}, Random())
    panels = ("", "1", "1 3", "1 3 2 3")
    return [Lesson(example(rules, moves), msg("Bite from the front")) for moves in panels]
