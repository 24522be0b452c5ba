"""What every kind of store must do, as seen through the one path that saves to it."""

import pytest
from referee.games import SECRET

from starkeel.core.errors import Refused, Unusable
from starkeel.storage.log import Log
from starkeel.storage.memory_store import MemoryStore
from starkeel.storage.saved_game import SavedGame, store_at
from starkeel.storage.store import FileKind

CHESS = FileKind("game of chess", b"test", 2)


@pytest.fixture(params=["file", "memory"])
def store(request, tmp_path):
    location = tmp_path / "a.chess" if request.param == "file" else MemoryStore(CHESS)
    store = store_at(location, CHESS)
    log = Log(SECRET)
    log.add("start", {}, board=(8, 8))
    store.create(log, {"clock": 60})
    return store


def test_entries_and_notes_are_saved_together_and_come_back_as_plain_data(store):
    game = SavedGame(store)
    with game.saving(notes={"clock": (59, 60)}):
        game.log.add("move", {"to": "e4"})
    again = SavedGame(store)
    assert [entry.kind for entry in again.log] == ["start", "move"]
    assert again.log.entries[0].attachments["board"] == [8, 8]
    assert again.notes == {"clock": [59, 60]}


def test_a_change_that_fails_is_forgotten_everywhere(store):
    game = SavedGame(store)
    with pytest.raises(KeyboardInterrupt), game.saving(notes={"clock": 59}):
        game.log.add("move", {})
        raise KeyboardInterrupt
    for each in (game, SavedGame(store)):
        assert len(each.log.entries) == 1
        assert each.notes == {"clock": 60}


def test_of_two_changes_to_the_same_game_the_second_is_refused(store):
    first = SavedGame(store)
    second = SavedGame(store)
    with first.saving():
        first.log.add("move", {"to": "e4"})
    with pytest.raises(Refused, match="another command"), second.saving():
        second.log.add("move", {"to": "d4"})
    assert len(second.log.entries) == 1
    assert SavedGame(store).log.entries[-1]["to"] == "e4"


def test_a_note_is_replaced_only_if_nobody_has_given_it_another_value(store):
    agreeing = SavedGame(store)
    differing = SavedGame(store)
    SavedGame(store).replace_notes({"offer": "draw"})
    agreeing.replace_notes({"offer": "draw"})
    with pytest.raises(Refused):
        differing.replace_notes({"offer": "resign"})
    assert SavedGame(store).notes == agreeing.notes == {"clock": 60, "offer": "draw"}


def test_a_game_is_never_overwritten_and_is_gone_once_deleted(store):
    with pytest.raises(Unusable, match="already exists"):
        store.create(SavedGame(store).log)
    store.delete()
    with pytest.raises(Unusable, match="there is no game of chess"):
        SavedGame(store)


def test_a_store_for_another_kind_of_game_is_refused(store):
    with pytest.raises(Unusable, match="not a Starkeel game of go"):
        store_at(store, FileKind("game of go", b"SKgo", 2))
