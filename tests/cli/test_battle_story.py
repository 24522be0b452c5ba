def test_a_round_is_a_story_unless_its_rolls_are_asked_for(run):
    run("battle", "new", "a.game", "loe:resolute", "loe:corsair")
    resolved = run("battle", "resolve", "a.game", "--until", "fire", "--rolls").out
    assert " moves to (" in resolved and "+: " in resolved
    assert run("battle", "report", "a.game", "--rolls").out == resolved
    story = run("battle", "report", "a.game").out
    assert " to range " in story and " moves to (" not in story


def test_a_fight_is_roll_by_roll_unless_its_story_is_asked_for(run):
    fight = "fight loe:resolute loe:corsair --seed 1 --tactics usual"
    assert " moves to (" in run(*fight.split()).out
    story = run(*fight.split(), "--story").out
    assert " to range " in story and " moves to (" not in story
