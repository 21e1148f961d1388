"""The real command, with real processes and signals."""

import os
import random
import signal
import time
from contextlib import suppress

import psutil

from pipeline.launch.runners import direct
from tests.pipeline.jobs import call, commits, contents, start, wait_for

SMALL_UNITS = "--unit_documents=1"


def workers_of(launcher):
    found = []
    for child in psutil.Process(launcher.pid).children(recursive=True):
        with suppress(psutil.Error):
            if "pipeline.launch.runners.direct_workers" in child.cmdline():
                found.append(child)
    return found


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_a_run_survives_a_kill_a_dead_worker_and_ctrl_c(notices, expected, tmp_path):
    out, chance = tmp_path / "out", random.Random(2)

    def run_a_little():
        earlier = set(out.glob("_ampersand/commits/*"))
        launcher = start(notices, out, SMALL_UNITS, "--direct_num_workers=2")
        wait_for(
            lambda: set(out.glob("_ampersand/commits/*")) - earlier or launcher.poll() is not None
        )
        time.sleep(chance.uniform(0, 0.05))
        return launcher, workers_of(launcher)

    launcher, workers = run_a_little()
    launcher.kill()
    launcher.communicate()
    wait_for(lambda: not any(map(alive, workers)))
    assert len(workers) == 3  # two, and the process that they were forked from
    assert not (out / "_SUCCESS").exists()

    launcher, workers = run_a_little()
    workers[-1].kill()
    assert "A worker was killed" in launcher.communicate()[1]
    assert launcher.returncode == 1

    launcher, workers = run_a_little()
    os.killpg(launcher.pid, signal.SIGINT)
    assert (
        launcher.communicate()[1].strip()
        == "Interrupted. Finished documents are kept, and the same command resumes."
    )
    assert launcher.returncode == 130
    wait_for(lambda: not any(map(alive, workers)))
    assert commits(out)

    launcher = start(notices, out, SMALL_UNITS, "--direct_num_workers=2", "--runner=DirectRunner")
    summary, noise = launcher.communicate()
    assert (launcher.returncode, noise) == (0, "")
    assert "already done" in summary
    assert contents(out) == expected
    assert (out / "_SUCCESS").exists()


def test_a_workers_error_reaches_the_user_in_one_line(notices, tmp_path, monkeypatch, capfd):
    start_workers = direct.start_workers

    def block_a_table(orders, lock):
        (tmp_path / "entities").touch()
        start_workers(orders, lock)

    monkeypatch.setattr(direct, "start_workers", block_a_table)
    assert call(notices, tmp_path) == 1
    cause, advice = capfd.readouterr().err.splitlines()
    assert cause.startswith(f"ampersand run: the job stopped: Cannot write {tmp_path}/entities/")
    assert "resumes" in advice


def test_a_reader_that_stops_reading_is_met_with_silence(notices, tmp_path):
    launcher = start(notices, tmp_path, "--stop_after=extract")
    launcher.stdout.close()
    with launcher.stderr:
        assert (launcher.stderr.read(), launcher.wait()) == ("", 0)
    assert (tmp_path / "_SUCCESS").exists()


def test_a_run_loads_only_what_it_needs(notices, expected, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")

    def run(out, *flags):
        summary, imports = start(notices, tmp_path / out, *flags).communicate()
        loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
        return summary, loaded & {"torch", "apache_beam"}

    assert run("text", "--stop_after=extract", SMALL_UNITS)[1] == {"apache_beam"}
    summary, loaded = run("out", "--device=cpu")
    assert (loaded, contents(tmp_path / "out")) == ({"torch"}, expected)
    assert "Device        CPU" in summary
    summary, loaded = run("out")
    assert "nothing new" in summary
    assert "apache_beam" not in loaded
