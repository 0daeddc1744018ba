"""Each feature's commands, buttons and screens."""
