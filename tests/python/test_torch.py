import re
import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
from torch.testing import assert_close

import sigscope

DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU"))]
needs_gpu = DEVICES[1].marks[0]
FUNCTIONS = [sigscope.kernel, sigscope.gram, sigscope.grid, sigscope.levels, sigscope.mmd, sigscope.score]


@pytest.fixture(params=DEVICES)
def leaves(request, walks):
    def make(*shape):
        return torch.tensor(walks(*shape), device=request.param, requires_grad=True)

    return make


def number(value):
    return torch.tensor(value, dtype=torch.float64, requires_grad=True)


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize(
    "keywords",
    [{}, {"order": 3}, {"levels": 3, "discrete": True}, {"lead_lag": True, "increments": True, "tolerance": 1e-10}],
    ids=str,
)
def test_gradcheck_passes_for_paths_and_parameters(function, keywords, leaves):
    def value(x, y, sigma, scale, weight):
        return function(x, y, static="rbf", sigma=sigma, scale=scale, time_weight=weight, **keywords)

    inputs = (leaves(2, 3, 4, 2), leaves(3, 3, 2), number(1.5), number(0.8), number(0.5))
    assert torch.autograd.gradcheck(value, inputs, fast_mode=True, atol=1e-5, rtol=1e-4)


def test_gradcheck_passes_entry_by_entry(leaves):
    x, y = leaves(3, 4, 2), leaves(2, 3, 2)
    assert torch.autograd.gradcheck(lambda x: sigscope.gram(x, normalize=True), x)
    assert torch.autograd.gradcheck(lambda x, y: sigscope.score(x, y[0], normalize=True), (x, y))
    assert torch.autograd.gradcheck(lambda x, y: sigscope.levels(x[0], y, levels=2, normalize=True), (x, y))
    assert torch.autograd.gradcheck(lambda x, s: sigscope.signature(x, 3, scale=s, lead_lag=True), (x, number(0.7)))
    assert torch.autograd.gradcheck(lambda x, y: sigscope.mmd([x[0], y[0], x[1, :2]], y), (x, y))
    assert torch.autograd.gradcheck(lambda x, y: sigscope.kernel([x[0], y[0]], y[1]), (x, y))
    assert torch.autograd.gradcheck(lambda s: sigscope.mmd(x, y, formula="exp(-r2/sigma)", sigma=s), number(2.0))


def test_values_are_numpys_in_any_layout_and_precision(leaves):
    x, y = leaves(4, 3, 9).mT, leaves(5, 14, 3)[:, ::2]
    expected = torch.tensor(sigscope.gram(*(paths.detach().cpu().numpy() for paths in (x, y))), device=x.device)
    assert_close(sigscope.gram(x, y), expected)
    assert_close(sigscope.gram(x, y.detach().cpu().numpy()), expected)
    assert_close(sigscope.gram(x.float(), y.float()), expected.float(), atol=1e-4, rtol=1e-4)
    wide, narrow = (
        torch.autograd.grad(sigscope.mmd(x.to(kind), y.to(kind)), x)[0] for kind in (x.dtype, torch.float32)
    )
    assert_close(narrow, wide, atol=1e-3, rtol=0)
    assert sigscope.kernel(x.bfloat16(), x.half()).dtype == torch.float32


def test_a_frame_keeps_its_times_beside_a_tensor(walks):
    frame, x = pd.DataFrame(walks(4, 2), [0.0, 1, 5, 6]), walks(6, 2)
    assert sigscope.kernel(torch.tensor(x), frame, time=True).item() == sigscope.kernel(x, frame, time=True)


@pytest.mark.parametrize(("function", "copies"), [(sigscope.gram, 1), (sigscope.mmd, 2)])
def test_only_the_inputs_and_mmds_gradient_are_saved(leaves, function, copies):
    x, y = leaves(20, 30, 2), leaves(20, 30, 2)
    saved = []
    with torch.autograd.graph.saved_tensors_hooks(lambda tensor: saved.append(tensor.numel()), lambda _: None):
        function(x, y)
    assert sum(saved) == copies * (x.numel() + y.numel())


@pytest.mark.parametrize("keywords", [{"order": 1}, {"order": 0, "normalize": True}, {"levels": 3}, {}])
@pytest.mark.filterwarnings("ignore:the order is too low")
def test_mmds_early_gradient_is_that_of_its_operator(leaves, keywords):
    x, y = leaves(3, 5, 9, 2), leaves(3, 4, 7, 2)
    weights = torch.tensor([1.0, -2.0, 0.5], device=x.device, dtype=x.dtype)
    early = sigscope.mmd(x, y, **keywords)
    late = sigscope.mmd(x, y, scale=torch.tensor(1.0), **keywords)
    torch.testing.assert_close(early, late, rtol=0, atol=1e-13 if keywords else 1e-6)
    for _ in range(2):
        found, expected = (torch.autograd.grad(values, (x, y), weights, retain_graph=True) for values in (early, late))
        torch.testing.assert_close(found, expected, rtol=1e-10, atol=1e-12)


