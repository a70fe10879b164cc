"""schemathesis makes up requests from the API's own description, and holds it to its word."""

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests import lived_in
from tests.sweeps import examples

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


@pytest.fixture
def operations(transactional_db):
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", WSGIHandler())
    return [result.ok() for result in schema.get_all_operations()]


def test_every_answer_is_one_that_the_api_describes(operations):
    events = [lived_in.free_for_all(), lived_in.paired("tables")]
    tokens = {event.slug: event.entries.get(name="Ada").token for event in events}
    statuses = set()

    for operation in operations:
        cases = st.one_of(
            *(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)
        )

        @settings(
            max_examples=examples(60 if operation.body else 16),
            suppress_health_check=list(HealthCheck),
        )
        @given(case=cases, slug=st.sampled_from(sorted(tokens)), number=st.integers(1, 3))
        def ask(case, slug, number):
            # Left to chance, it would never find an event, a match or an opponent.
            case.path_parameters |= {"slug": slug}
            if number < 3 and "id" in case.path_parameters:
                case.path_parameters["id"] = number
            if number < 3 and isinstance(case.body, dict) and "opponent" in case.body:
                case.body["opponent"] = "Bo"
            headers = {"Authorization": f"Bearer {tokens[slug]}", "Accept-Encoding": "identity"}
            response = case.call(headers=headers)
            case.validate_response(response, checks=CHECKS)
            statuses.add(response.status_code)

        ask()

    assert {200, 422} <= statuses


@pytest.mark.parametrize(
    "text", ["a\0b", "a\ud800b", "9" * 5000], ids=["null", "surrogate", "long"]
)
def test_text_that_a_database_cannot_hold_is_refused_in_every_field(db, client, text):
    ada = lived_in.free_for_all().entries.get(name="Ada")
    fields = ["opponent", "result", "scores", "time", "player_fighter", "opponent_fighter"]
    bodies = [{field: text} for field in fields] + [{"record": {"variant": text, text: text}}]

    for key, body in enumerate(bodies):
        headers = {"Authorization": f"Bearer {ada.token}", "Idempotency-Key": str(key)}
        sent = {"opponent": "Cy", "result": "WW"} | body
        answer = client.post(
            "/api/v1/events/con/results", sent, "application/json", headers=headers
        )
        assert answer.status_code in (400, 404, 409, 422), body.keys()
        assert answer.json()["detail"]
