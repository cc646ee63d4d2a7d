"""The command as a process: start-up, signals, pipes and terminals."""

import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import thelma_sym as ts
from thelma_sym.cli import COMMANDS

ROOT = Path(ts.__file__).parents[1]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def start(script, **streams):
    script = f"import sys\nfrom thelma_sym.cli import main\n{script}"
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    environment = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONUNBUFFERED": ""}
    return subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, env=environment, text=True, **streams)


def test_a_small_expression_loads_no_large_library():
    script = (
        "main(['realize', 'é & (b | c)']); print({'sympy', 'highspy', 'flint', 'tqdm', 'pysat'} & set(sys.modules))"
    )
    assert start(script).communicate(timeout=60) == ("Threshold: b + c + 2*\\xe9 >= 3\nset()\n", "")


@posix
def test_a_closed_pipe_is_silent():
    reader, writer = os.pipe()
    os.close(reader)
    process = start("sys.exit(main(['realize', 'a ^ b']))", stdout=writer)
    os.close(writer)
    assert (process.communicate(timeout=60)[1], process.returncode) == ("", 141)


@posix
def test_long_work_shows_progress_on_a_terminal_and_stops_at_ctrl_c():
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    process = start(
        "import signal, time, thelma_sym.cli.realize as command\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "command.realize = lambda f: time.sleep(100)\n"
        "sys.exit(main(['realize', 'a']))",
        stderr=terminal,
    )

    def wait_for(text):
        shown = b""
        while text not in shown:
            assert select.select([screen], [], [], 60)[0], shown
            shown += os.read(screen, 1000)

    try:
        wait_for(b"outputs")
        process.send_signal(signal.SIGINT)
        wait_for(b"thelma-sym: interrupted")
        assert (process.stdout.read(), process.wait(60)) == ("", 130)
    finally:
        process.kill()
        os.close(screen)
        os.close(terminal)


def test_a_bug_is_not_a_no(command, monkeypatch):
    monkeypatch.setattr("thelma_sym.cli.realize.realize", lambda f: 1 / 0)
    code, _, err = command("realize", "a")
    assert code == 70 and "ZeroDivisionError" in err


@pytest.mark.parametrize("words", [[], ["nothing"], ["realize", "a", "--nothing"]])
def test_a_wrong_call_points_to_the_help(command, words):
    code, _, err = command(*words)
    assert (code, err.count("\n")) == (2, 1) and "--help" in err


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_and_a_section_in_the_manual(command, capsys, name):
    with pytest.raises(SystemExit, match="0"):
        command(name, "--help")
    assert f"usage: thelma-sym {name}" in capsys.readouterr().out
    assert f"## {name}\n" in (ROOT / "doc" / "cli.md").read_text()


def test_a_printed_file_is_utf_8_on_any_terminal():
    script = "main(['convert', 'größe & b', '--to', 'csv'])"
    assert start(script, encoding="utf-8").communicate(timeout=60)[0].startswith("b,größe,y1\n")


def test_a_pla_printed_under_a_windows_code_page_is_read_back(tmp_path):
    script = "sys.stdout.reconfigure(encoding='cp1252')\nmain(['convert', 'größe & b', '--to', 'pla'])"
    with open(path := tmp_path / "g.pla", "wb") as stream:
        start(script, stdout=stream).communicate(timeout=60)
    assert ts.read_pla(path) == {"y1": ts.as_function("größe & b")}


def test_a_call_from_python_leaves_the_environment_alone(command, monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    before = dict(os.environ)
    assert command("realize", "a & b")[0] == 0 and os.environ == before
