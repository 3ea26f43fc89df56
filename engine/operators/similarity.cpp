// Compiled by nvcc, through utilities.cu, in a build with CUDA.
#include "sigscope/similarity.hpp"

#include <cmath>

namespace sigscope {
namespace {

// The roots are taken apart, since kxx kyy overflows long before either does.
struct Similarity {
  SIGSCOPE_HOST_DEVICE double operator()(double xy, double xx, double yy) const {
    return xy / (std::sqrt(xx) * std::sqrt(yy));
  }
  SIGSCOPE_HOST_DEVICE void operator()(double xy, double xx, double yy, double out, double& to_xy,
                                       double& to_xx, double& to_yy) const {
    to_xy = (*this)(out, xx, yy);
    to_xx = -0.5 * to_xy * xy / xx;
    to_yy = -0.5 * to_xy * xy / yy;
  }
};

struct SquaredDistance {
  SIGSCOPE_HOST_DEVICE double operator()(double xy, double xx, double yy) const {
    return (xx - xy) + (yy - xy);
  }
  SIGSCOPE_HOST_DEVICE void operator()(double /*xy*/, double /*xx*/, double /*yy*/, double out, double& to_xy,
                                       double& to_xx, double& to_yy) const {
    to_xy = -2 * out;
    to_xx = out;
    to_yy = out;
  }
};

}  // namespace

void similarity(const KernelTriple<const double>& kernels, const MatrixView<double>& out) {
  zip(kernels.xy, kernels.xx, kernels.yy, out, Similarity());
}

void squared_distance(const KernelTriple<const double>& kernels, const MatrixView<double>& out) {
  zip(kernels.xy, kernels.xx, kernels.yy, out, SquaredDistance());
}

void similarity_backprop(const KernelTriple<const double>& kernels,
                         const MatrixView<const double>& out_gradient,
                         const KernelTriple<double>& gradients) {
  ternary_backprop(kernels.xy, kernels.xx, kernels.yy, out_gradient, gradients.xy, gradients.xx, gradients.yy,
                   Similarity());
}

void squared_distance_backprop(const KernelTriple<const double>& kernels,
                               const MatrixView<const double>& out_gradient,
                               const KernelTriple<double>& gradients) {
  ternary_backprop(kernels.xy, kernels.xx, kernels.yy, out_gradient, gradients.xy, gradients.xx, gradients.yy,
                   SquaredDistance());
}

}  // namespace sigscope
