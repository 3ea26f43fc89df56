#pragma once

#include "ui/model/collection/set_solver.hpp"
#include "ui/model/fitter.hpp"
#include "ui/model/inspector.hpp"
#include "ui/model/scan/scan_solver.hpp"
#include "ui/model/studies.hpp"

namespace sigscope::ui {

/// Everything that one window shows. Its panels know this, and not each other.
struct Workbench {
  explicit Workbench(DocumentState initial) : document(std::move(initial)) {}

  Jobs jobs;
  Document document;
  View view{document};
  LiveSolver solver{jobs, document, view};
  Inspector inspector{jobs, view, solver};
  Studies studies{jobs, document, solver};
  SetSolver sets{jobs, document, view};
  ScanSolver scans{jobs, document, view};
  Fitter fitter{jobs, document, view};
};

}  // namespace sigscope::ui
