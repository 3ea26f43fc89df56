// Similarity and distance from kernel values, entry by entry, in host or device memory. A stride of 0 repeats
// a row or column, which is how a Gram matrix is normalised by its diagonals.
#pragma once

#include "sigscope/entrywise.hpp"

namespace sigscope {

template <class Value>
struct KernelTriple {
  MatrixView<Value> xy;
  MatrixView<Value> xx;
  MatrixView<Value> yy;
};

/// kxy / sqrt(kxx kyy); not finite unless kxx and kyy are both positive.
void similarity(const KernelTriple<const double>& kernels, const MatrixView<double>& out);
/// kxx + kyy - 2 kxy
void squared_distance(const KernelTriple<const double>& kernels, const MatrixView<double>& out);

/// Overwrite `gradients` with dL/d kernels, given dL/d out.
void similarity_backprop(const KernelTriple<const double>& kernels,
                         const MatrixView<const double>& out_gradient, const KernelTriple<double>& gradients);
void squared_distance_backprop(const KernelTriple<const double>& kernels,
                               const MatrixView<const double>& out_gradient,
                               const KernelTriple<double>& gradients);

}  // namespace sigscope
