import json
from pathlib import Path

import pytest
from django.core.management import call_command
from jsonschema import Draft202012Validator

COMMITTED = Path(__file__).parents[3] / "docs/openapi.json"
REWRITE = "readpaths spectacular --format openapi-json --file docs/openapi.json"
SLUGS = {
    "guides": "baking",
    "paths": "bread",
    "articles": "water",
    "categories": "basics",
    "tags": "yeast",
    "authors": "the-editors",
}


def test_the_document_is_valid_and_generated_without_a_warning(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "openapi.yaml")
    assert "/api/v1/paths/{slug}/" in (tmp_path / "openapi.yaml").read_text()


def test_the_committed_document_is_the_one_that_is_served(client):
    same = client.get("/openapi.json").json() == json.loads(COMMITTED.read_text())
    assert same, f"docs/openapi.json has drifted from the code. Run: {REWRITE}"


@pytest.mark.any_database
def test_the_document_is_the_same_for_every_site(installation, client):
    elsewhere = {"READPATHS_LANGUAGES": "ja,fr,en", "READPATHS_BASE_URL": "https://paths.example"}
    written = installation.run("spectacular", "--format=openapi-json", **elsewhere).stdout
    assert json.loads(written) == client.get("/openapi.json").json()


def test_real_responses_match_their_schemas_exactly(bread, client):
    document = client.get("/openapi.json").json()
    for schema in document["components"]["schemas"].values():
        schema["additionalProperties"] = False
    statuses = set()
    for route, operations in document["paths"].items():
        if "/drafts/" in route:
            continue
        url = route.format(slug=SLUGS.get(route.split("/")[3]))
        for query in ("", "?lang=id", "?lang=fr", "?page=9", "?page_size=1"):
            response = client.get(url + query)
            described = operations["get"]["responses"][str(response.status_code)]
            schema = described["content"][response["Content-Type"]]["schema"]
            validator = Draft202012Validator(schema | {"components": document["components"]})
            validator.validate(response.json())
            statuses.add(response.status_code)
    assert statuses == {200, 400, 404}
