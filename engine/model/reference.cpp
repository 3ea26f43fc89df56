#include "model/reference.hpp"

#include "model/path_job.hpp"
#include "spec/stages.hpp"

namespace sigscope::detail {

Reference reference_for(const Path& x, const Path& y, const Model& model, bool is_similarity,
                        const std::function<double(double)>& distance, const Progress& progress) {
  constexpr double kShareOfDistance = 0.02;
  constexpr double kBelowRounding = 1e-18;
  constexpr Eigen::Index kEntriesOfASmallPair = 10'000;
  const Inputs inputs{{&x, 1}, {&y, 1}, model};
  // What the model was to meet is a fair guess at the distance. A small pair costs little at any degree.
  const Method method = method_of(model.options);
  const double guess = method.is_automatic() ? method.tolerance / 1e3 : 1e-5;
  const bool is_small = x.length() * y.length() <= kEntriesOfASmallPair;
  for (double tolerance = is_small ? std::min(guess, reference_tolerance_for(model.options)) : guess;;) {
    double value = 1;
    const PathRequest request{
        .pairs = {{.values = &value}}, .normalize = is_similarity, .reference_tolerance = tolerance};
    const double share = guarded(inputs, progress, [&] {
                           return solve_paths(inputs, request, cancellation_of(progress));
                         }).summary.error;
    if (!std::isfinite(value + share)) {
      return {1, INFINITY};
    }
    const double size = std::max(1.0, std::abs(value));
    const double wanted = kShareOfDistance * distance(value) / size;
    if (share <= wanted || share > tolerance || tolerance <= kBelowRounding) {
      return {value, share * size};
    }
    tolerance = std::fmax(std::fmin(wanted, share) / 2, kBelowRounding);
  }
}

}  // namespace sigscope::detail
