"""The store and the journal on an ordinary folder. A new Store on it stands for a power cut."""

import os
import struct
from pathlib import Path

import pytest

from tminus.logs import logfile
from tminus_clock.storage import catalogue, crashes, files, records, recovery, shelf, uploads
from tminus_clock.storage.store import Store
from tminus_rules import GAMES, BadInput
from tminus_rules.session import Session
from tools.torture import games, logs
from tools.torture.games import listing, picture
from tools.torture.random_play import Chance


@pytest.fixture
def store(tmp_path):
    return Store(str(tmp_path / "clock"))


def played(store, game="chess", count=100):
    journal = shelf.create(store, games.setup_for(game, long=True))
    games.play_and_save(journal, Chance(5), count)
    return journal


def reopened(store, game_id):
    return shelf.open_game(Store(store.root), game_id)


def download(store, game_id):
    return b"".join(store.read(game_id, at, 100) for at in range(0, store.size(game_id), 100))


def flip(path, at):
    data = bytearray(Path(path).read_bytes())
    data[at] ^= 0x10
    Path(path).write_bytes(data)
    return bytes(data)


def upload(store, data):
    uploads.begin(store)
    uploads.append(store, data[:50])
    uploads.append(store, data[50:])
    return recovery.finish_upload(store)


@pytest.fixture
def acts(monkeypatch):
    """Each action that any session takes from now on."""
    taken, act = [], Session.act
    monkeypatch.setattr(Session, "act", lambda *args: taken.append(args[1]) or act(*args))
    return taken


@pytest.mark.parametrize("game", GAMES)
def test_a_game_comes_back_whole_from_its_snapshot(store, game, acts):
    journal = played(store, game, 900)
    acts.clear()
    back = reopened(store, journal.id)
    assert picture(back.session) == picture(journal.session)
    assert back.warning is None
    assert len(acts) < 150


@pytest.mark.parametrize("harm", ["missing", "damaged", "another release", "another game"])
def test_a_useless_snapshot_falls_back_to_the_log(store, harm, acts):
    other = played(store, "time-hack", 300)
    journal = played(store, count=600)
    path = store.snapshot_path(journal.id)
    if harm == "missing":
        os.remove(path)
    elif harm == "damaged":
        flip(path, 60)
    elif harm == "another game":
        os.replace(store.snapshot_path(other.id), path)
    else:
        files.replace(path, files.sealed(["0.0.0"] + files.read_sealed(path, list)[1:]))
    acts.clear()
    back = reopened(store, journal.id)
    assert (picture(back.session), back.warning, len(acts)) == (picture(journal.session), None, 600)
    games.settle(back)
    acts.clear()
    reopened(store, journal.id)
    assert acts == []


def test_damage_under_a_snapshot_keeps_what_came_before_it(store):
    journal = played(store, count=600)
    journal.flush()
    whole = logfile.parse(download(store, journal.id))
    damaged = flip(store.log_path(journal.id), 1000)
    store = Store(store.root)
    copy = shelf.open_game(store, journal.id)
    sound = logfile.parse(download(store, copy.id))
    assert 970 <= copy.end.size <= 1000
    assert sound.records == whole.records[: len(sound.records)]
    assert copy.warning == (
        f"Game 1 is damaged. Its first {len(sound.records)} records go on as game 2"
    )
    games.play_and_save(copy, Chance(1), 50)
    assert download(store, journal.id) == damaged
    assert [(game["id"], game["damaged"]) for game in listing(store)] == [(2, False), (1, True)]
    assert catalogue.last_played(store) == 2
    assert picture(reopened(store, 2).session) == picture(copy.session)


def test_no_change_to_one_byte_of_the_tail_goes_unnoticed(store):
    journal = played(store, count=6)
    path = store.tail_path(journal.id)
    for at in range(os.path.getsize(path)):
        flip(path, at)
        back = reopened(store, journal.id)
        assert back.warning or picture(back.session) == picture(journal.session)
        flip(path, at)


def test_a_half_written_fold_is_completed_from_the_tail(store):
    journal = played(store, count=6)
    files.write(store.log_path(journal.id), journal.unfolded[:11], "ab")
    back = reopened(store, journal.id)
    games.play_and_save(back, Chance(2), 60)
    assert back.warning is None
    assert picture(reopened(store, journal.id).session) == picture(back.session)


def test_a_record_that_the_rules_refuse_leaves_no_trace(store):
    setup = games.setup_for("chess")
    log = logfile.Log(setup, [(0, ("start", 1)), (900, ("press", 1)), (700, ("warp", 9))])
    files.write(store.log_path(1), logfile.encode(log))
    journal = shelf.open_game(store, 1)
    assert (journal.end.count, journal.session.ran_ms) == (2, 900)
    assert journal.warning


def test_a_download_in_mid_game_is_a_prefix_of_every_later_one(store):
    journal = shelf.create(store, games.setup_for("chess"))
    earlier = b""
    for _ in games.play(journal, Chance(4), 80):
        journal.session.wait(4000)
        games.settle(journal)
        data = download(store, journal.id)
        assert data.startswith(earlier)
        assert picture(logfile.parse(data).replay()) == picture(journal.session)
        earlier = data


def test_several_games_wait_their_turn(store):
    pictures = {}
    for game in GAMES:
        journal = played(Store(store.root), game, 30)
        pictures[journal.id] = picture(journal.session)
    for game_id in (2, 1, 3):
        assert picture(shelf.open_game(store, game_id).session) == pictures[game_id]
        assert catalogue.last_played(store) == game_id
    assert [game["game"] for game in listing(store)] == list(reversed(GAMES))


