"""``python -m bot`` is ``nttbot``."""

from bot.cli import main

if __name__ == "__main__":
    main(prog_name="nttbot")
