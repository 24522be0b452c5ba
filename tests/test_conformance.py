import functools

import pytest

from starkeel import ruleset, ruleset_names
from starkeel.conformance import CHECKS, Subject, battles, in_browsers

pytestmark = pytest.mark.parametrize("name", ruleset_names())


@functools.cache
def subject(name):
    return Subject(ruleset(name))


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_conformance(name, check, request):
    if check is battles.the_playthrough_is_unchanged and request.config.getoption("--record"):
        battles.record(subject(name))
    check(subject(name))


def test_webassembly_ends_every_battle_as_plain_python_does(name):
    in_browsers.plain_and_webassembly_agree(subject(name))


def test_there_are_six_example_designs_and_two_fleets(name):
    assert len(subject(name).designs) >= 6
    assert len(subject(name).fleets) >= 2
