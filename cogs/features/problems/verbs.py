"""What this feature's controls do."""

from cogs.kit.controls import Verb


class ProblemVerb(Verb):
    POST_PROBLEM = "post-problem"
    SOLVE = "solve"
    SOLVERS = "solvers"
    SOLVERS_PAGE = "solvers-page"
