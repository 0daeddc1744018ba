"""The ``learn`` courses, and the tutor who sets and judges their tasks."""
