import threading
import time
from types import SimpleNamespace

import pytest

import starkeel
from starkeel.lab.balance.data import balance_data
from starkeel.lab.balance.study import balance
from starkeel.lab.optimize.data import optimum_data
from starkeel.lab.optimize.optimizer import optimize
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import StepLimit
from starkeel.tasks.executors import processes

HOUSE = {"rulings": {"cooldown": "wait"}}


def search(executor, progress=None):
    foe = starkeel.design(
        {"ruleset": "proposed", "house_rules": HOUSE} | starkeel.design("proposed:picket").write()
    )
    found = optimize(
        Space(foe.rules, 60), against=[foe], steps=2, seed=8, executor=executor, progress=progress
    )
    few = Space(foe.rules, 40, ban=Space(foe.rules, 40).parts[4:])
    return optimum_data(found), balance_data(
        balance(few, also=[few.budget], steps=1, seed=8, executor=executor)
    )


@pytest.fixture(scope="module")
def alone():
    return search(None)


def test_steps_stop_in_time_for_the_work_that_follows_them(monkeypatch):
    # The workers take 2 seconds to start, and a step takes 1
    clock = iter([0, 0, 3, *range(4, 20)])
    monkeypatch.setattr("starkeel.lab.search.work.time", SimpleNamespace(monotonic=clock.__next__))
    limit = StepLimit(15, None, 60)
    assert next(steps for steps in range(20) if limit.share_used(steps, 3) >= 1) == 15 - 2 - 3


def test_processes_give_the_same_result(alone):
    with processes(2) as executor:
        assert search(executor) == alone


def test_a_cluster_gives_the_same_result_though_a_worker_is_killed_at_its_task(alone, tmp_path):
    distributed = pytest.importorskip("distributed")
    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    no_pages = {f"distributed.{node}.http.routes": [] for node in ("scheduler", "worker")}
    with (
        pytest.importorskip("dask").config.set(no_pages),
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, local_directory=str(tmp_path), **local
        ) as cluster,
    ):
        victim = cluster.workers[0]
        killed = []

        def kill_when_busy():
            worker = cluster.scheduler.workers[victim.worker_address]
            deadline = time.monotonic() + 60
            while not worker.processing and time.monotonic() < deadline:
                time.sleep(0.005)
            killed.append(len(worker.processing))
            victim.process.process._process.kill()

        killer = threading.Thread(target=kill_when_busy)

        def kill_in_the_second_step(report):
            if report.doing == "Searching" and report.done > 0:
                killer.start()

        with processes(cluster=cluster.scheduler_address) as executor:
            result = search(executor, kill_in_the_second_step)
        killer.join()
    assert killed[0] > 0 and result == alone
