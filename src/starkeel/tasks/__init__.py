"""Whatever waits or runs apart: threads, processes and clusters.

All of it goes through Python's `Executor` interface, which has an inline version for a browser,
where there are neither threads nor processes. Locks and events work everywhere.
"""

from concurrent.futures import Executor as Executor
from concurrent.futures import Future as Future
from threading import Event as Event
from threading import Lock as Lock
from threading import RLock as RLock
