from rest_framework.test import APIClient

from articles.actors import SYSTEM
from readpaths.actions.tokens import create_token
from tests.factories import make_member

DRAFTS = "/api/v1/drafts/"


class TokenClient(APIClient):
    def __init__(self, user=None, scope="publish"):
        """An editor's, unless a user is given."""
        super().__init__()
        self.user = user or make_member("Editor")
        self.secret = create_token(SYSTEM, self.user, scope, "Tests")
        self.default_format = "json"
        self.credentials(HTTP_AUTHORIZATION=f"Bearer {self.secret}")


def pointers(response):
    """Where a refusal of invalid input points."""
    assert (response.status_code, response["Content-Type"]) == (400, "application/problem+json")
    return [error["pointer"] for error in response.json()["errors"]]
