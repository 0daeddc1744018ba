"""Each feature's values, rules, queries and use cases. There is no Discord here."""
