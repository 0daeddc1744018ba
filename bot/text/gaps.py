"""What fills a gap, by its name. The template tells this to translators.

A gap that is not listed, or that holds something else, is explained in a comment above its message.
"""

_MEANINGS = {
    "a player's name or mention, of any gender": (
        "player opponent host guest winner loser mover asker author"
    ),
    "several players' names": "players",
    "a whole number": (
        "count number most least fewest largest smallest lowest highest limit total size target "
        "sum roll row round rounds page pages season rank place rating seconds wins draws losses "
        "kept tested passed joined votes replies leg earlier rung rungs"
    ),
    "a percentage, with its sign": "chance share worst before after",
    "a signed number, such as +12": "change",
    "a cell, such as b2": "cell",
    "several cells": "cells",
    "a column's letter": "column",
    "a pile's letter": "pile",
    "a move in notation, such as b2=5": "move reply answer better",
    "a list of cells or of numbers": "free",
    'a list such as "your 5 on b2 and your 7 on c1"': "threats",
    'a short note, such as "twice the 2 just taken"': "why",
    'a rule set, such as "take 1 to 3"': "rules",
    "a series' score, such as 1½–½": "score",
    "a lesson's title": "title",
    "a side: Odd, Even, X, O, First or Second": "side",
    "the computer's level: Easy, Medium or Hard": "level",
    "a game's name, or after a slash its command": "game",
    "a game with its rules, such as a board's title": "variant",
    "a tournament's name": "tournament",
    "a date": "day first_day last_day date",
    'a time that Discord words by itself, such as "in 5 minutes"': "when",
    "a time zone": "zone",
    "a command to type": "command",
    "several commands": "commands",
    "an option's name, which stays English": "option",
    "something to type, which stays as it is": "example examples",
    "a link's address": "url",
    "a channel's mention": "channel",
    "a role's mention": "role",
    "the names of Discord's permissions": "permissions",
}
GAPS = {gap: meaning for meaning, gaps in _MEANINGS.items() for gap in gaps.split()}
