import os
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from workbench import InputError
from workbench.errors import IN_A_TERMINAL
from workbench.files import atomic_path, write_text
from workbench.outputs import Outputs
from workbench.progress import progress_bar


def test_a_link_stays_and_its_file_keeps_its_mode(tmp_path):
    (real := tmp_path / "real").touch(mode=0o640)
    (link := tmp_path / "link").symlink_to(real)
    write_text(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o640,
    )


def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(pipe.read_text)
        write_text(pipe, "through")
    assert (reading.result(), pipe.is_fifo()) == ("through", True)


def test_a_shells_process_substitution_is_written_to():
    reader, writer = os.pipe()
    write_text(Path(f"/dev/fd/{writer}"), "through")
    os.close(writer)
    with os.fdopen(reader) as pipe:
        assert pipe.read() == "through"


def test_a_killed_writers_partial_file_goes_and_a_live_ones_stays(tmp_path):
    program = f"""
import os, pathlib
from workbench.files import atomic_path
with atomic_path(pathlib.Path({str(tmp_path / "killed")!r})) as partial:
    partial.with_name(".tmpOfALibrary").touch()
    os._exit(1)
"""
    subprocess.run([sys.executable, "-c", program])
    assert len(list(tmp_path.iterdir())) == 1
    with atomic_path(tmp_path / "slow") as partial:
        partial.touch()
        write_text(tmp_path / "quick", "")
    assert {path.name for path in tmp_path.iterdir()} == {"slow", "quick"}


def test_a_file_that_came_during_the_work_is_not_replaced(tmp_path):
    target = tmp_path / "out"
    with pytest.raises(InputError, match="exists"), atomic_path(target, overwrite=False) as partial:
        partial.write_text("ours")
        target.write_text("theirs")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["theirs"]


def test_a_full_disk_names_the_file_and_leaves_it_as_it_was(tmp_path):
    write_text(target := tmp_path / "scores.csv", "old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        with pytest.raises(OSError, match=r"scores\.csv"):
            write_text(target, "new" * 10)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_only_our_own_unedited_files_are_replaced_or_removed(tmp_path):
    outputs = Outputs(tmp_path, ".ledger")
    for name in ("ours", "edited", "ours"):
        outputs.write_text(name, "first")
    for name in ("edited", "theirs"):
        (tmp_path / name).write_text("mine")
        with pytest.raises(InputError, match=f"{name} would be replaced"):
            outputs.write_text(name, "second")
    outputs.remove(["ours", "edited", "theirs", "absent"])
    kept = {path.name: path.read_text() for path in tmp_path.glob("[!.]*")}
    assert kept == {"edited": "mine", "theirs": "mine"}


def test_progress_goes_to_stderr_but_not_in_a_notebook(monkeypatch, capsys):
    def streams():
        progress_bar(total=1).close()
        return [bool(text) for text in capsys.readouterr()]

    assert streams() == [False, True]
    monkeypatch.setattr(type(sys.stderr), "__module__", "ipykernel.iostream")
    assert streams() == [True, False]
    monkeypatch.setenv(IN_A_TERMINAL, "1")
    assert streams() == [False, True]
