import pytest
from campaign_builders import SECRET, Realm

import starkeel
from starkeel.campaign.chronicle import Campaign


@pytest.fixture
def realm(tmp_path):
    return Realm(tmp_path)


@pytest.fixture
def sample(tmp_path):
    return Campaign.create(tmp_path / "sample.campaign", starkeel.ruleset("guide").rules, sample=True, secret=SECRET)
