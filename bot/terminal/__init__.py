"""The console front end: matches and reports on positions, with no token and no database."""
