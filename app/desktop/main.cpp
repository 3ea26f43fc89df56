#include <QApplication>
#include <csignal>
#include <iostream>

#include "arguments/inputs.hpp"
#include "ui/shell/main_window.hpp"
#include "ui/style/theme.hpp"

namespace sigscope {
namespace {

constexpr app::Syntax kSyntax{.name = "sigscope",
                              .description = "A workbench for signature kernels.",
                              .most_files = 2,
                              .solves = true,
                              .normalizes = true,
                              .writes = false};

/// The opening example, with the options given.
ui::DocumentState initial_state(const app::Arguments& arguments) {
  ui::DocumentState state = ui::opening_state();
  const Options example = std::exchange(state.options, arguments.options);
  if (!arguments.has_order) {
    state.options.order_x = example.order_x;
    state.options.order_y = example.order_y;
  }
  return state;
}

int show_window(const app::Arguments& arguments, char** words) {
  int count = 1;
  const QApplication application(count, words);
  QApplication::setApplicationName(QStringLiteral("SigScope"));
  ui::apply_theme();
  ui::MainWindow window(initial_state(arguments));
  window.show();
  if (!arguments.files.empty()) {
    window.files().open(
        [arguments] { return app::read_inputs(arguments); },
        {.keeps_transforms = arguments.has_transforms,
         .keeps_order = arguments.has_order || arguments.options.auto_order ||
                        arguments.options.solver == Solver::kSeries || arguments.options.tolerance > 0});
  }
  return QApplication::exec();
}

}  // namespace
}  // namespace sigscope

int main(int count, char** words) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then an ordinary failed write.
  try {
    // Before Qt starts, so that --help needs no display.
    const auto parsed =
        sigscope::app::parse_arguments(sigscope::kSyntax, {}, {words, static_cast<std::size_t>(count)});
    return parsed ? sigscope::show_window(parsed->arguments, words) : 0;
  } catch (const sigscope::Error& error) {
    std::cerr << "error: " << error.what() << '\n';
    return static_cast<int>(error.kind());
  }
}
