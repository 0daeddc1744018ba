"""The console front end: matches at one keyboard, with no token and no database."""
