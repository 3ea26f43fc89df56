#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <chrono>

#include "bindings.hpp"
#include "settings.hpp"
#include "sigscope/text.hpp"

namespace sigscope::python {
namespace {

namespace nb = nanobind;

PyObject* kind_of(const Error& error) {
  switch (error.kind()) {
    case ErrorKind::kInvalidOption:
    case ErrorKind::kBadInput:
      return PyExc_ValueError;
    case ErrorKind::kTooLarge:
      return PyExc_MemoryError;
    case ErrorKind::kNumerical:
      return std::string_view(error.what()).find("overflowed") != std::string_view::npos
                 ? PyExc_OverflowError
                 : PyExc_ArithmeticError;
    case ErrorKind::kOutput:
      return PyExc_OSError;
    case ErrorKind::kDevice:
    case ErrorKind::kCancelled:
      break;
  }
  return PyExc_RuntimeError;
}

/// The package respells the options in a message as keywords.
void raise_as(PyObject* kind, const std::string& message) {
  const nb::object text =
      nb::module_::import_("sigscope._keywords")
          .attr("respelled")(nb::bytes(message.data(), message.size()).attr("decode")("utf-8", "replace"));
  PyErr_SetObject(kind, text.ptr());
}

void translate(const std::exception_ptr& exception, void* /*payload*/) {
  try {
    std::rethrow_exception(exception);
  } catch (const Error& error) {
    // Work is only cancelled by a signal's handler, whose exception is still set.
    if (PyErr_Occurred() == nullptr) {
      raise_as(kind_of(error), app::with_remedy(error.what(), error.remedy()));
    }
  } catch (const std::bad_alloc& error) {
    raise_as(PyExc_MemoryError, out_of_memory_message(error));
  }
}

void bind_settings(nb::module_& module) {
  nb::class_<Settings>(module, "Settings")
      .def(nb::init<const Words&>())
      .def_ro("notes", &Settings::notes)
      .def_ro("channel_names", &Settings::channel_names)
      .def_prop_ro("needs_fit", &Settings::needs_fit)
      .def_prop_ro("words", [](const Settings& settings) { return option_words(settings.options); });
  module.def("kernel_options", kernel_options);
  module.def("reading_options", reading_options);
}

}  // namespace

Progress interruptible() {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds kInterval(50);
  return [kInterval, latest = std::make_shared<Clock::time_point>(Clock::now())](double /*fraction*/) {
    if (Clock::now() - *latest < kInterval) {
      return true;
    }
    const nb::gil_scoped_acquire lock;
    const bool goes_on = PyErr_Occurred() == nullptr && PyErr_CheckSignals() == 0;
    *latest = goes_on ? Clock::now() : *latest;
    return goes_on;
  };
}

std::vector<std::string> texts_of(const std::vector<Warning>& warnings) {
  std::vector<std::string> texts;
  texts.reserve(warnings.size());
  for (const Warning& warning : warnings) {
    texts.push_back(app::with_remedy(warning.message, warning.remedy));
  }
  return texts;
}

}  // namespace sigscope::python

NB_MODULE(_core, module) {
  using namespace sigscope::python;
  nanobind::register_exception_translator(translate);
  nanobind::set_leak_warnings(false);  // PyTorch and JAX keep their operators' closures to the end.
  module.attr("version") = SIGSCOPE_VERSION;
  bind_settings(module);
  bind_functions(module);
  bind_grams(module);
  bind_host_paths(module);
  bind_analyses(module);
  bind_learning(module);
}
