"""schemathesis makes up requests from the API's own description, and holds it to its word."""

from itertools import filterfalse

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
from tests.factories import OrganizerFactory
from tests.sweeps import examples, slow
from tournaments.api.tokens import make_token
from tournaments.events.services import create_event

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


def is_the_desks(operation):
    return operation.path.startswith("/api/v1/desk/")


def cases_of(operation):
    return st.one_of(
        *(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)
    )


@slow
def test_every_answer_is_one_that_the_api_describes(operations):
    events = [lived_in.free_for_all(), lived_in.paired("tables")]
    tokens = {event.slug: event.entries.get(name="Ada").token for event in events}
    statuses = set()

    for operation in filterfalse(is_the_desks, operations):

        @settings(
            max_examples=examples(60 if operation.body else 16),
            suppress_health_check=list(HealthCheck),
        )
        @given(
            case=cases_of(operation), slug=st.sampled_from(sorted(tokens)), number=st.integers(1, 3)
        )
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


@slow
def test_every_answer_of_the_desks_is_one_that_the_api_describes(operations):
    owner = OrganizerFactory()
    lived_in.free_for_all(owner=owner)
    slugs = ["con", *(lived_in.paired(f, f, owner).slug for f in ("tables", "single-elimination"))]
    slugs.append(create_event(slug="new", format="swiss", owner=owner).slug)
    likely = {"player": "Ada", "opponent": "Bo", "result": "WW", "format": "swiss", "slug": "next"}
    # Finishing and dropping come late, or they would leave the others nothing but refusals.
    endings = ["pair", "unpair", "drop", "disqualify", "reinstate", "finish", "reopen"]
    late = {ending: place for place, ending in enumerate(endings, 1)}
    desks = sorted(
        filter(is_the_desks, operations), key=lambda o: late.get(o.path.split("/")[-1], 0)
    )
    headers, succeeded = {"Accept-Encoding": "identity"}, set()

    for operation in desks:
        headers["Authorization"] = f"Bearer {make_token(user=owner, name='Fuzzer')}"

        @settings(
            max_examples=40 if operation.body else 12, suppress_health_check=list(HealthCheck)
        )
        @given(case=cases_of(operation), slug=st.sampled_from(slugs), number=st.integers(1, 4))
        def ask(case, slug, number):
            known = {"slug": slug} | ({"id": number, "badge": number} if number < 4 else {})
            given = case.path_parameters or {}
            case.path_parameters = {key: known.get(key, given[key]) for key in given}
            if number < 4 and isinstance(case.body, dict):
                case.body = {key: likely.get(key, value) for key, value in case.body.items()}
            response = case.call(headers=headers)
            case.validate_response(response, checks=CHECKS)
            if response.status_code < 300:
                succeeded.add(case.operation.label)

        ask()

    assert len(succeeded) > len(desks) / 2


@slow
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
