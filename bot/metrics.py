"""The figures that the Prometheus endpoint offers."""

from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 5)


class Metrics:
    def __init__(self, wanted: bool) -> None:
        self.wanted = wanted
        """Whether anyone reads them, and so whether a figure is worth a query."""
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.acknowledged = Histogram(
            "nttbot_acknowledge_seconds",
            "From receiving an interaction to Discord taking its first response",
            buckets=_SECONDS,
            registry=registry,
        )
        self.live_matches = Gauge(
            "nttbot_live_matches", "Matches under way", ["shard"], registry=registry
        )
        self.errors = Counter(
            "nttbot_errors", "Failures: storage, discord or bug", ["kind"], registry=registry
        )
        self.outbox_depth = Gauge(
            "nttbot_outbox_depth", "Messages that are due or failing", ["shard"], registry=registry
        )
        self.outbox_oldest = Gauge(
            "nttbot_outbox_oldest_seconds",
            "For how long the oldest of them has waited",
            ["shard"],
            registry=registry,
        )
        self.undeliverable = Counter(
            "nttbot_undeliverable", "Messages that were given up", ["kind"], registry=registry
        )
        self._searches = Histogram(
            "nttbot_search_seconds", "Solver time", ["lane"], buckets=_SECONDS, registry=registry
        )
        self._queues = Gauge(
            "nttbot_queue_depth", "Work that is waiting or running", ["queue"], registry=registry
        )

    def searched(self, lane: str, seconds: float) -> None:
        self._searches.labels(lane).observe(seconds)

    def watch_backups(self, age: Callable[[], float]) -> None:
        about = "Since the last good automatic backup"
        Gauge("nttbot_backup_age_seconds", about, registry=self.registry).set_function(age)

    def watch_queue(self, name: str, depth: Callable[[], int]) -> None:
        self._queues.labels(name).set_function(depth)
