#!/usr/bin/env python3
"""Times pySigLib and SigScope on the same grams in one run, and checks that they agree.

    pip install pysiglib                       # for --device cpu
    pip install pysiglib-cuda cupy-cuda13x     # for --device cuda
    tests/benchmarks/versus_pysiglib.py build/lib/libsigscope.so --device cpu --threads 1

Both native libraries are called directly, with the data already on the device, so neither pays for Python.
Prints CSV, and exits with 1 if any result differs.
"""

import argparse
import ctypes
import importlib
import importlib.util
import os
import statistics
import sys
import time
from pathlib import Path

# Pairs, length and dyadic order, named as in docs/performance.md.
CASES = {
    "A": (1, 129, 2),
    "B": (1, 257, 4),
    "C": (1, 4097, 0),
    "D": (1, 1025, 4),
    "E": (128, 1024, 0),
    "F": (4096, 128, 2),
    "G": (16384, 128, 0),
    "M": (1, 2049, 0),
    "N": (128, 256, 0),
    "O": (128, 256, 2),
}
USUAL_CASES = {"cpu": "ABMNO", "cuda": "ABCDEFG"}
# pySigLib's plain form of the scheme loses digits at high orders.
AGREEMENT = 1e-7


def peer_library(device):
    package, name = ("pysiglib", "libcpsig.so") if device == "cpu" else ("pysiglib_cuda", "libcusig.so")
    spec = importlib.util.find_spec(package)
    if spec is None:
        sys.exit(f"{package} is not installed")
    return ctypes.CDLL(str(Path(spec.origin).with_name(name)))


class Contest:
    def __init__(self, library, device, threads):
        self.arrays = importlib.import_module("numpy" if device == "cpu" else "cupy")
        self.on_gpu = device == "cuda"
        # The peer first: it brings a newer oneTBB, which then serves both.
        peer = peer_library(device)
        ours = ctypes.CDLL(library)
        suffix = "_cuda_d" if self.on_gpu else "_d"
        jobs = () if self.on_gpu else (ctypes.c_int(threads),)
        # Each function, with the arguments that only it takes.
        self.forward = (
            (getattr(peer, "sig_kernel" + suffix), jobs),
            (getattr(ours, f"batch_sig_kernel_{device}"), ()),
        )
        self.backprop = (
            (getattr(peer, "sig_kernel_backprop" + suffix), (ctypes.c_bool(False), *jobs)),
            (getattr(ours, f"batch_sig_kernel_backprop_{device}"), ()),
        )

    def milliseconds(self, function, arguments):
        start = time.perf_counter()
        status = function(*arguments)
        if self.on_gpu:
            self.arrays.cuda.runtime.deviceSynchronize()
        if status:
            sys.exit(f"{function.__name__} returned {status}")
        return 1e3 * (time.perf_counter() - start)

    def race(self, rivals, gram, shape, inputs, scalars):
        """Returns both median times, the results' relative difference, and our result."""
        results = [self.arrays.zeros(shape) for _ in rivals]
        calls = []
        for (function, own), result in zip(rivals, results):
            addresses = (array.data.ptr if self.on_gpu else array.ctypes.data for array in (gram, result, *inputs))
            calls.append((function, (*map(ctypes.c_void_p, addresses), *scalars, *own)))
        first = sum(self.milliseconds(*call) for call in calls)
        rounds = int(min(max(1000 / first, 3), 31))
        medians = [statistics.median(self.milliseconds(*call) for _ in range(rounds)) for call in calls]
        theirs, ours = results
        theirs -= ours
        return *medians, float(abs(theirs).max() / abs(ours).max()), ours

    def run(self, pairs, length, order):
        random = self.arrays.random.default_rng(length)
        gram = (4 * random.random((pairs, length - 1, length - 1)) - 2) / length
        derivs = 1 + random.random(pairs)
        side = ((length - 1) << order) + 1
        sizes = tuple(map(ctypes.c_uint64, (pairs, 2, length, length, order, order)))
        yield "value", *self.race(self.forward, gram, pairs, (), (*sizes, ctypes.c_bool(False)))[:3]
        *figures, grid = self.race(self.forward, gram, (pairs, side, side), (), (*sizes, ctypes.c_bool(True)))
        yield "grid", *figures
        yield "backprop", *self.race(self.backprop, gram, gram.shape, (derivs, grid), sizes)[:3]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library", help="the path of libsigscope.so")
    parser.add_argument("--device", choices=USUAL_CASES, default="cpu")
    parser.add_argument("--threads", type=int, default=1, help="CPU cores for each library")
    parser.add_argument("--cases", help=f"some of {''.join(CASES)}")
    options = parser.parse_args()
    if options.device == "cpu":
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: options.threads])

    contest = Contest(options.library, options.device, options.threads)
    ratios = []
    agree = True
    print("case,job,pysiglib_ms,sigscope_ms,ratio,difference")
    for case in options.cases or USUAL_CASES[options.device]:
        for job, theirs, ours, difference in contest.run(*CASES[case]):
            ratios.append(theirs / ours)
            agree = agree and difference <= AGREEMENT
            print(f"{case},{job},{theirs:.4g},{ours:.4g},{ratios[-1]:.3g},{difference:.1g}", flush=True)
    print(f"geometric mean {statistics.geometric_mean(ratios):.3g}, least {min(ratios):.3g}", file=sys.stderr)
    sys.exit(0 if agree else "the results differ")


if __name__ == "__main__":
    main()
