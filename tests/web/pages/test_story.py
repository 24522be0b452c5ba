import html
import re

from starkeel.referee.game import Game


def follow(client, page, words):
    query = re.search(rf'href="([^"]*)" data-swap>{words}<', page.text)[1]
    return client.get(page.url.path + html.unescape(query))


def test_the_table_tells_a_story_copies_it_as_one_post_and_has_every_roll(referee, workspace):
    game = Game.create(workspace / "a.game", ["loe:battle-line", "loe:carrier-group"])
    for _ in range(3):
        game.resolve()

    story = referee.get("/table/game?file=a.game&view=0&format=discord")
    assert " to range " in story.text and " moves to (" not in story.text
    assert "The nearest enemies are" in story.text and "Post 1 of" not in story.text

    rolls = follow(referee, story, "Show every roll")
    assert " moves to (" in rolls.text and "For Battle Line alone." in rolls.text
    assert " moves to (" not in follow(referee, rolls, "Show the story").text