@pytest.mark.parametrize("keywords", [{"order": 0, "static": "rbf"}, {"tolerance": 1e-11}, {"levels": 3}])
@pytest.mark.parametrize("observed", [1, 3])
@pytest.mark.filterwarnings("ignore:the order is too low")
def test_a_batch_of_small_sets_gives_what_each_does_alone(leaves, keywords, observed):
    x, y = leaves(5, 4, 9, 2), leaves(5, observed, 7, 2)
    functions = [sigscope.gram, sigscope.score, lambda x, y, **given: sigscope.gram(x, **given) + 0 * y.sum()]
    for function in functions + [sigscope.mmd] * (observed > 1):
        together = function(x, y, **keywords)
        alone = torch.stack([function(x[place], y[place], **keywords) for place in range(5)])
        weights = torch.linspace(-1, 2, alone.numel()).reshape(alone.shape).to(alone)
        torch.testing.assert_close(together, alone, rtol=1e-12, atol=1e-13)
        found, expected = (torch.autograd.grad(values, (x, y), weights) for values in (together, alone))
        torch.testing.assert_close(found, expected, rtol=1e-9, atol=1e-10)
    matrices = sigscope.gram(x, **keywords)
    assert torch.equal(matrices, matrices.mT)


def test_a_lazily_negated_tensor_counts_with_its_sign(leaves):
    x = leaves(6, 2).detach()
    negated = torch.complex(x, x).conj().imag
    assert negated.is_neg() and sigscope.kernel(negated, x) == sigscope.kernel(-x, x)


def test_an_overflow_names_its_paths_whichever_part_of_mmd_has_it(leaves):
    x, y = leaves(3, 200, 2), leaves(4, 200, 2).detach()
    y[2:] = torch.linspace(0, 400, 200)[:, None]
    with pytest.raises(OverflowError, match=r"3.*[34]"):
        sigscope.mmd(x, y, order=0)


def test_a_second_derivative_is_refused(leaves):
    x = leaves(3, 4, 2)
    (gradient,) = torch.autograd.grad(sigscope.gram(x).sum(), x, create_graph=True)
    with pytest.raises(NotImplementedError, match="no second derivatives"):
        gradient.square().sum().backward()


@pytest.mark.parametrize("backend", ["aot_eager", "inductor"])
def test_a_training_step_compiles_whole(backend, leaves):
    def loss(x, y, sigma):
        return sigscope.mmd(2 * x, y, static="rbf", sigma=sigma, scale=0.5, time=True) + sigscope.gram(x).mean()

    compiled = torch.compile(loss, fullgraph=True, backend=backend)
    for paths in (3, 5):
        inputs = (leaves(paths, 6, 2), leaves(4, 5, 2), number(1.5))
        assert_close(*(torch.autograd.grad(step(*inputs), inputs) for step in (compiled, loss)))


def test_the_libraries_do_not_mix(walks):
    jax = pytest.importorskip("jax")
    with pytest.raises(TypeError, match="PyTorch and JAX"):
        sigscope.kernel(torch.tensor(walks(3, 2)), jax.numpy.asarray(walks(3, 2)))


def test_the_example_learns_a_hurst_exponent(capsys):
    runpy.run_path(Path(__file__).parents[2] / "examples/python/train_generator.py")["main"]()
    first, *_, last = map(float, re.findall(r"exponent ([0-9.]+)", capsys.readouterr().out))
    assert abs(first - 0.5) < 0.03 and abs(last - 0.25) < 0.025


@needs_gpu
def test_a_side_stream_gives_the_same_bits(walks):
    x = torch.tensor(walks(64, 50, 3), device="cuda", requires_grad=True)
    expected = torch.autograd.grad(sigscope.mmd(x[:32], 2 * x[32:]), x)
    stream = torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        torch.cuda._sleep(10**8)  # So that the paths are not there yet when the call is made.
        found = torch.autograd.grad(sigscope.mmd(x[:32], 2 * x[32:]), x)
    stream.synchronize()
    assert torch.equal(found[0], expected[0])


@needs_gpu
def test_cupy_gives_numpys_values(walks):
    cupy = pytest.importorskip("cupy")
    x = walks(5, 9, 2)
    np.testing.assert_allclose(
        sigscope.gram(cupy.asarray(x), standardize=True, scale=0.3).get(),
        sigscope.gram(x, standardize=True, scale=0.3),
        rtol=1e-9,
    )
