import pytest

from fighters.models import Fighter
from fighters.selectors import fighter_named
from fighters.services import add_fighter

pytestmark = pytest.mark.usefixtures("catalogue")


def listed(client, **query):
    table = client.get("/fighters/", query).context["table"]
    return [row.record for row in table.paginated_rows]


def test_search_looks_at_names_and_sets(client):
    assert [each.name for each in listed(client, q="DEAD guy")] == ["Dead Guy"]
    assert len(listed(client, q="badge brawlers")) == 6


def test_the_skill_filter_tells_boom_from_berserk(client):
    assert len(listed(client, skill="b")) == 7
    assert len(listed(client, skill="b", show="legal")) == 6
    assert len(listed(client, skill="+")) == 21


def test_the_list_sorts_without_regard_to_case(client):
    names = [each.name for each in listed(client, q="al", sort="name")]
    assert names.index("Alaska") < names.index("albertel") < names.index("Aldric")
    assert 'aria-sort="descending"' in client.get("/fighters/?sort=-name").text


@pytest.mark.parametrize(
    "query", [{"page": "x"}, {"sort": "nope"}, {"set": "nope"}, {"q": "\0"}, {"per_page": 9999}]
)
def test_a_senseless_address_still_gives_one_page(client, query):
    assert len(listed(client, **query)) == 40


@pytest.mark.parametrize("text", ["", "Dead Guy"])
def test_the_list_takes_three_queries_however_long(client, django_assert_num_queries, text):
    with django_assert_num_queries(3):
        client.get("/fighters/", {"q": text})


def test_an_organizer_adds_and_renames_a_fighter(admin_client):
    page = admin_client.post("/fighters/add/", {"name": "<b>龍</b>", "recipe": "(4)"}, follow=True)
    assert "<h1>&lt;b&gt;龍&lt;/b&gt;</h1>" in page.text

    address = fighter_named("<b>龍</b>").get_absolute_url()
    admin_client.post(f"{address}edit/", {"name": "Ryu", "recipe": "(6)"})
    assert (fighter_named("Ryu").recipe, fighter_named("Ryu").get_absolute_url()) == (
        "(6)",
        address,
    )


def test_a_refused_form_keeps_what_was_typed(admin_client):
    page = admin_client.post("/fighters/add/", {"name": "Bo Peep", "recipe": "(4) (Q)"}).text
    assert "Die 2" in page
    assert 'value="(4) (Q)"' in page
    assert "already" in admin_client.post("/fighters/add/", {"name": "avis"}).text


def test_an_organizer_replaces_a_house_recipe_but_no_published_one(admin_client):
    admin_client.post("/fighters/ember-the-dragon/recipe/", {"recipe": "(6) (6)"})
    assert fighter_named("Ember").recipe == "(6) (6)"
    assert admin_client.post("/fighters/avis/recipe/", {"recipe": "(6)"}).status_code == 404


@pytest.mark.parametrize("path", ["add/", "mine/edit/", "ember-the-dragon/recipe/"])
def test_only_organizers_change_fighters(client, django_user_model, path):
    add_fighter(name="Mine")
    change = {"name": "Theirs", "recipe": "(1)"}

    assert "login" in client.post(f"/fighters/{path}", change).url
    client.force_login(django_user_model.objects.create_user("scorekeeper"))
    assert client.post(f"/fighters/{path}", change).status_code == 403
    assert not Fighter.objects.filter(recipe="(1)").exists()
