#include "analysis/learning/mean_kernel.hpp"

#include <algorithm>

#include "model/room.hpp"
#include "sigscope/sets.hpp"
#include "spec/stages.hpp"

namespace sigscope::detail {
namespace {

using Run = std::span<const Path* const>;

/// Calls `work(first, run, progress)` for each of some thousands of paths, which bounds what is held at once.
template <class Work>
void for_each_run(Run paths, const Progress& progress, const Work& work) {
  constexpr std::size_t kPathsAtOnce = 4096;
  const std::size_t runs = (paths.size() + kPathsAtOnce - 1) / kPathsAtOnce;
  for (std::size_t run = 0; run < runs; ++run) {
    const std::size_t first = run * paths.size() / runs;
    work(static_cast<Eigen::Index>(first), paths.subspan(first, (run + 1) * paths.size() / runs - first),
         part_of(progress, run, runs));
  }
}

}  // namespace

void set_landmarks(Predictor& predictor, const Originals& landmarks) {
  const auto abridged_for = [&](Aspect aspect) {
    const Viewer viewer = Viewer::of(predictor, aspect);
    PathSet paths(landmarks.size());
    std::ranges::transform(landmarks, paths.begin(),
                           [&](const Path* path) { return viewer.abridged(*path); });
    return paths;
  };
  predictor.landmarks = abridged_for(Aspect::kPath);
  predictor.other_aspects.clear();
  for (const Aspect aspect : kAspects) {
    if (aspect != Aspect::kPath && predictor.compares(aspect)) {
      predictor.other_aspects.push_back({aspect, abridged_for(aspect)});
    }
  }
}

MeanKernel::MeanKernel(const Predictor& predictor) : predictor_(predictor) {
  for (const WeightedKernel& kernel : predictor.kernels) {
    PathSet& seen = landmarks_[kernel.aspect];
    if (seen.empty()) {
      const Viewer viewer = Viewer::of(predictor, kernel.aspect);
      for (const Path& landmark : predictor.landmarks_in(kernel.aspect)) {
        seen.push_back(viewer.unfolded(landmark));
      }
    }
    models_.push_back(fit_model(kernel.options, seen));
  }
}

RowMatrix MeanKernel::mean_of(Run paths, const Progress& progress) {
  const Eigen::Index columns = std::ssize(predictor_.landmarks);
  RowMatrix mean = RowMatrix::Zero(paths.empty() ? columns : std::ssize(paths), columns);
  std::size_t done = 0;
  for (const auto& [aspect, landmarks] : landmarks_) {
    const PathSet seen = Viewer::of(predictor_, aspect).seen(paths);
    for (std::size_t index = 0; index < models_.size(); ++index) {
      if (const WeightedKernel& kernel = predictor_.kernels[index]; kernel.aspect == aspect) {
        const Progress part = part_of(progress, done++, models_.size());
        const SetResult solved = seen.empty()
                                     ? solve_gram(landmarks, models_[index], {.normalize = true}, part)
                                     : solve_gram(seen, landmarks, models_[index], {.normalize = true}, part);
        mean += kernel.weight * solved.values;
        add_stage(summary_, solved.summary);
      }
    }
  }
  return mean;
}

RowMatrix MeanKernel::among_landmarks(const Progress& progress) {
  return mean_of({}, progress);
}

RowMatrix MeanKernel::with_landmarks(const Originals& paths, const Progress& progress) {
  RowMatrix rows = allocate_matrix("matrix", std::ssize(paths), std::ssize(predictor_.landmarks));
  for_each_run(paths, progress, [&](Eigen::Index first, Run run, const Progress& part) {
    rows.middleRows(first, std::ssize(run)) = mean_of(run, part);
  });
  return rows;
}

Eigen::MatrixXd MeanKernel::outputs_of(const Originals& paths, const Progress& progress) {
  const Eigen::MatrixXd& coefficients = predictor_.coefficients;
  Eigen::MatrixXd outputs = coefficients.bottomRows(1).replicate(std::ssize(paths), 1);
  for_each_run(paths, progress, [&](Eigen::Index first, Run run, const Progress& part) {
    outputs.middleRows(first, std::ssize(run)) +=
        mean_of(run, part) * coefficients.topRows(coefficients.rows() - 1);
  });
  return outputs;
}

}  // namespace sigscope::detail
