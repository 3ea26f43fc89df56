// The GPU's copy of each of this folder's functors.
#include "device/for_each.cuh"
#include "functors.hpp"
#include "polynomial_scheme.hpp"

namespace sigscope::detail {

template void launch_for_each(void*, std::int64_t, const python::Convert<float, double>&);
template void launch_for_each(void*, std::int64_t, const python::Convert<double, float>&);
template void launch_for_each(void*, std::int64_t, const python::AddColumns&);
template void launch_for_each(void*, std::int64_t, const python::WeighSets&);
template void launch_for_each(void*, std::int64_t, const python::AddSets&);
template void launch_for_each(void*, std::int64_t, const python::MirrorSquares&);
template void launch_for_each(void*, std::int64_t, const python::SignPaths&);
template void launch_for_each(void*, std::int64_t, const python::SolveByPolynomials&);

}  // namespace sigscope::detail
