"""Shapes and text turned into pixels and PNG files. Nothing here knows a game or a language."""
