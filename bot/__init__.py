"""nttbot: Numerical Tic-Tac-Toe, TacTix and Nim on Discord."""
