"""The words that name the cells of a 3×3 board."""

from bot.text import msg_in

# Translators: not shown, but read from what a player types. List, with commas between, every
# word for the top row: each gender, case and everyday spelling. Case and accents are ignored.
# Words may be typed in any order, and with no space between them, as in Japanese.
_TOP = msg_in("cell words", "top, upper, up")
# Translators: every word for the bottom row, with commas between; see "top, upper, up".
_BOTTOM = msg_in("cell words", "bottom, lower, down")
# Translators: every word for the left column, with commas between; see "top, upper, up".
_LEFT = msg_in("cell words", "left")
# Translators: every word for the right column, with commas between; see "top, upper, up".
_RIGHT = msg_in("cell words", "right")
# Translators: every word for the middle row, the middle column or the centre, with commas between.
_MIDDLE = msg_in("cell words", "middle, mid, centre, center")
# Translators: words that are skipped in a cell's name, with commas between: articles,
# prepositions, particles, and words such as "corner" or "cell" ("en haut à gauche", "左の上").
_SKIPPED = msg_in("cell words", "the, in, at, corner, cell")
# Translators: an example of what to type for b1. Use only words from the lists of "cell words".
EXAMPLE = msg_in("cell words", "top middle")
