"""Times whole calls from paths against pySigLib's Python API in one run, and checks that they agree.

    PYTHONPATH=build/python build/python-env/bin/python tests/benchmarks/paths_versus_pysiglib.py --device cpu

A step is MMD with its gradient for one set. "default" is our step with no order, against the peer's at the case's.
Prints CSV, and exits with 1 if any result differs.
"""

import argparse
import os
import sys
import time
import warnings

import numpy as np
import pysiglib
import pysiglib.torch_api as peer
import torch

import sigscope

# Paths in each set on a GPU, points, channels, dyadic order and static kernel, named as in docs/performance.md.
CASES = {
    "P": (32, 64, 2, 1, "rbf"),
    "Q": (128, 64, 3, 1, "rbf"),
    "R": (128, 128, 4, 0, "linear"),
    "S": (128, 128, 4, 0, "rbf"),
    "T": (256, 32, 8, 1, "rbf"),
    "U": (512, 50, 3, 0, "linear"),
    "V": (64, 256, 8, 0, "linear"),
    "W": (32, 1000, 16, 0, "linear"),
    "X": (128, 128, 32, 0, "rbf"),
    "Y": (64, 64, 256, 1, "rbf"),
}
AGREEMENT = {64: 1e-9, 32: 1e-4}
# The peer's own truncation error is in this difference.
DEFAULTS_AGREEMENT = 3e-2


def timed(action, device):
    """The median in milliseconds, after a first call, and the result."""
    times = []
    while len(times) < 4 or (sum(times) < 1 and len(times) < 32):
        start = time.perf_counter()
        result = action()
        if device == "cuda":
            torch.cuda.synchronize()
        times.append(time.perf_counter() - start)
    return 1e3 * np.median(times[1:]), result


def step(loss, x, y, **keywords):
    x = x.clone().requires_grad_()
    loss(x, y, **keywords).backward()
    return x.grad


def run(options, paths, points, channels, order, static):
    """Yields each job with the peer's time, ours, the results' difference and the most that it may be."""
    torch.manual_seed(points)
    steps = torch.randn(2, paths if options.device == "cuda" else paths // 4, points, channels, dtype=torch.float64)
    wide = (steps.cumsum(2) / (points * channels) ** 0.5).to(options.device)
    x, y = wide.to(getattr(torch, f"float{options.precision}"))
    theirs = {"dyadic_order": order, "static_kernel": pysiglib.RBFKernel(1.0) if static == "rbf" else None}
    theirs["n_jobs"] = options.threads
    ours = {"static": static, "device": options.device, "threads": options.threads}
    # In float32 the peer is up to 1% off, so the results to agree with are always its float64 ones.
    jobs = (lambda *sets: pysiglib.sig_kernel_gram(*sets, **theirs), lambda *sets: step(peer.sig_mmd, *sets, **theirs))
    gram, gradient = ((timed(lambda job=job: job(x, y), options.device)[0], job(*wide)) for job in jobs)
    for job, (their_time, expected), action, allowed in (
        ("gram", gram, lambda: sigscope.gram(x, y, order=order, **ours), AGREEMENT[options.precision]),
        ("step", gradient, lambda: step(sigscope.mmd, x, y, order=order, **ours), AGREEMENT[options.precision]),
        ("default", gradient, lambda: step(sigscope.mmd, x, y, **ours), DEFAULTS_AGREEMENT),
    ):
        torch.cuda.empty_cache()  # What the peer left there can fill the card.
        our_time, found = timed(action, options.device)
        yield job, their_time, our_time, float((found - expected).abs().max() / expected.abs().max()), allowed


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu", help="the CPU takes a quarter of the paths")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)), help="for each library")
    parser.add_argument("--precision", type=int, choices=AGREEMENT, default=64)
    parser.add_argument("--cases", default="".join(CASES))
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    warnings.simplefilter("ignore")

    agree = True
    print("case,job,pysiglib_ms,sigscope_ms,ratio,difference")
    for case in options.cases:
        for job, theirs, ours, difference, allowed in run(options, *CASES[case]):
            agree = agree and difference <= allowed
            print(f"{case},{job},{theirs:.4g},{ours:.4g},{theirs / ours:.3g},{difference:.1g}", flush=True)
    sys.exit(0 if agree else "the results differ")


if __name__ == "__main__":
    main()
