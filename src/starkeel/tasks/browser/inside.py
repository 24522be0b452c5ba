"""What a web worker does with each message that the app sends it."""

import importlib
import pickle
from typing import Any

from starkeel.tasks.browser import messages, pool
from starkeel.tasks.browser.pool import HelperPool, tell_app
from starkeel.tasks.work import Reporter, do_work


def serve(data: Any) -> None:
    match pickle.loads(data.to_bytes()):
        case messages.Prepare(modules):
            for module in modules:
                importlib.import_module(module)
            tell_app(messages.Ready())
        case messages.Start(work):
            _do_job(work)
        case messages.Task(_, number, call):
            tell_app(messages.Done(number, pickle.dumps(_outcome_of(call))))


def _do_job(pickled: bytes) -> None:
    pool.current = HelperPool()
    reporter = Reporter(lambda changes: tell_app(messages.StatusUpdate(changes)), pool.current.stop)
    work, arguments = pickle.loads(pickled)
    do_work(reporter, work, arguments)


def _outcome_of(call: bytes) -> object:
    try:
        return pickle.loads(call)()
    except Exception as error:  # the job raises it, as it would one from a process
        return error
