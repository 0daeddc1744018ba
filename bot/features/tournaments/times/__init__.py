"""Reading a time as people type it."""