def test_the_list_tells_the_date_the_ending_and_the_download(store):
    journal = shelf.create(store, games.setup_for("chess"))
    for action in (("date", "2026-03-14"), ("start", 1), ("end",)):
        catalogue.mark_downloaded(store, 1, store.size(1))
        assert listing(store)[0]["downloaded"]
        assert journal.session.act(action) is None
        journal.record(action)
        games.settle(journal)
    listed = {"id": 1, "game": "chess", "players": 3, "size": store.size(1)}
    listed |= {"downloaded": False, "damaged": False, "who": "", "progress": ""}
    assert listing(Store(store.root)) == [listed | {"date": "2026-03-14", "finished": True}]
    flip(store.root + "/games/0001.card", 3)
    assert listing(Store(store.root)) == [listed | {"date": "", "finished": False}]


def test_a_deleted_game_leaves_nothing_and_its_number_is_not_used_again(store):
    journal = played(store, count=300)
    shelf.delete(store, journal.id)
    games.play_and_save(journal, Chance(1), 40)
    assert os.listdir(store.root + "/games") == os.listdir(store.root + "/live") == []
    assert catalogue.last_played(store) is None
    with pytest.raises(BadInput, match="there is no game 1"):
        shelf.delete(store, 1)
    assert played(store).id == 2


def test_an_upload_appears_only_once_it_is_verified(store):
    journal = played(store, "t-minus", 300)
    data = download(store, journal.id)
    with pytest.raises(BadInput, match=r"not stored: record 300, at byte \d+, is damaged"):
        upload(store, data[:-1])
    with pytest.raises(BadInput, match="not a clock's log"):
        upload(store, b"game chess players=2\n" * 9)
    assert store.ids() == [1]
    assert upload(store, data) == 2
    assert listing(store)[0]["downloaded"]
    assert picture(shelf.open_game(store, 2).session) == picture(journal.session)


def test_an_upload_past_the_limit_is_dropped(store):
    uploads.begin(store)
    with pytest.raises(BadInput, match="no room"):
        uploads.append(store, bytes(records.MAX_LOG_BYTES + 1))
    assert not os.path.exists(store.upload_path)


def test_a_newer_format_is_refused_by_name_and_left_alone(store):
    journal = played(store)
    journal.flush()
    path = Path(store.log_path(journal.id))
    newer = records.MAGIC + struct.pack("<H", 2) + path.read_bytes()[8:]
    path.write_bytes(newer)
    with pytest.raises(BadInput, match="log format 2, and this release reads up to format 1"):
        reopened(store, journal.id)
    assert download(Store(store.root), journal.id) == path.read_bytes() == newer


def test_a_game_stops_taking_actions_at_its_limit(store):
    journal = played(store, count=3)
    assert journal.refusal() is None
    journal.end.count = records.MAX_RECORDS
    assert journal.refusal() == "This game has reached its size limit"


def test_erases_wait_for_a_quiet_time_within_the_bound(store):
    journal = shelf.create(store, games.setup_for("chess"))
    journal.session.act(("start", 1))
    journal.record(("start", 1))
    journal.service(1000, False)
    assert (files.size_of(store.tail_path(1)), journal.due_in_ms(1000)) == (-1, 300)
    journal.service(1300, False)
    assert reopened(store, 1).end.count == 1
    assert journal.due_in_ms(1300) == 4000


def test_settings_are_stored_whole_or_named_as_damaged(store):
    assert store.read_settings() is None
    store.write_settings({"players": games.NAMES})
    assert store.read_settings() == {"players": games.NAMES}
    flip(store.root + "/settings", 14)
    with pytest.raises(BadInput, match="settings is damaged"):
        store.read_settings()


def test_only_the_newest_crashes_are_kept(store):
    for number in range(6):
        crashes.add(store, "x" * 5000 + str(number))
    assert [(len(text), text[-1]) for text in crashes.read(store)] == [(900, n) for n in "2345"]
    crashes.clear(store)
    assert crashes.read(store) == []


def test_a_crash_that_repeats_is_noted_once(store):
    for text in ("first", "again", "again", "again, with more"):
        crashes.add(store, text)
    assert crashes.read(store) == ["first", "again, with more"]


def test_two_restarts_set_the_last_game_aside(store):
    crashes.note_restart(store)
    played(store, count=1)
    crashes.note_restart(store)
    assert not crashes.set_aside(store, 1)
    crashes.note_restart(store)
    assert (crashes.set_aside(store, 1), crashes.set_aside(store, 2)) == (True, False)
    store.clear_restarts()
    assert not crashes.set_aside(store, 1)


def test_spoilt_logs_get_a_clear_error(store):
    assert min(logs.run(store.root, 2, 200).values()) > 0


def test_past_a_few_names_their_text_stays_in_the_log(store):
    journal = shelf.create(store, games.setup_for("t-minus"))
    texts = {number: chr(0x4E00 + number) * 40 if number % 9 else "bar" for number in range(1, 201)}
    for number, text in texts.items():
        assert not journal.session.act(("name", "moment", number, text))
        journal.record(("name", "moment", number, text))
        journal.service(number * 1000, True)
    for session in (journal.session, shelf.open_game(store, journal.id).session):
        assert {number: session.name_of("moment", number) for number in texts} == texts
        assert sum(map(len, session.names.values())) < 500
        assert len(session.unnamings()) == 200
        assert "at most 200" in session.refusal(("name", "stake", 1, "One more"))
