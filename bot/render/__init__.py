"""Positions, reviews and ratings as pictures or text. Every function is safe in any thread."""

from bot.render.boards import picture, replay, text_board
from bot.render.chance_graph import chance_graph
from bot.render.overviews import rules_picture, sample, strip
from bot.render.raster.canvas import Picture
from bot.render.reviews import value_graph

__all__ = [
    "Picture",
    "chance_graph",
    "picture",
    "replay",
    "rules_picture",
    "sample",
    "strip",
    "text_board",
    "value_graph",
]
