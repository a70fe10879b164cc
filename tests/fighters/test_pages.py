import pytest

from brawlboard.core.errors import NotFound
from fighters.catalogue import find_fighter
from fighters.models import Fighter
from fighters.selectors import fighter_named, names_with_recipes
from fighters.services import add_fighter
from tests.hall import event_of
from tournaments.models import SignUp

pytestmark = pytest.mark.usefixtures("catalogue")


def listed(client, **query):
    table = client.get("/fighters/", query).context["table"]
    return [row.record for row in table.paginated_rows]


def test_search_looks_at_names_and_sets(client):
    assert [each.name for each in listed(client, q="DEAD guy")] == ["Dead Guy"]
    assert len(listed(client, q="badge brawlers")) == 6


def test_search_and_look_up_set_accents_and_small_words_aside(client):
    for name in ("Zoë Prime", "Søren"):
        add_fighter(name=name)
    meant = {
        "zoe prime": "Zoë Prime",
        "soren": "Søren",
        "Ember dragon": "Ember the Dragon",
        "binkey & mittens": "Binkey and Mittens",
    }
    for typed, name in meant.items():
        assert [each.name for each in listed(client, q=typed)] == [name]
        assert fighter_named(typed).name == name
    assert "Zoë Prime" in [each.name for each in listed(client, q="zoe")]
    assert find_fighter("Ember dragon").name == "Ember the Dragon"


def test_a_look_up_never_guesses_between_two_fighters():
    for name in ("Zoë Prime", "Zoé Prime"):
        add_fighter(name=name)
    with pytest.raises(NotFound, match="Did you mean"):
        fighter_named("zoe prime")


def test_a_hidden_fighter_leaves_every_list_and_can_come_back(client, admin_client):
    mine = add_fighter(name="Mine Own", recipe="(4)")
    for _click in range(2):
        assert "is hidden" in admin_client.post("/fighters/mine-own/hide/", follow=True).text

    assert listed(client, q="mine own") == listed(client, q="mine own", show="hidden") == []
    assert "Mine Own" not in names_with_recipes()
    assert client.get("/fighters/mine-own/").status_code == 404
    assert fighter_named("Mine Own") == mine  # For the players who have it already.
    assert listed(admin_client, show="hidden") == [mine]
    assert "hidden fighter" in admin_client.post("/fighters/add/", {"name": "mine own"}).text
    assert admin_client.post("/fighters/avis/hide/").status_code == 404

    admin_client.post("/fighters/mine-own/hide/", {"show": "yes"})
    assert listed(client, q="mine own") == [mine]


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


@pytest.mark.parametrize(("text", "queries"), [("", 3), ("a", 4), ("Dead Guy", 4)])
def test_the_list_takes_few_queries_however_long(client, django_assert_num_queries, text, queries):
    with django_assert_num_queries(queries):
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


def test_a_home_made_fighter_that_nothing_uses_is_deleted_once(admin_client):
    add_fighter(name="Mine Own", recipe="(4)")
    for _click in range(2):
        page = admin_client.post("/fighters/mine-own/delete/", {"key": "k"}, follow=True)
        assert "Mine Own is deleted" in page.text

    assert not Fighter.objects.filter(name="Mine Own").exists()
    assert admin_client.post("/fighters/avis/delete/").status_code == 404


@pytest.mark.parametrize("use", ["entry", "sign-up", "ban", "art", "pick", "secret pick"])
def test_a_fighter_that_an_event_uses_is_kept(admin_client, use):
    mine, event = add_fighter(name="Mine Own", recipe="(4)"), event_of(2, "swiss-6", name="Spring")
    seats, named = event.matches.get().seats, {"fighter_name": mine.name}
    {
        "entry": lambda: event.entries.update(**named),
        "sign-up": lambda: SignUp.objects.create(event=event, name="Cy", **named),
        "ban": lambda: event.fighter_rules.create(fighter=mine, allowed=False),
        "art": lambda: event.art.create(jpeg=b"", **named),
        "pick": lambda: seats.update(**named),
        "secret pick": lambda: seats.update(secret_pick=mine.name),
    }[use]()

    assert "used in Spring" in admin_client.post("/fighters/mine-own/delete/", follow=True).text
    assert Fighter.objects.filter(pk=mine.pk).exists()
