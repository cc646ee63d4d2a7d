import os
from unittest import mock

from thelma_sym.cli import jobs


def test_the_workers_are_capped_at_what_windows_takes(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    monkeypatch.setattr(jobs, "ProcessPoolExecutor", executor := mock.Mock())
    with jobs.process_pool(100):
        assert executor.call_args.args == (61,)
