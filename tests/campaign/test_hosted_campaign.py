import math
import time

import pytest

import starkeel
from starkeel.campaign.campaign import Campaign
from starkeel.campaign.hosted_campaign import HostedCampaign
from starkeel.hosting import running
from starkeel.hosting.schedule import Schedule, schedule_of, set_schedule
from starkeel.referee.game import Game
from starkeel.storage.store import Overtaken

UNION = "Terran Union"


def hosted(campaign):
    return HostedCampaign(Campaign(campaign.store))


def run(campaign, now=None):
    """Take every step that is due, and return how long it is until the next look."""
    now = now or time.time()
    while (next_look := running.play(hosted(campaign), now)) <= now:
        pass
    return next_look - now


def all_ready(campaign):
    campaign = Campaign(campaign.store)
    for name in campaign.world().empires:
        campaign.give(name, {})


def test_a_year_is_played_once_when_the_last_orders_come(sample):
    starkeel.host_schedule(sample.store.path, when_ready=True)
    run(sample)
    assert hosted(sample).due == 2
    Campaign(sample.store).give(UNION, {})
    run(sample)
    assert hosted(sample).awaited == ["Vael Clans", "Oru Concord"]
    all_ready(sample)
    slower = hosted(sample)
    run(sample)
    with pytest.raises(Overtaken):
        slower.play(run_on=False)
    assert hosted(sample).due == 3


def test_at_the_deadline_an_order_that_no_longer_holds_is_left_out(sample):
    orders = {"ships": {"Harrier": {"scrap": True}}, "fleets": {"Survey": {"course": ["Mira"]}}}
    sample.give(UNION, orders)
    sample.edit("ships", {"empire": UNION, "name": "Harrier"}, "Lost", remove=True)
    start = time.time()
    set_schedule(hosted(sample), Schedule(when_ready=True, hours=4), now=start)
    run(sample, start + 3 * 3600)
    assert (hosted(sample).due, hosted(sample).awaited) == (1, [UNION])
    run(sample, start + 4 * 3600)
    news = Campaign(sample.store).report_data(UNION)["news"][UNION]
    assert "An order was left out: Harrier is no longer one of your ships." in news
    assert "Survey: moved from Sol to Mira." in news


def test_empires_that_have_nothing_are_not_waited_for_and_no_year_runs_away(realm):
    set_schedule(hosted(realm.campaign), Schedule(when_ready=True))
    assert run(realm.campaign) == math.inf
    assert hosted(realm.campaign).due == 1
    realm.campaign = Campaign(realm.path)
    realm.ship("A")
    assert hosted(realm.campaign).awaited == ["Red"]


@pytest.fixture
def eve_of_battle(sample):
    for year in range(1, 5):
        sample.turn(year)
    all_ready(sample)
    set_schedule(hosted(sample), Schedule(when_ready=True, hours=24))
    return Campaign(sample.store)


def test_battles_go_by_standing_orders_at_first(eve_of_battle):
    run(eve_of_battle)
    assert Campaign(eve_of_battle.store).report_data(UNION)["battles"]
    assert hosted(eve_of_battle).due == 6


def test_a_battle_is_handed_out_and_comes_back_by_itself(eve_of_battle, tmp_path):
    eve_of_battle.hand_out_battles()
    assert run(eve_of_battle) < 10
    assert hosted(eve_of_battle).due == 5 and hosted(eve_of_battle).hold
    (file,) = tmp_path.glob("*.game")
    assert schedule_of(Game(file).file) == Schedule(when_ready=True, hours=24)

    Game(file.rename(tmp_path / "renamed.game")).end()
    run(eve_of_battle)
    assert hosted(eve_of_battle).due == 6
    assert len(list(tmp_path.glob("*.game"))) == 1


def test_an_undone_year_waits_for_the_referee(eve_of_battle):
    run(eve_of_battle)
    Campaign(eve_of_battle.store).undo(year=True)
    assert run(eve_of_battle) == math.inf
    assert hosted(eve_of_battle).due == 5


def test_the_public_hears_only_of_years(sample):
    sample.turn(1)
    sample.edit("ledger", {"empire": UNION, "currency": "EP", "amount": 5}, "A secret")
    sample.undo()
    sample.turn(2)
    sample.undo()
    told = []
    after = 0
    while news := hosted(sample).news(after):
        after = news.last_entry
        told += [post.splitlines()[-1] for post in news.posts]
    assert told == [
        "Year 1 has been played. Your report is on your own page.",
        "The referee took back year 2.",
    ]


def test_the_public_hears_that_a_year_has_paused_but_not_who_fights(eve_of_battle):
    before = eve_of_battle.log.entries[-1].number
    eve_of_battle.hand_out_battles()
    run(eve_of_battle)
    news = hosted(eve_of_battle).news(before)
    assert news.posts[0].splitlines()[-1] == (
        "The fleets have moved, and year 5 has yet to be finished. "
        "Look at your own page, in case you have a battle to command."
    )
    assert hosted(eve_of_battle).news(news.last_entry) is None

    # A channel that has fallen behind is not sent to a battle that is over.
    Campaign(eve_of_battle.store).fight(1)
    run(eve_of_battle)
    assert "Year 5 has been played." in hosted(eve_of_battle).news(before).posts[0]
