"""Ways in which a referee might post a value, and still choose afterwards."""

import pytest
from referee.exports import finished
from referee.games import duel

import starkeel
from starkeel.core.errors import Refused, Unusable
from starkeel.referee.exports import export, verify
from starkeel.referee.verification.posts import Posted, posts_in, read_posts
from starkeel.reports.formats import FORMATS

HOLD = {"Picket": {"hold": True}}
VALUE = "0123456789abcdef" * 4
OTHER = "fedcba9876543210" * 4


@pytest.fixture
def game(start):
    """The ships begin far apart, so it lasts."""
    return start(duel(apart=200))


def post(round, digest):
    return f"Duel: the orders for round {round} are locked\nThis digest fixes them:\n{digest}"


def warnings(game, *posts):
    return "\n".join(verify(finished(game), posts).warnings)


@pytest.mark.parametrize("format", [*FORMATS, "json"])
def test_an_honest_thread_passes_in_every_format_and_a_swapped_digest_does_not(run, write, format):
    options = ["--json"] if format == "json" else ["--format", format]
    title = "Seal Team's round 9 digest"
    thread = [
        run(
            "battle", "new", "g", "proposed:picket", "proposed:raider", "--title", title, *options
        ).out
    ]
    thread.append(run("battle", "resolve", "g", "--rounds", "2", *options).out)
    thread.append("Ann: when do you lock round 7? I want my digest.")
    thread.append(run("battle", "lock", "g", *options).out)
    thread.append(run("battle", "resolve", "g", "--mix", "5", *options).out)
    run("battle", "end", "g")
    run("battle", "export", "g", "g.json")
    honest = "\n".join(thread)
    ran = run("battle", "verify", "g.json", "--published", write("thread.txt", honest), "--json")
    assert (ran.status, ran.json["warnings"], ran.json["published"]) == (0, [], 5)

    _, first_round, _, lock, *_ = starkeel.Game("g").log
    ran = run(
        "battle",
        "verify",
        "g.json",
        "--published",
        write("thread.txt", honest.replace(lock.seal, first_round.seal)),
    )
    assert ran.status == 1
    assert "posted as the digest of round 3, but it is the seal after round 1" in ran.err


def test_another_rounds_digest_is_no_digest_of_this_one(game):
    first = game.lock()
    game.resolve(mix="1")
    game.lock()
    game.resolve(mix="2")
    with pytest.raises(Refused, match="digest of round 2, but it is the digest of round 1"):
        warnings(game, post(1, first), post(2, first))


def test_each_mixed_round_without_a_posted_digest_is_named(game):
    digests = []
    for number in "123":
        digests.append(game.lock())
        game.resolve(mix=number, rounds=2)
    early = export(game)
    found = verify(finished(game), [digests[1], game.log.entries[2].seal, early])
    assert [warning[:18] for warning in found.warnings] == [
        "Round 1 was mixed ",
        "Round 5 was mixed ",
    ]
    assert "Rounds 2, 4 and 6 ran on with the public value" in found.notes[-1]
    assert warnings(game, *digests) == ""


@pytest.mark.parametrize(
    "change", [lambda game: game.give(0, HOLD), lambda game: game.edit("Picket", {"hull": 3})]
)
def test_unlocking_after_the_digest_was_posted(game, change):
    first = game.lock()
    game.undo(step=True)
    change(game)
    second = game.lock()
    game.resolve(mix="5")
    for posted in (first, post(1, first)):
        with pytest.raises(Refused, match="that lock was taken back"):
            warnings(game, posted)
    assert "Round 1 was locked 2 times" in warnings(game, post(1, first), post(1, second))


def test_locking_the_same_orders_again_keeps_the_digest_good(game):
    first = game.lock()
    game.undo(step=True)
    game.lock()
    game.resolve(mix="5")
    assert warnings(game, post(1, first)).startswith("Round 1 was locked 2 times")


def test_an_undone_round_that_is_played_again_as_it_was_raises_no_doubt(game):
    digest = game.lock()
    game.resolve(mix="5")
    game.undo()
    game.resolve()
    assert warnings(game, post(1, digest)) == ""


