// The functions on arrays. Their leading axes, which the package has broadcast, are taken an index at a time
// or together.
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "base/require.hpp"
#include "bindings.hpp"
#include "functions.hpp"
#include "model/signature.hpp"
#include "plan/transformer.hpp"
#include "settings.hpp"

namespace sigscope::python {
namespace {

namespace nb = nanobind;

using Parameter = std::optional<std::variant<double, Array>>;

/// What a function takes. Sigma, the scale and the time weight replace those of the settings.
struct Operands {
  Function function;
  const Settings* settings;
  bool is_lenient;
  std::uintptr_t stream;
  Array x;
  Layout x_layout;
  std::optional<Array> y;
  Layout y_layout;
  std::array<Parameter, 3> parameters;

  [[nodiscard]] PathBatch x_paths(Copies copies) const { return paths_in(x, x_layout, copies); }
  [[nodiscard]] PathBatch y_paths(Copies copies) const {
    return y ? paths_in(*y, y_layout, copies) : PathBatch();
  }

  /// How many calls the leading axes make.
  [[nodiscard]] std::int64_t calls() const {
    if (function == Function::kKernel || function == Function::kSignature) {
      return 1;
    }
    const std::size_t own_axes = function == Function::kGrid || !std::get<0>(x_layout).empty() ? 2 : 3;
    std::int64_t count = 1;
    for (std::size_t axis = 0; axis + own_axes < x.ndim(); ++axis) {
      count *= x.shape_ptr()[axis];
    }
    return count;
  }
};

void take_parameter(const Parameter& given, const Context& context, double& value) {
  if (given) {
    const Array* array = std::get_if<Array>(&*given);
    value = array != nullptr ? to_host(numbers_in(*array), context).at(0) : std::get<double>(*given);
  }
}

/// With the paths of all the calls, and options that are fitted to those.
Call whole_call(const Operands& operands) {
  Call call{operands.function,
            operands.x_paths(Copies::kAll),
            operands.y_paths(Copies::kAll),
            operands.settings->options,
            context_of(operands.settings->options),
            operands.is_lenient,
            interruptible()};
  call.context.stream = reinterpret_cast<void*>(operands.stream);  // NOLINT(performance-no-int-to-ptr)
  follow_device(operands.x, call.context);
  if (operands.y) {
    follow_device(*operands.y, call.context);
    if (call.y.paths.empty()) {
      throw Error(ErrorKind::kBadInput, "there are no paths");
    }
  }
  take_parameter(operands.parameters[0], call.context, call.options.static_kernel.sigma);
  take_parameter(operands.parameters[1], call.context, call.options.transforms.scale);
  take_parameter(operands.parameters[2], call.context, call.options.transforms.time_weight);
  if (operands.settings->needs_fit()) {
    call.options =
        frozen(fit_model(call.options, to_paths(operands.x_paths(Copies::kFirstOnly), call.context),
                         to_paths(operands.y_paths(Copies::kFirstOnly), call.context), call.progress));
  }
  return call;
}

Call part_of(const Call& whole, std::int64_t number, std::int64_t calls) {
  return {whole.function,
          python::part_of(whole.x, number, calls),
          python::part_of(whole.y, number, calls),
          whole.options,
          whole.context,
          whole.is_lenient,
          whole.progress};
}

/// A call for each of many small sets would leave a GPU idle. Only there, or for a gradient, are there no
/// warnings that name paths.
std::optional<Call> as_one_call(const Call& whole, std::int64_t calls, bool is_gradient) {
  constexpr std::int64_t kMostPathsInSet = 64;
  constexpr std::int64_t kMostPaths = 1 << 18;
  const auto paths = static_cast<std::int64_t>(std::max(whole.x.paths.size(), whole.y.paths.size()));
  const bool is_quiet = is_gradient || whole.x.memory == Memory::kDevice;
  if (calls == 1 || !is_quiet || whole.function == Function::kGrid || whole.options.normalize ||
      whole.options.levels.normalize || paths > std::min(kMostPathsInSet * calls, kMostPaths)) {
    return {};
  }
  Call call = whole;
  call.sets = static_cast<int>(calls);
  return call;
}

/// Where both sides' gradients go. One that is not wanted has no paths.
struct GradientArrays {
  GradientBatch x;
  GradientBatch y;

