#include "ui/model/exports.hpp"

#include "sigscope/write.hpp"

namespace sigscope::ui {
namespace {

void write_computed(Export what, const Snapshot& snapshot, Output& output, const Progress& progress) {
  const Frame frame =
      compute_frame({snapshot.state, snapshot.frame ? snapshot.frame->request.viewport : Viewport()},
                    snapshot.frame.get(), progress);
  if (frame.failure) {
    throw Error(*frame.failure);
  }
  const Path& x = snapshot.state.path(Role::kX);
  const Path& y = snapshot.state.path(Role::kY);
  if (what == Export::kResults) {
    write_result(output, x, y, frame.model, *frame.result);
  } else if (what == Export::kGrid) {
    write_grid(output, x, y, frame.model, Format::kCsv, progress);
  } else if (what == Export::kGram) {
    write_matrix(output, gram_matrix(x, y, frame.model));
  } else {
    write_paths(output, std::array{gradient_as_path(x, frame.result->gradient_x),
                                   gradient_as_path(y, frame.result->gradient_y)});
  }
}

}  // namespace

void write_export(Export what, const Snapshot& snapshot, const std::filesystem::path& file,
                  const Progress& progress) {
  Output output(file);
  if (what == Export::kPaths) {
    write_paths(output, std::array{snapshot.state.path(Role::kX), snapshot.state.path(Role::kY)});
  } else if (what == Export::kTimings) {
    write_timings(output, snapshot.runs);
  } else {
    write_computed(what, snapshot, output, progress);
  }
  if (!progress(1)) {
    throw Error(ErrorKind::kCancelled, "cancelled");
  }
  output.commit();
}

}  // namespace sigscope::ui
