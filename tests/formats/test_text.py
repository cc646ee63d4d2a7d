import gzip
import io
import os
import tempfile

import pytest

import thelma_sym as ts

AND = {"y1": ts.BooleanFunction.from_table("0001")}
WRITERS = [ts.save, ts.write_pla, ts.write_truth, ts.write_truth_csv, ts.write_opb, ts.write_blif, ts.write_verilog]


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("writer", WRITERS)
def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch, writer, failure):
    def fail(_):
        raise failure

    (path := tmp_path / "old").write_text("precious")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(ts.InputError if isinstance(failure, OSError) else KeyboardInterrupt):
        writer(ts.ThresholdElement((1, 1), 2), path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("old", "precious")]


def test_a_write_keeps_links_and_permissions(tmp_path):
    (path := tmp_path / "old").touch(0o600)
    (link := tmp_path / "link").symlink_to(path)
    ts.write_truth(AND, link)
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (True, "1000\n", 0o600)


def test_a_new_file_is_drafted_in_its_own_folder_with_ordinary_permissions(tmp_path, monkeypatch):
    """On Windows, a draft that is moved out of a private folder stays private."""
    drafts = []
    monkeypatch.setattr(os, "fsync", lambda _: drafts.extend(file for file in tmp_path.iterdir() if file.is_file()))
    ts.write_truth(AND, path := tmp_path / "new")
    (ordinary := tmp_path / "ordinary").touch()
    assert len(drafts) == 1 and path.stat().st_mode == ordinary.stat().st_mode


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="open streams have no paths")
def test_the_file_behind_an_open_stream_is_not_replaced(tmp_path):
    (log := tmp_path / "log").write_text("precious\n")
    with open(log, "a") as stream:
        ts.write_truth(AND, f"/dev/fd/{stream.fileno()}")
    assert log.read_text() == "precious\n1000\n"


@pytest.mark.parametrize("mode", ["w+", "w+b"])
def test_open_streams(mode):
    with tempfile.NamedTemporaryFile(mode) as stream:
        ts.write_pla(AND, stream)
        stream.seek(0)
        assert ts.read_pla(stream) == AND


def test_a_compressed_stream():
    with gzip.open(io.BytesIO(gzip.compress(b"1000"))) as stream:
        assert ts.read_truth(stream) == AND


def test_refusals_name_the_cause(tmp_path):
    (path := tmp_path / "latin.pla").write_bytes(".i 1\n# café".encode("latin-1"))
    for file, message in [
        (path, "latin.pla, line 2: this is not UTF-8"),
        (tmp_path / "absent", "cannot read .*absent"),
        (tmp_path, "cannot read"),
        (".i 1\n.o 1\n", "StringIO"),
        (3, "path or an open stream"),
    ]:
        with pytest.raises(ts.InputError, match=message):
            ts.read_pla(file)
    for file in (tmp_path / "no" / "folder", tmp_path, "a\0b", None):
        with pytest.raises(ts.InputError):
            ts.write_pla(AND, file)


def test_a_name_that_a_stream_cannot_encode():
    with pytest.raises(ts.InputError, match="cannot write"):
        ts.write_truth_csv("α & b", io.TextIOWrapper(io.BytesIO(), "ascii"))
