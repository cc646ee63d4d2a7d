import os
from unittest import mock

from thelma_sym.cli import count


def test_the_workers_are_capped_at_what_windows_takes(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    monkeypatch.setattr(count, "ProcessPoolExecutor", executor := mock.Mock())
    with count.process_pool(100):
        assert executor.call_args.args == (61,)
