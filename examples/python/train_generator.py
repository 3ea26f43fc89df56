"""Trains a small generator of paths to match fractional Brownian motion, by MMD.

Usage: train_generator.py [STEPS]. It runs on a GPU if there is one.
"""

import sys

import torch

import sigscope

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
HURST = 0.25
POINTS = 16
BATCH = 64
# Roughness lies in how each step follows the last few, which lagged increments show. Two levels are enough, and quick.
KERNEL = sigscope.Keywords(increments=True, lags=4, static="rbf", sigma=2.0, levels=2, discrete=True)


def fractional_motion(count: int) -> torch.Tensor:
    times = torch.linspace(1 / POINTS, 1, POINTS, device=DEVICE)[:, None]
    covariance = (times ** (2 * HURST) + times.T ** (2 * HURST) - (times - times.T).abs() ** (2 * HURST)) / 2
    paths: torch.Tensor = torch.linalg.cholesky(covariance) @ torch.randn(count, POINTS, 1, device=DEVICE)
    return paths


class Generator(torch.nn.Module):
    """Each step is a learnt mixture of the latest noise. It starts as Brownian motion."""

    def __init__(self, memory: int = 8) -> None:
        super().__init__()
        self.mixture = torch.nn.Parameter(torch.eye(memory)[-1] / POINTS**0.5)

    def forward(self, count: int) -> torch.Tensor:
        noise = torch.randn(count, POINTS + len(self.mixture) - 1, device=DEVICE)
        return (noise.unfold(1, len(self.mixture), 1) @ self.mixture).cumsum(1)[..., None]


def hurst_of(paths: torch.Tensor) -> float:
    """From how the variance of a step grows with its length."""
    short, long = ((paths[:, lag:] - paths[:, :-lag]).square().mean() for lag in (1, 4))
    return float(torch.log2(long / short) / 4)


def main(steps: int = 150) -> None:
    torch.manual_seed(1)
    generator = Generator().to(DEVICE)
    optimizer = torch.optim.Adam(generator.parameters(), lr=0.02)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, steps)
    for step in range(steps + 1):
        if step % (steps // 5) == 0:
            print(f"step {step}: Hurst exponent {hurst_of(generator(4096).detach()):.3f}, of {HURST}")
        optimizer.zero_grad()
        sigscope.mmd(generator(BATCH), fractional_motion(BATCH), **KERNEL).backward()
        optimizer.step()
        schedule.step()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
