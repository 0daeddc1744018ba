from bot.features.privacy.service import PrivacyService
from bot.features.problems.problem import Assignment
from bot.services import Service, Services


class ProblemExports(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        services[PrivacyService].match_details.append(
            lambda match: {"problem": isinstance(match.kind, Assignment) and match.kind.id}
        )
