// Classification, regression and their models.
#include "analysis.hpp"
#include "sigscope/output.hpp"
#include "sigscope/regress.hpp"

namespace sigscope::python {
namespace {

namespace nb = nanobind;

auto classify_tuples(Tuples x, const Words& words) {
  const Analysis analysis(app::Extras::kClassifier, words, std::move(x));
  Classification result = classify(analysis.x, {}, analysis.arguments.learning, analysis.progress);
  return std::tuple(std::move(result.predictor), result.predictions, result.validation_accuracy,
                    analysis.warnings_with(result.summary));
}

auto regress_tuples(Tuples x, const Words& words) {
  const Analysis analysis(app::Extras::kRegression, words, std::move(x));
  Regression result = regress(analysis.x, {}, analysis.arguments.learning, analysis.progress);
  return std::tuple(std::move(result.predictor), result.predictions,
                    result.validation.value_or(Goodness()).r2.value_or(NAN),
                    analysis.warnings_with(result.summary));
}

auto predict_tuples(Predictor predictor, Tuples x, const Words& words) {
  const Analysis analysis(app::Extras::kNone, words, std::move(x));
  predictor.run_as(analysis.arguments.options);
  Predictions result = predict(predictor, analysis.x, analysis.progress);
  std::ranges::copy(analysis.warnings_with(result.summary), std::back_inserter(result.notes));
  return std::pair(std::move(result.values), std::move(result.notes));
}

/// Each one's weight, aspect and words.
auto kernels_of(const Predictor& predictor) {
  std::vector<std::tuple<double, std::string, Words>> kernels;
  kernels.reserve(predictor.kernels.size());
  for (const WeightedKernel& kernel : predictor.kernels) {
    kernels.emplace_back(kernel.weight, name_of(kernel.aspect), option_words(kernel.options));
  }
  return kernels;
}

void save_model(const Predictor& predictor, const std::string& file) {
  Output output(file);
  output.write(model_text(predictor));
  output.commit();
}

}  // namespace

void bind_learning(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> unlocked;
  nb::class_<Predictor>(module, "Predictor")
      .def_ro("classes", &Predictor::classes)
      .def_ro("cost", &Predictor::cost)
      .def_prop_ro("kernels", kernels_of)
      .def("predict", predict_tuples, unlocked)
      .def("save", save_model, unlocked)
      .def("__getstate__", model_text)
      .def("__setstate__", [](Predictor& predictor, const std::string& text) {
        new (&predictor) Predictor(parse_model(text, "a pickled model"));
      });
  module.def("read_model", [](const std::string& file) { return read_model(file); }, unlocked);
  module.def("classify", classify_tuples, unlocked);
  module.def("regress", regress_tuples, unlocked);
}

}  // namespace sigscope::python
