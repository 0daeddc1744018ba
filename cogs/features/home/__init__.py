"""The front door: ``/play``, and the welcome. It only leads to what other features do."""
