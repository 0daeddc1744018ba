"""The solvers of Numerical Tic-Tac-Toe. docs/ntt-solver.md gives the method."""
