import json

import pytest
from campaign_builders import GUN

from starkeel.core.errors import Refused, Unusable


def listed(realm, kind=None):
    """But for debts, unless they are asked for, as these empires have no income."""
    decisions = realm.campaign.decisions().data()["decisions"]
    if kind:
        return [each for each in decisions if each["kind"] == kind]
    return [each for each in decisions if each["kind"] != "debt"]


def ask(realm, *requests):
    realm.campaign.give("Red", {"requests": list(requests)})
    realm.play()
    return listed(realm)[0]["number"]


def test_a_request_waits_until_it_is_answered_beside_its_edit(realm):
    number = ask(realm, "Research drives", "", "Research drives")
    realm.play(2)
    assert [(each["number"], each["year"]) for each in listed(realm)] == [(number, 1)]
    assert "has not answered yet" in realm.campaign.report("Red")

    entries = len(realm.campaign.log.entries)
    realm.campaign.answer(number, "Granted.", "empires", {"name": "Red", "ftl": 2})
    assert len(realm.campaign.log.entries) == entries + 1
    assert not listed(realm)
    assert realm.report()["books"][0]["record"]["tech"]["ftl"] == 2
    assert realm.report(None)["settled"][0]["edit"] == "a change to the empire Red (ftl: 2)"
    with pytest.raises(Refused, match="settled already"):
        realm.campaign.answer(number, "Granted.")

    # It is told in this year's report and the next.
    told = []
    for _ in range(3):
        told.append(realm.report()["requests"])
        realm.play()
    answered = [{"year": 1, "about": "Research drives", "answer": "Granted."}]
    assert told == [answered, answered, []]


def test_a_bad_edit_or_a_blank_answer_settles_nothing(realm):
    number = ask(realm, "Money")
    with pytest.raises(Unusable, match="needs an answer"):
        realm.campaign.answer(number, " ")
    with pytest.raises(Unusable):
        realm.campaign.answer(number, "Yes", "ledger", {"empire": "Red", "amount": "much"})
    with pytest.raises(Unusable, match="no decision 7"):
        realm.campaign.answer(7, "Yes")
    assert len(listed(realm)) == 1


def test_the_victim_of_a_request_learns_neither_it_nor_the_answer(realm):
    number = ask(realm, "Rob them")
    theft = {"empire": "Blue", "currency": "IP", "amount": -5}
    realm.campaign.answer(number, "Your spies succeed", "ledger", theft)
    told = json.dumps(realm.report("Blue"))
    assert "A ruling" in told and "Rob" not in told and "spies" not in told


def test_ten_requests_are_the_most(realm):
    realm.campaign.give("Red", {"requests": list("abcdefghij")})
    with pytest.raises(Unusable, match="limit is 10"):
        realm.campaign.give("Red", {"requests": list("abcdefghijk")})


@pytest.mark.parametrize("at_once", [True, False])
def test_an_answer_outlives_the_undoing_of_its_year(realm, at_once):
    number = ask(realm, "Money")
    realm.campaign.answer(number, "Yes", "ledger", {"empire": "Red", "currency": "IP", "amount": 9})
    realm.campaign.undo(year=True, keep_edits=at_once)
    realm.play()
    realm.campaign.redo_edits()
    assert not listed(realm)
    assert realm.balance("IP") == 9
    assert [each["answer"] for each in realm.report()["requests"]] == ["Yes"]


def land_colonists(realm):
    realm.system("New", 0)
    realm.ship("Ark", "Passenger Cabins 4", passengers=2)
    realm.campaign.give("Red", {"ships": {"Ark": {"passengers": 0}}})
    realm.play()


def test_colonists_are_listed_until_the_system_is_theirs(realm):
    land_colonists(realm)
    realm.edit("systems", name="New", new_name="Newer")
    realm.play()
    assert [(each["year"], each["text"]) for each in listed(realm)] == [
        (1, "It has landed 2 passengers at Newer.")
    ]
    realm.edit("systems", name="Newer", owner="Red")
    assert not listed(realm)


def test_colonists_who_were_refused_are_not_listed_again(realm):
    land_colonists(realm)
    realm.campaign.answer(listed(realm)[0]["number"], "The air is poison.")
    assert realm.report()["requests"][0]["about"] == "New"
    realm.play(3)
    assert not listed(realm)


def test_a_system_is_listed_each_year_while_only_enemies_have_guns_there(realm):
    realm.system("Home", 0, owner="Red")
    realm.ship("Trader", empire="Blue")
    realm.ship("Bystander", GUN, empire="Green")
    realm.play()
    assert not listed(realm)

    realm.ship("Raider", GUN, "Stealth System 10", empire="Blue")
    realm.play()
    (siege,) = listed(realm)
    assert siege["text"] == "Home lies undefended under the guns of Blue."
    realm.campaign.answer(siege["number"], "Shells fall from nowhere.")
    assert "guns of Blue" not in json.dumps(realm.report())
    realm.play(2)
    assert [each["year"] for each in listed(realm)] == [4]

    # An ally's guns defend it.
    realm.edit("empires", name="Red", allied="Green")
    realm.edit("empires", name="Green", allied="Red")
    assert not listed(realm)


def test_a_debt_is_listed_until_it_is_paid(realm):
    realm.pay("EP", -30)
    realm.play()
    assert [each["text"] for each in listed(realm, "debt")] == ["It is 30 EP in debt."]
    realm.pay("EP", 29)
    assert [each["text"] for each in listed(realm, "debt")] == ["It is 1 EP in debt."]
    realm.pay("EP", 1)
    assert not listed(realm, "debt")