  [[nodiscard]] GradientArrays part(std::int64_t number, std::int64_t calls) const {
    return {python::part_of(x, number, calls), python::part_of(y, number, calls)};
  }
  [[nodiscard]] Gradients wanted(ParameterGradients* parameters = nullptr) const {
    return {x.paths.empty() ? nullptr : &x, y.paths.empty() ? nullptr : &y, parameters};
  }
};

GradientArrays arrays_for(const Operands& operands, const std::optional<OutputArray>& of_x,
                          const std::optional<OutputArray>& of_y) {
  return {of_x ? gradients_in(*of_x, operands.x_layout) : GradientBatch(),
          of_y ? gradients_in(*of_y, operands.y_layout) : GradientBatch()};
}

std::vector<std::string> evaluate_all(const Operands& operands, const OutputArray& values,
                                      const std::optional<OutputArray>& of_x,
                                      const std::optional<OutputArray>& of_y) {
  const nb::gil_scoped_release unlocked;
  const Call whole = whole_call(operands);
  const GradientArrays gradients = arrays_for(operands, of_x, of_y);
  const std::int64_t calls = operands.calls();
  if (calls == 1) {
    return texts_of(evaluate(whole, numbers_in(values), gradients.wanted()));
  }
  if (const std::optional<Call> together = as_one_call(whole, calls, false)) {
    try {
      return texts_of(evaluate(*together, numbers_in(values), gradients.wanted()));
    } catch (const Error& error) {
      // Set by set, a fault in the numbers is found again with its paths' own.
      if (error.kind() != ErrorKind::kNumerical && error.kind() != ErrorKind::kBadInput) {
        throw;
      }
    }
  }
  std::vector<Warning> warnings;
  for (std::int64_t number = 0; number < calls; ++number) {
    const GradientArrays own = gradients.part(number, calls);
    for (const Warning& warning :
         evaluate(part_of(whole, number, calls), numbers_in(values).part(number, calls), own.wanted())) {
      if (std::ranges::find(warnings, warning.kind, &Warning::kind) == warnings.end()) {
        warnings.push_back(warning);
      }
    }
  }
  return texts_of(warnings);
}

void differentiate_all(const Operands& operands, const nb::ndarray<nb::ro, nb::c_contig>& cotangent,
                       const std::optional<OutputArray>& of_x, const std::optional<OutputArray>& of_y,
                       const std::optional<OutputArray>& of_parameters) {
  const Numbers weights = numbers_in(Array(cotangent));
  const nb::gil_scoped_release unlocked;
  const Call whole = whole_call(operands);
  const GradientArrays gradients = arrays_for(operands, of_x, of_y);
  ParameterGradients sums;
  const std::optional<Call> together = as_one_call(whole, operands.calls(), true);
  for (std::int64_t number = 0, calls = together ? 1 : operands.calls(); number < calls; ++number) {
    differentiate(together ? *together : part_of(whole, number, calls), weights.part(number, calls),
                  gradients.part(number, calls).wanted(of_parameters ? &sums : nullptr));
  }
  if (of_parameters) {
    from_host(std::array{sums.sigma, sums.scale, sums.time_weight}, numbers_in(*of_parameters),
              whole.context);
  }
}

detail::Transformer transformer_of(const Settings& settings, std::int64_t channels) {
  return {settings.options.transforms, channels, ElementType::kFloat64, nullptr};
}

std::pair<std::int64_t, std::int64_t> nodes_of(const Settings& settings, std::int64_t x_points,
                                               std::int64_t y_points) {
  const Method method = method_of(settings.options);
  if (settings.options.normalize ||
      (method.solver == Solver::kFiniteDifference && settings.options.tolerance > 0)) {
    throw Error(ErrorKind::kInvalidOption,
                "a grid takes neither --normalize nor --solver fd with a tolerance");
  }
  const auto nodes = [&](std::int64_t points, int order) {
    return ((transformer_of(settings, 1).length({.points = std::max<std::int64_t>(points, 1)}) - 1)
            << order) +
           1;
  };
  return {nodes(x_points, method.order_x), nodes(y_points, method.order_y)};
}

std::int64_t words_in_signature(const Settings& settings, std::int64_t channels) {
  const Options& options = settings.options;
  if (options.static_kernel.kind != StaticKernelKind::kLinear || options.normalize ||
      options.levels != Levels{options.levels.highest}) {
    throw Error(ErrorKind::kInvalidOption, "a signature takes only --levels and the transforms");
  }
  return detail::chen_product_for(transformer_of(settings, channels).channels(),
                                  options.levels.highest.value_or(0), 1)
      .size();
}

}  // namespace

void bind_functions(nb::module_& module) {
  nb::enum_<Function>(module, "Function")
      .value("kernel", Function::kKernel)
      .value("gram", Function::kGram)
      .value("grid", Function::kGrid)
      .value("mmd", Function::kMmd)
      .value("score", Function::kScore)
      .value("signature", Function::kSignature);
  const nb::arg exact = nb::arg().noconvert();
  const auto optional = nb::arg().noconvert().none();
  nb::class_<Operands>(module, "Operands")
      .def(nb::init<Function, const Settings*, bool, std::uintptr_t, Array, Layout, std::optional<Array>,
                    Layout, std::array<Parameter, 3>>(),
           nb::arg(), nb::arg(), nb::arg(), nb::arg(), exact, nb::arg(), optional, nb::arg(), exact,
           nb::keep_alive<1, 3>())
      .def("evaluate", evaluate_all, exact, optional, optional)
      .def("differentiate", differentiate_all, exact, optional, optional, optional)
      .def("fitted_words", [](const Operands& operands) {
        const nb::gil_scoped_release unlocked;
        return option_words(whole_call(operands).options);
      });
  module.def("grid_shape", nodes_of);
  module.def("signature_size", words_in_signature);
}

}  // namespace sigscope::python
