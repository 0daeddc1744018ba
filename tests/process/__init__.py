"""Tests of ``nttbot run`` as a real process, against the loopback Discord."""
