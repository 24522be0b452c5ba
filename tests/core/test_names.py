import pytest

from starkeel.core.errors import Unusable
from starkeel.core.text.names import Names


def test_a_name_is_found_however_it_is_typed():
    names = Names(["Old Faithful", "Resolve"])
    assert (
        names.match("old_faithful", "ship"),
        names.spelled("RESOLVE"),
        names.spelled("new"),
    ) == (
        "Old Faithful",
        "Resolve",
        "new",
    )
    with pytest.raises(Unusable, match='unknown ship "Resolv". Did you mean "Resolve"'):
        names.match("Resolv", "ship")


def test_a_claimed_name_gets_the_first_free_number():
    names = Names(["wall", "Wall 3", "Kestrel 2"])
    assert [names.claim("Wall") for _ in range(2)] == ["Wall 2", "Wall 4"]
    assert [names.claim("Kestrel", numbered=True) for _ in range(2)] == ["Kestrel 1", "Kestrel 3"]
    assert [names.claim("Gate"), names.claim("gate")] == ["Gate", "gate 2"]


def test_a_numbered_name_is_never_too_long():
    assert len(Names(["x" * 200]).claim("x" * 200)) <= 200
