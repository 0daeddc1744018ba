"""Positions, reviews and ratings as pictures or text. Every function is safe in any thread."""

from bot.render.boards import picture, replay, text_board
from bot.render.canvas import Picture
from bot.render.posters import rules_picture, sample, strip
from bot.render.ratings import rating_graph
from bot.render.reviews import value_graph

__all__ = [
    "Picture",
    "picture",
    "rating_graph",
    "replay",
    "rules_picture",
    "sample",
    "strip",
    "text_board",
    "value_graph",
]
