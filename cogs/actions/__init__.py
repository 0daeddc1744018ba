"""What a command or a tap does: call a service, then show the result."""
