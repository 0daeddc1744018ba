"""What this feature's controls do."""

from cogs.kit.controls import Verb


class LessonVerb(Verb):
    LEARN = "learn"
    """Opens a game's course, or one lesson, in a new message."""
    COURSE = "course"
    LESSON_CHOSEN = "lesson-chosen"
    LESSON = "lesson"
    """Shows the task at a place."""
    LESSON_KEY = "lesson-key"
    LESSON_HINT = "lesson-hint"
    LESSON_PASSED = "lesson-passed"