def test_other_orders_after_seeing_the_dice(game):
    digest = game.lock()
    game.resolve(mix="5")
    report = starkeel.report(game.report())
    game.undo()
    game.give(0, HOLD)
    game.resolve()
    with pytest.raises(Refused, match="that lock was taken back"):
        warnings(game, post(1, digest))
    in_the_open = warnings(game, post(1, digest), report)
    assert "not played with the orders and ships that its posted digest fixed" in in_the_open
    assert "took a public value with its orders open" in in_the_open


def test_a_number_that_was_known_at_the_lock(game):
    first = game.lock()
    game.resolve(mix="5")
    game.give(0, HOLD)
    second = game.lock()
    game.resolve(mix="5")
    assert "Round 2 was locked after its public value had been used for round 1" in warnings(
        game, first, second
    )


def test_orders_slipped_into_a_run(game):
    digest = game.lock()
    game.resolve(mix="5")
    game.history.play([HOLD, {}], "5", None, 1)
    game.store.write(game.log, 3, {}, {})
    assert "Round 2 took a public value with its orders open." in warnings(game, digest)


def test_another_number_or_none_after_the_first_did_not_suit(game):
    first = game.lock()
    game.resolve(mix="5")
    game.undo()
    game.history.play([{}, {}], "6", None, 1)
    game.store.write(game.log, 4, {}, {})
    second = game.lock()
    game.resolve()
    assert warnings(game, first, second).splitlines() == [
        "Round 1 was undone, and its dice were then taken from another source.",
        "Round 2 was locked, but took no public value as others did. Was one drawn for it?",
    ]


def test_it_is_said_how_much_of_the_game_the_posts_fix(game):
    game.resolve(rounds=3)
    data = finished(game)
    for value, reach in [
        (data["commitment"], "only the secret is fixed"),
        (data["log"][1]["seal"], "Rounds 2 to 3 came after the last seal"),
        (data["log"][3]["seal"], "Every round is fixed"),
    ]:
        assert reach in verify(data, [value]).document()[2].text


def test_ending_the_battle_after_the_lock(game):
    digest = game.lock()
    assert warnings(game, digest) == "Round 1 was locked, but the battle ended without it."


@pytest.mark.parametrize(
    "damage",
    [
        lambda d: d[:-1],
        lambda d: d + "0",
        lambda d: d[:9] + "\u0430" + d[10:],
        lambda d: d[:20] + "...",
    ],
)
def test_a_damaged_digest_is_named(game, damage):
    digest = game.lock()
    game.resolve(mix="5")
    found = warnings(game, game.log.secret.commitment, post(1, damage(digest)))
    assert "its digest is not among the published values" in found
    assert found.endswith(f"could not be checked: {damage(digest).rstrip('.')}")


@pytest.mark.parametrize(
    ("text", "as_digest", "round"),
    [
        ("{}", False, None),
        ("Digest for round 3: {}", True, 3),
        ("[b]ROUND 3 DIGEST[/b]\n[code]{}[/code]", True, 3),
        ("Round 3's digest (a seal): {}", True, 3),
        ("Orders locked for round 3.\n{}", True, 3),
        ("{} is the digest of round 3", True, 3),
        ("After round 2, digest for round 3: {}", True, 3),
        ("Round 2 is done. Here is the digest={}", True, None),
        ("I locked round 3 earlier. The seal: {}", False, None),
        ("When do you lock?\n{}", False, None),
        ('<h1>round 3 locked</h1><input value="' + OTHER + '"><p>{}</p>', True, 3),
        ("https://forum.example/?sid=" + OTHER + " {}", False, None),
    ],
)
def test_what_a_value_was_posted_as(text, as_digest, round):
    assert posts_in(text.format(VALUE)).posted == [Posted(VALUE, as_digest, round)]


@pytest.mark.parametrize("cut", [" ", "\n", "\r\n> ", "\u200b", "<wbr>", "<br>", "\u00ad"])
def test_a_value_that_a_forum_has_broken_is_put_together(cut):
    posts = posts_in(f"a bad {VALUE[:42].upper()}{cut}{VALUE[42:]} face")
    assert (posts.values, posts.damaged) == ([VALUE], [])


@pytest.mark.parametrize("text", ["", "no codes here", VALUE[1:]])
def test_posts_with_no_whole_value_cannot_be_used(text):
    with pytest.raises(Unusable, match="commitment, digest or seal"):
        read_posts([text])
