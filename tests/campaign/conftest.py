import pytest
from campaign_builders import SECRET, Realm

import starkeel
from starkeel.campaign.campaign import Campaign
from starkeel.core.rulebook.rules import Rules


@pytest.fixture
def realm(tmp_path):
    return Realm(tmp_path)


@pytest.fixture
def sample(tmp_path):
    return Campaign.create(
        tmp_path / "sample.campaign",
        Rules.as_written(starkeel.ruleset("guide")),
        sample=True,
        secret=SECRET,
    )
