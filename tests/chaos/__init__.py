"""Many matches on a real bot process while everything around it fails; then an audit.

``python -m tests.chaos --help`` gives the options. The seed fixes the draws, but not how the
processes interleave, so two runs with one seed are alike and not the same.
"""
