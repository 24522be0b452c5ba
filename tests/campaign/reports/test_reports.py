from campaign_builders import Realm

from starkeel.campaign.reports import contents, documents, map_picture
from starkeel.files.spreadsheets.files import Spreadsheet
from starkeel.reports.formats import render


def test_reports_end_with_what_they_rest_on(tmp_path):
    realm = Realm(tmp_path, short_crew="keeps_life_support")
    turn = contents.turn_data(realm.campaign, realm.campaign.turn(1), preview=False)
    for document in (
        documents.report(realm.report()),
        documents.report(realm.report(None)),
        documents.turn_report(turn),
    ):
        assert render(document[-1:], "text").startswith("Rests on house rule")
    assert {"kind": "house rule", "name": "short_crew"} in realm.report()["rests_on"]
    assert {"kind": "reading", "name": "ports"} in realm.report()["rests_on"]


def test_a_report_gives_the_yearly_income(realm):
    realm.edit("empires", name="Red", income_ep=1200)
    assert "Yearly income 1,200 EP" in " ".join(
        render(documents.report(realm.report()), "text").split()
    )


def test_an_edit_made_after_the_reports_went_out_is_told_in_the_next(sample):
    sample.turn(1)
    sample.edit("empires", {"name": "Vael Clans", "ftl": "4"}, "Research")
    for year in 2, 3:
        sample.turn(year)
    told = [str(sample.report_data("Vael Clans", year=year)["news"]) for year in (1, 2, 3)]
    assert ["changed your record. Research" in news for news in told] == [True, True, False]


def test_the_map_names_both_fleets_in_a_square(realm):
    realm.ship("Alpha")
    realm.ship("Beta")
    svg = map_picture.picture(realm.report()).svg
    assert ">Alpha<" in svg and ">Beta<" in svg


def test_a_crowded_map_grows_until_it_can_name_every_system(realm):
    rows = [f"S-{20 * x + y},{x},{y}" for x in range(20) for y in range(20)]
    realm.campaign.take([Spreadsheet("", "\n".join(["name,x,y", *rows]))], "a map")
    assert map_picture.picture(realm.report()).svg.count(">S-") == 400
