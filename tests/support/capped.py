"""Seeded cases in a process of their own, so that a hang or a crash names its seed."""

import multiprocessing
import resource
import signal
import time
import traceback
import warnings
from collections import Counter
from dataclasses import dataclass, field

MOST_SECONDS = 5
MOST_BYTES = 2**30


@dataclass
class Campaign:
    outcomes: Counter = field(default_factory=Counter)
    faults: dict[int, str] = field(default_factory=dict)  # by seed
    slowest: tuple[float, int] = (0.0, 0)  # the seconds of processor time, and the seed


def run_capped(check, seeds):
    """`check(seed)` gives a word for how it ended. Any error or warning is a fault."""
    campaign, processes = Campaign(), multiprocessing.get_context("spawn")
    while seeds:
        results, sender = processes.Pipe(duplex=False)
        child = processes.Process(target=_run, args=(check, seeds, sender))
        child.start()
        sender.close()
        while True:
            try:
                outcome, fault, seconds = results.recv()
            except EOFError:
                break
            campaign.outcomes[outcome] += 1
            campaign.slowest = max(campaign.slowest, (seconds, seeds[0]))
            if fault:
                campaign.faults[seeds[0]] = fault
            seeds = seeds[1:]
        child.join()
        if seeds:
            timed_out = child.exitcode == -signal.SIGPROF
            campaign.faults[seeds[0]] = "Too slow" if timed_out else f"Died: {child.exitcode}"
            seeds = seeds[1:]
    return campaign


def _run(check, seeds, sender):
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    warnings.simplefilter("error")
    for seed in seeds:
        signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
        start = time.process_time()
        try:
            outcome, fault = check(seed), None
        except Exception:
            outcome, fault = "fault", traceback.format_exc(limit=-2)
        sender.send((outcome, fault, time.process_time() - start))
