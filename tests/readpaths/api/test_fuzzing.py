"""Schemathesis makes requests from the OpenAPI document, and holds the answers to it.

For a longer or another search, set TEST_FUZZ_EXAMPLES (for each operation) or TEST_FUZZ_SEED.
"""

import json
import os
import re

import hypothesis
import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from readpaths.api.drafts.paths.examples import STEP_ID
from readpaths.models import Stage, Step
from tests.factories import make_path, make_user
from tests.pictures import upload
from tests.readpaths.api.drafts.clients import TokenClient
from tests.readpaths.api.operations import furnish

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
JSON = "application/json"
# In this process Schemathesis asks for gzip, but does not unpack it.
UNCOMPRESSED = {"Accept-Encoding": "identity"}
ODD = (
    st.sampled_from(
        [None, True, 0, -1, 2**31, 1.5, "", " ", "x" * 3000, "javascript:alert(1)", [], [[]], {}]
    )
    | st.text()
)
SEED = int(os.environ.get("TEST_FUZZ_SEED", "1"))
SEARCH = hypothesis.settings(
    max_examples=int(os.environ.get("TEST_FUZZ_EXAMPLES", "5")),
    database=None,
    deadline=None,
    phases=[hypothesis.Phase.generate],
    suppress_health_check=list(hypothesis.HealthCheck),
)


@pytest.fixture
def schema(db, settings):
    """The API in this process, and so inside the test's transaction."""
    settings.ALLOWED_HOSTS, settings.RATE_LIMIT = ["localhost", "testserver"], 0
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    schema = schemathesis.openapi.from_wsgi("/openapi.json", WSGIHandler())
    # Clients must allow for new fields, but here a field that is not described is a fault.
    for component in schema.raw_schema["components"]["schemas"].values():
        if "properties" in component:
            component["additionalProperties"] = False
    yield schema
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def status_for(case, headers):
    """Each request is undone, so that a DELETE leaves something for the next."""
    with transaction.atomic():
        response = case.call_and_validate(headers=headers | UNCOMPRESSED, checks=CHECKS)
        transaction.set_rollback(True)
    return response.status_code


def examples_of(operation, real):
    """The document's own bodies, with this site's ids in place of the made-up ones."""
    content = operation.definition.raw.get("requestBody", {}).get("content", {}).get(JSON, {})
    name = content.get("schema", {}).get("$ref", "").rpartition("/")[2]
    component = operation.schema.raw_schema["components"]["schemas"].get(name, {})
    bodies = [each["value"] for each in content.get("examples", {}).values()]
    for body in bodies or component.get("examples", ()):
        is_new = operation.method.upper() == "POST" and "slug" in body
        text = json.dumps(body | {"slug": "new"} if is_new else body)
        text = re.sub(r'"stage": "[^"]+"', f'"stage": "{real("stages/{id}")["id"]}"', text)
        text = re.sub(r'"next": "[^"]+"', f'"next": "{Stage.objects.get(order=1).uuid}"', text)
        second_step = Step.objects.get(stage__path__slug="bread", order=1)
        text = re.sub(rf'(?<!"id": )"{STEP_ID}"', f'"{second_step.uuid}"', text)
        yield json.loads(re.sub(r'"id": "[0-9a-f-]{36}"', '"id": null', text))


def spoiled(value):
    """With one odd value somewhere in it. Random bodies rarely get past the first check."""
    if not value or not isinstance(value, dict | list):
        return ODD

    def at(key):
        return (spoiled(value[key]) | ODD).map(lambda inner: replaced(value, key, inner))

    return st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))).flatmap(
        at
    )


def replaced(value, key, inner):
    changed = value.copy()
    changed[key] = inner
    return changed


def statuses_from(operation, real, token):
    where, seen = {"path_parameters": real(operation.path)}, set()
    examples = list(examples_of(operation, real))
    signed = {"Authorization": f"Bearer {token}", "If-Match": "*"}

    def with_body(body):
        return operation.Case(body=body, media_type=JSON, **where)

    cases = [
        operation.as_strategy(**where),
        operation.as_strategy(GenerationMode.NEGATIVE, **where),
        operation.as_strategy(),
        *(spoiled(body).map(with_body) for body in examples),
    ]

    @hypothesis.seed(SEED)
    @SEARCH
    @hypothesis.given(st.one_of(cases))
    def probe(case):
        seen.add(status_for(case, signed))

    if operation.label == "POST /api/v1/drafts/images/":
        plain = [operation.Case(body={"file": upload().read()}, media_type="multipart/form-data")]
    elif operation.label == "POST /api/v1/drafts/imports/":
        body = {"file": b"---\ntitle: Rye\n---\nIt is dark."}
        plain = [operation.Case(body=body, media_type="multipart/form-data")]
    else:
        plain = [*map(with_body, examples)] or [operation.Case(**where)]
    for case in plain:
        seen.update(status_for(case, headers) for headers in ({}, signed))
    probe()
    return seen


def test_no_request_meets_a_server_error_or_an_answer_that_the_document_does_not_describe(schema):
    user = make_user(is_superuser=True)
    real, token = furnish(user), TokenClient(user).secret
    make_path("Pizza")
    every = [result.ok() for result in schema.get_all_operations()]
    seen = {each.label: statuses_from(each, real, token) for each in every}
    # Whatever is in use or live cannot be deleted, hence 409.
    assert [label for label in seen if not seen[label] & {200, 201, 202, 204, 409}] == []
