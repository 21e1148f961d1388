import os
import signal
from concurrent.futures import ThreadPoolExecutor

from distributed import Client, LocalCluster

from tests.pipeline.jobs import call, commits, contents, wait_for

LOOPBACK = {
    "host": "127.0.0.1",
    "dashboard_address": "127.0.0.1:0",
    "worker_dashboard_address": "127.0.0.1:0",
}


def test_dask_with_a_worker_killed_gives_the_rows_of_a_local_run(notices, expected, tmp_path):
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **LOOPBACK) as cluster:
        with Client(cluster) as client:
            victim = next(iter(client.run(os.getpid).values()))

        def kill_midway():
            wait_for(lambda: commits(tmp_path) >= 3)
            os.kill(victim, signal.SIGKILL)
            return commits(tmp_path)

        with ThreadPoolExecutor() as pool:
            committed = pool.submit(kill_midway)
            address = f"--dask_client_address={cluster.scheduler_address}"
            assert (
                call(notices, tmp_path, "--runner=DaskRunner", address, "--unit_documents=2") == 0
            )
            assert committed.result() < 40
    assert contents(tmp_path) == expected
    assert (tmp_path / "_SUCCESS").exists()
