"""Writes an animation frame by frame. Pillow's ``save`` would hold every frame until the end."""

from collections.abc import Iterable

from PIL import GifImagePlugin, Image, ImageChops

_END = b";"


def animation(frames: Iterable[Image.Image], milliseconds: Iterable[int]) -> bytes:
    """The frames share one size and one palette. Each is stored as the box in which it differs."""
    parts: list[bytes] = []
    previous = None
    for frame, duration in zip(frames, milliseconds, strict=True):
        if previous is None:
            parts += GifImagePlugin.getheader(frame, info={"loop": 0, "optimize": False})[0]
            box = (0, 0, *frame.size)
        else:
            box = ImageChops.subtract_modulo(frame, previous).getbbox() or (0, 0, 1, 1)
        changed = GifImagePlugin.getdata(frame.crop(box), box[:2], duration=duration)
        parts += changed
        changed.clear()  # The list belongs to a class, which lingers until a full collection.
        previous = frame
    return b"".join([*parts, _END])
