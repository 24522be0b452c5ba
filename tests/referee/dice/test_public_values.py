import pytest
from hypothesis import given
from hypothesis import strategies as st
from referee.exports import finished, resealed

from starkeel.core.errors import Refused, Unusable
from starkeel.referee.dice.public_values import public_number
from starkeel.referee.exports import verify


@pytest.mark.parametrize(
    "typed",
    [
        "4127",
        "forum roll 4127",
        "Forum roll: #4127.",
        " 0004127\n",
        "+4127",
        "-4127",
        "4,127",
        "4'127",
        "4\u202f127",
        "\uff14\uff11\uff12\uff17",
        "\u0664\u0661\u0662\u0667",
        "\u200b41\u200d2\u00ad7\ufeff",
        "4\ufe0f\u20e3127",
    ],
)
def test_only_the_number_counts_however_it_is_written(start, typed):
    game = start()
    game.lock()
    game.resolve(mix=typed)
    assert game.history.latest["mix"] == "4127"


@pytest.mark.parametrize(
    "typed",
    [
        "",
        " ",
        "heads",
        "1d100: 41",
        "41 27",
        "4 127",
        "4.127",
        "41,27",
        "4,1277",
        "4127\u00b2",
        "9" * 101,
    ],
)
def test_a_value_with_no_number_or_several_is_refused(start, typed):
    game = start()
    game.lock()
    with pytest.raises(Unusable, match="public value"):
        game.resolve(mix=typed)
    assert game.round == 0


@given(
    st.integers(0, 10**30),
    st.text(st.characters(categories=["L", "Z", "Cf", "P", "S"]), max_size=9),
)
def test_no_words_around_a_number_change_it(number, words):
    assert public_number(f"{words} {number:,} {words}") == str(number)


@pytest.mark.parametrize("mix", ["roll 7", "07", "7 ", 7])
def test_a_new_round_cannot_have_been_mixed_with_text(start, mix):
    game = start()
    game.lock()
    game.history.play([{}, {}], mix, None, 1)
    game.history.end()
    data = {"format": "starkeel battle", "version": 1, "secret": game.log.secret.text}
    data |= {
        "commitment": game.log.secret.commitment,
        "log": [dict(entry.data) for entry in game.log],
    }
    with pytest.raises(Refused, match="only a number may count|where its dice came from"):
        verify(resealed(data))

    # Dressed as an old game, it gets an old game's warning.
    for entry in data["log"]:
        entry.pop("version", None)
    if isinstance(mix, str):
        assert any("free text" in warning for warning in verify(resealed(data)).warnings)


def test_zero_is_a_public_value(start):
    game = start()
    digest = game.lock()
    game.resolve(mix="000")
    assert verify(finished(game), [digest]).notes[-1] == 'Round 1: mixed with the public value "0".'
