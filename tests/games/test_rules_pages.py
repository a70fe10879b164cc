import pytest
from django.utils.html import escape

from games.engine import ATTACK_TYPES, DIE_KINDS, OPTIONS, SKILLS, SPECIALS, TABLE_RULES, VARIANTS
from games.engine.wargame import WARGAME

WITH_A_PAGE = [*VARIANTS.values(), WARGAME, *OPTIONS.values()]


def test_the_skills_page_quotes_every_rule_of_the_engine(client):
    page = client.get("/rules/skills/").text
    for rule in (*DIE_KINDS.values(), *ATTACK_TYPES.values(), *SKILLS, *SPECIALS):
        assert escape(rule.text) in page


@pytest.mark.parametrize("rule", WITH_A_PAGE, ids=lambda rule: rule.id)
def test_each_variant_credits_its_author_and_marks_our_rulings(client, rule):
    address = f"/rules/variants/{rule.id}/"
    assert address in client.get("/rules/variants/").text

    page = client.get(address).text
    assert escape(rule.text) in page
    assert (rule.author or "Cheapass Games collection") in page
    for ruling in rule.house_rulings:
        assert f"House ruling</span> {escape(ruling)}" in page


def test_the_common_rules_of_a_table_do_not_apply_to_a_duel(client):
    assert TABLE_RULES.title in client.get("/rules/variants/melee/").text
    assert TABLE_RULES.title not in client.get("/rules/variants/duel/").text


def test_the_wargame_has_a_section_for_each_part_of_a_battle(client):
    page = client.get("/rules/variants/wargame/").text
    assert page.count("House ruling</span>") == sum(len(part.rulings) for part in WARGAME.sections)
    assert all(escape(part.text) in page for part in WARGAME.sections)


def test_an_unknown_variant_has_no_page(client):
    assert client.get("/rules/variants/chess/").status_code == 404


def test_a_fighters_page_explains_its_own_dice_and_no_others(client, catalogue):
    page = client.get("/fighters/bruno/").text
    assert [skill.name for skill in SKILLS if escape(skill.text) in page] == ["Berserk"]
    assert "Extra die against Pappy" in page
    assert "X is 4 to 20" in page
