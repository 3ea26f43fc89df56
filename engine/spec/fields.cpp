#include "sigscope/fields.hpp"

#include "spec/field_builder.hpp"

/// A reference to a member of options, whether or not they are const.
#define MEMBER(path) ([](auto& options) -> auto& { return options.path; })

namespace sigscope {
namespace {

using detail::FieldBuilder;
using detail::value_as;
using Rows = std::vector<FieldBuilder>;
using enum FieldGroup;

auto is_kind(StaticKernelKind kind) {
  return [kind](const Options& options) { return options.static_kernel.kind == kind; };
}

FieldBuilder& add_order(Rows& rows, const char* name, const char* label, int Options::* order) {
  return rows
      .emplace_back(kSolver, name, label, "Finite differences at this dyadic order, of both paths or of each")
      .held_as(
          [order](const Options& options) {
            return options.*order == kNoOrder ? FieldValue() : options.*order;
          },
          [=](Options& options, const FieldValue& value) {
            options.*order = value.index() == 0 ? kNoOrder : value_as<int>(value, name);
          })
      .from_to("the order", 0, kMaxOrder);
}

void add_orders(Rows& rows) {
  const auto read = [](Options& options, const std::string& text) {
    const std::size_t comma = text.find(',');
    options.order_x = number_from<int>(text.substr(0, comma));
    options.order_y = comma == std::string::npos ? options.order_x : number_from<int>(text.substr(comma + 1));
    const int least = std::min(options.order_x, options.order_y);
    detail::require(least >= 0, "the order", fmt::format("from 0 to {}", kMaxOrder), least);
  };
  const auto text = [](const Options& options) {
    const Method method = method_of(options);
    if (options.order_x == kNoOrder && options.order_y == kNoOrder) {
      return std::string();
    }
    return method.order_x == method.order_y ? fmt::to_string(method.order_x)
                                            : fmt::format("{},{}", method.order_x, method.order_y);
  };
  add_order(rows, "order_x", "Order X", &Options::order_x)
      .spelled("N[,M]", read, text)
      .option(&FieldOption::name, "--order")
      .option(&FieldOption::also_sets, "order_y");
  add_order(rows, "order_y", "Order Y", &Options::order_y).without_option();
}

void add_static_kernel(Rows& rows) {
  std::vector kinds(kStaticKernelKinds.begin(), kStaticKernelKinds.end());
  kinds.push_back(StaticKernelKind::kFormula);
  const auto has_width = [](const Options& options) { return options.static_kernel.has_width(); };
  rows.emplace_back(kStaticKernel, "static", "Static kernel",
                    "linear (default), rbf, matern12, matern32, matern52, rq or poly")
      .one_of(MEMBER(static_kernel.kind), kinds)
      .where(std::not_fn(is_kind(StaticKernelKind::kFormula)));
  rows.emplace_back(kStaticKernel, "sigma", "Sigma σ", "The width; rbf is exp(-r^2/sigma) (default 1)")
      .at(MEMBER(static_kernel.sigma))
      .or_auto(&Options::auto_sigma)
      .above_zero("sigma")
      .where(has_width);
  rows.emplace_back(kStaticKernel, "auto_sigma", "Auto",
                    "The least sigma that keeps each path's kernel with itself near 10")
      .at(MEMBER(auto_sigma))
      .where(has_width)
      .column(Column::kNever)
      .without_option();
  rows.emplace_back(kStaticKernel, "alpha", "Alpha α", "For rq (default 1)")
      .at(MEMBER(static_kernel.alpha))
      .above_zero("alpha")
      .where(is_kind(StaticKernelKind::kRationalQuadratic));
  rows.emplace_back(kStaticKernel, "gamma", "Gamma γ", "For poly, (<x,y> + gamma)^power (default 1)")
      .at(MEMBER(static_kernel.gamma))
      .finite("gamma")
      .where(is_kind(StaticKernelKind::kPolynomial));
  rows.emplace_back(kStaticKernel, "power", "Power", "For poly (default 3)")
      .at(MEMBER(static_kernel.power))
      .from_to("the power", 1, kMaxPower)
      .where(is_kind(StaticKernelKind::kPolynomial));
}

void add_lags(Rows& rows) {
  const auto read = [](Options& options, const std::string& text) {
    const std::size_t comma = text.find(',');
    options.transforms.lags = number_from<int>(text.substr(0, comma));
    options.transforms.lag_step = comma == std::string::npos ? 1 : number_from<int>(text.substr(comma + 1));
  };
  const auto text = [](const Options& options) {
    const Transforms& transforms = options.transforms;
    return transforms.lags == 1 || transforms.lag_step == 1
               ? fmt::to_string(transforms.lags)
               : fmt::format("{},{}", transforms.lags, transforms.lag_step);
  };
  rows.emplace_back(kTransforms, "lags", "Lags",
                    "So many copies of each channel, a step of points apart, so that the recent past counts")
      .at(MEMBER(transforms.lags))
      .spelled("K[,STEP]", read, text)
      .from_to("the number of lags", 1, kMaxLags)
      .column(Column::kWhereSet)
      .option(&FieldOption::also_sets, "lag_step");
  rows.emplace_back(kTransforms, "lag_step", "Step", "Points from one lagged copy to the next")
      .at(MEMBER(transforms.lag_step))
      .from_to("the step of the lags", 1, 1'000'000)
      .where([](const Options& options) { return options.transforms.lags > 1; })
      .column(Column::kWhereItApplies)
      .without_option();
}

void add_transforms(Rows& rows) {
  rows.emplace_back(kTransforms, "log", "Logarithm", "Take logarithms, as for prices")
      .at(MEMBER(transforms.log));
  rows.emplace_back(kTransforms, "rebase", "Rebase", "Subtract each path's first point")
      .at(MEMBER(transforms.rebase));
  rows.emplace_back(kTransforms, "increments", "Increments", "Take the steps as the points, as for returns")
      .at(MEMBER(transforms.increments))
      .column(Column::kWhereSet);
  add_lags(rows);
  rows.emplace_back(kTransforms, "standardize", "Standardise",
                    "Give each channel mean 0 and deviation 1 over all paths compared")
      .at(MEMBER(transforms.standardize));
  rows.emplace_back(kTransforms, "scale", "Scale", "Multiply the points")
      .at(MEMBER(transforms.scale))
      .or_auto(&Options::auto_scale)
      .must_be("the scale", "a finite number other than 0", [](double scale) { return scale != 0; });
  rows.emplace_back(kTransforms, "auto_scale", "Auto",
                    "The greatest scale that keeps each path's kernel with itself near 10")
      .at(MEMBER(auto_scale))
      .column(Column::kNever)
      .without_option();
  rows.emplace_back(kTransforms, "basepoint", "Basepoint",
                    "Add a first point at the origin, so that position counts")
      .at(MEMBER(transforms.basepoint));
  rows.emplace_back(kTransforms, "lead_lag", "Lead-lag",
                    "Pair each channel with itself a step ahead, so that roughness counts")
      .at(MEMBER(transforms.lead_lag));
  rows.emplace_back(kTransforms, "time", "Time channel",
                    "Add a clock, from 0 to the time weight, so that speed counts")
      .at(MEMBER(transforms.time));
  rows.emplace_back(kTransforms, "time_weight", "Weight", "Where the clock ends (default 1); implies --time")
      .at(MEMBER(transforms.time_weight))
      .spelled(
          "X",
          [](Options& options, const std::string& text) {
            options.transforms.time_weight = number_from<double>(text);
            options.transforms.time = true;
          },
          [](const Options& options) { return fmt::to_string(options.transforms.time_weight); })
      .from_zero("the time weight")
      .where(MEMBER(transforms.time))
      .option(&FieldOption::also_sets, "time");
}

void add_solver(Rows& rows) {
  const auto solver_name = [](const Options& options) {
    return std::string(options.solver ? name_of(*options.solver) : "");
  };
  rows.emplace_back(kSolver, "solver", "Solver",
                    "auto (the default without --order), fd (finite differences) or series")
      .held_as([=](const Options& options) { return options.solver ? solver_name(options) : FieldValue(); },
               [](Options& options, const FieldValue& value) {
                 options.solver =
                     value.index() == 0
                         ? std::nullopt
                         : std::optional(named_from(value_as<std::string>(value, "solver"), kSolvers));
               })
      .spelled(
          "NAME",
          [](Options& options, const std::string& text) { options.solver = named_from(text, kSolvers); },
          solver_name);
  rows.emplace_back(kSolver, "degree", "Degree",
                    "Of the series: 2, 4, 5, 6, 8 (default), 12 or 16; implies --solver series")
      .at(MEMBER(degree))
      .from_to("the degree", 1, kSeriesDegrees.back())
      .where([](const Options& options) { return method_of(options).solver == Solver::kSeries; });

  const auto bits = [](const Options& options) { return options.precision == Precision::kFloat32 ? 32 : 64; };
  const auto read_bits = [](Options& options, const std::string& text) {
    options.precision =
        choice_from<Precision>(text, {{"64", Precision::kFloat64}, {"32", Precision::kFloat32}});
  };
  rows.emplace_back(kDevice, "precision", "Precision", "64 (default) or 32")
      .held_as(bits,
               [=](Options& options, const FieldValue& value) {
                 read_bits(options, fmt::to_string(value_as<int>(value, "precision")));
               })
      .spelled("BITS", read_bits, [=](const Options& options) { return fmt::to_string(bits(options)); });
}

/// Fields whose columns a table has only at times.
void add_occasional(Rows& rows) {
  const auto formula = [](const Options& options) { return options.static_kernel.formula.text(); };
  rows.emplace_back(kStaticKernel, "formula", "Formula",
                    "Your own, in dot, xx, yy, r2 and sigma, such as 'exp(-r2/sigma) * (1 + dot)'")
      .held_as(formula,
               [](Options& options, const FieldValue& value) {
                 options.static_kernel.formula = KernelFormula(value_as<std::string>(value, "formula"));
               })
      .spelled(
          "TEXT",
          [](Options& options, const std::string& text) {
            options.static_kernel.formula = KernelFormula(text);
            options.static_kernel.kind = StaticKernelKind::kFormula;
          },
          [=](const Options& options) {
            return is_kind(StaticKernelKind::kFormula)(options) ? formula(options) : "";
          })
      .where(is_kind(StaticKernelKind::kFormula))
      .column(Column::kWhereItApplies)
      .option(&FieldOption::excludes, "--static")
      .option(&FieldOption::also_sets, "static");

  const auto has_statistics = [](const Options& options) {
    return options.transforms.standardize && !options.transforms.mean.empty();
  };
  rows.emplace_back(kTransforms, "mean", "Means", "Standardise by these means, one for each channel")
      .at(MEMBER(transforms.mean))
      .finite("a mean")
      .where(has_statistics)
      .column(Column::kWhereItApplies)
      .option(&FieldOption::needs, "--standardize");
  rows.emplace_back(kTransforms, "deviation", "Deviations", "And by these deviations")
      .at(MEMBER(transforms.deviation))
      .from_zero("a deviation")
      .where(has_statistics)
      .column(Column::kWhereItApplies)
      .option(&FieldOption::needs, "--mean");
  rows.emplace_back(kSolver, "tolerance", "Tolerance",
                    "The error allowed, as a share of the result or of 1 (default 1e-6; 1e-4 in 32 bits)")
      .at(MEMBER(tolerance))
      .from_zero("the tolerance", "a number above 0")
      .where([](const Options& options) { return options.tolerance > 0; })
      .column(Column::kWhereItApplies)
      .option(&FieldOption::excludes, "--degree");
}

void add_levels(Rows& rows) {
  const auto is_cut = [](const Options& options) { return options.levels.highest.has_value(); };
  rows.emplace_back(kLevels, "levels", "Levels", "Cut the kernel at this level: the sum of levels 0 to N")
      .held_as(
          [](const Options& options) {
            return options.levels.highest ? FieldValue(*options.levels.highest) : FieldValue();
          },
          [](Options& options, const FieldValue& value) {
            options.levels.highest =
                value.index() == 0 ? std::nullopt : std::optional(value_as<int>(value, "levels"));
          })
      .spelled(
          "N",
          [](Options& options, const std::string& text) { options.levels.highest = number_from<int>(text); },
          [](const Options& options) {
            return options.levels.highest ? fmt::to_string(*options.levels.highest) : "";
          })
      .from_to("the highest level", 0, kMaxLevel)
      .column(Column::kWhereSet);
  rows.emplace_back(kLevels, "level_weights", "Weights", "Of the levels, from level 0")
      .at(MEMBER(levels.weights))
      .from_zero("a level's weight")
      .where(is_cut)
      .column(Column::kWhereSet);
  rows.emplace_back(kLevels, "normalize_levels", "Normalise each",
                    "Each level as a similarity, and then the mean of levels 1 to N")
      .at(MEMBER(levels.normalize))
      .where(is_cut)
      .column(Column::kWhereItApplies);
  rows.emplace_back(kLevels, "discrete", "Discrete", "Repeat no segment within a term, as KSig does")
      .at(MEMBER(levels.discrete))
      .where(is_cut)
      .column(Column::kWhereItApplies);
  rows.emplace_back(kLevels, "accumulate", "Accumulate",
                    "Step by each lifted point, not by its change, so that the values visited count")
      .at(MEMBER(levels.accumulate))
      .where(is_cut)
      .column(Column::kWhereSet);
}

void add_unexported(Rows& rows) {
  rows.emplace_back(kResult, "normalize", "Normalise",
                    "The similarity, kxy / sqrt(kxx kyy), in place of the kernel")
      .at(MEMBER(normalize))
      .column(Column::kNever);
  rows.emplace_back(kDevice, "device", "Device", "auto (default), cpu or cuda")
      .one_of(MEMBER(device), kDevices)
      .kept_in(Storage::kDocuments)
      .column(Column::kNever);
  rows.emplace_back(kDevice, "threads", "Threads", "CPU threads (default all)")
      .at(MEMBER(threads))
      .from_zero("the number of threads", "0 (all) or more")
      .kept_in(Storage::kNowhere)
      .column(Column::kNever);
}

std::vector<Field> make_fields() {
  Rows rows;
  for (const auto add : {add_orders, add_static_kernel, add_transforms, add_solver, add_occasional,
                         add_levels, add_unexported}) {
    add(rows);
  }
  std::vector<Field> fields;
  std::ranges::transform(rows, std::back_inserter(fields), &FieldBuilder::field);
  return fields;
}

}  // namespace

std::span<const Field> option_fields() {
  // Never destroyed, as other threads may outlive the statics.
  static const auto* const fields = new std::vector(make_fields());
  return *fields;
}

const Field& field_named(std::string_view name) {
  const auto found = std::ranges::find(option_fields(), name, &Field::name);
  if (found == option_fields().end()) {
    throw Error(ErrorKind::kInvalidOption, fmt::format("there is no setting \"{}\"", name));
  }
  return *found;
}

FieldNames fields_that_differ(const Options& one, const Options& other) {
  FieldNames names;
  for (const Field& field : option_fields()) {
    if (field.storage == Storage::kSettingsFiles && field.get(one) != field.get(other)) {
      names.insert(field.name);
    }
  }
  return names;
}

void copy_fields(const FieldNames& names, const Options& source, Options& target) {
  for (const std::string& name : names) {
    field_named(name).set(target, field_named(name).get(source));
  }
}

std::vector<std::string> option_words(const Options& options, const Options& base) {
  std::vector<std::string> words;
  for (const Field& field : option_fields()) {
    const FieldOption& option = field.option;
    if (option.name.empty() || !field.applies(options) || option.text(options) == option.text(base)) {
      continue;
    }
    const std::string value = option.text(options);
    if (option.form.empty()) {
      words.push_back(option.name);
    } else if (value.starts_with('-')) {
      words.push_back(option.name + '=' + value);  // Or it would be taken for an option.
    } else if (!value.empty()) {
      words.insert(words.end(), {option.name, value});
    }
  }
  return words;
}

}  // namespace sigscope
