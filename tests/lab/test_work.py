import threading
import time

import pytest

import starkeel
from starkeel.lab.optimizing import optimize
from starkeel.lab.optimum_report import optimum_data
from starkeel.lab.space import Space
from starkeel.lab.work import workforce


def search(executor, progress=None):
    picket = starkeel.design("proposed:picket").write()
    foe = starkeel.design({"ruleset": "proposed", "house_rules": {"rulings": {"cooldown": "wait"}}} | picket)
    result = optimize(Space(foe.rules, 60), against=[foe], steps=2, seed=8, executor=executor, progress=progress)
    return optimum_data(result)


@pytest.fixture(scope="module")
def alone():
    return search(None)


def test_processes_give_the_same_result(alone):
    with workforce(2) as executor:
        assert search(executor) == alone


def test_a_cluster_gives_the_same_result_though_a_worker_is_killed_at_its_task(alone, tmp_path):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    no_pages = {f"distributed.{node}.http.routes": [] for node in ("scheduler", "worker")}
    with (
        pytest.importorskip("dask").config.set(no_pages),
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, local_directory=str(tmp_path), **local) as cluster,
    ):
        victim, killed = cluster.workers[0], []

        def kill_when_busy():
            worker, deadline = cluster.scheduler.workers[victim.worker_address], time.monotonic() + 60
            while not worker.processing and time.monotonic() < deadline:
                time.sleep(0.005)
            killed.append(len(worker.processing))
            victim.process.process._process.kill()

        killer = threading.Thread(target=kill_when_busy)
        with workforce(cluster=cluster.scheduler_address) as executor:
            result = search(executor, lambda report: 0 < report.done < 0.9 and killer.start())
        killer.join()
    assert killed[0] > 0 and result == alone
