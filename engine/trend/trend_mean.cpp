#include "trend/trend_mean.hpp"

#include <algorithm>

#include "base/host_memory.hpp"
#include "device/backend.hpp"

namespace sigscope::detail {
namespace {

using Eigen::Index;
using Eigen::VectorXd;

Memory memory_for(const TrendData& data, Device device) {
  const double entries = static_cast<double>(data.times.size()) *
                         static_cast<double>(2 + data.changepoints.size() + data.features.cols());
  require_room_for_trend(data.times.size(), data.changepoints.size() + data.features.cols());
  // Each call reads an entry twice, which takes a CPU core about as long as a cell.
  return open_backend({.context = {.device = device}, .cells = entries})->device() == Device::kCuda
             ? Memory::kDevice
             : Memory::kHost;
}

}  // namespace

void require_room_for_trend(Index rows, Index columns) {
  // The features are held twice while they are copied, and there are a dozen arrays more.
  if (sizeof(double) * static_cast<double>(rows) * static_cast<double>(2 * columns + 12) >
      memory_for_results()) {
    throw Error(ErrorKind::kTooLarge,
                "the trend's columns would take more than half the memory; use fewer points, changepoints or "
                "seasons");
  }
}

TrendMean::TrendMean(const TrendData& data, Device device)
    : growth_(data.growth),
      rows_{data.times.size(), memory_for(data, device)},
      changepoints_(data.changepoints.size()),
      factors_(std::ranges::count(data.effects, Effect::kMultiplicative)),
      design_({{2 + changepoints_ + data.features.cols(), rows_.count}}, rows_.memory),
      work_({{kWorkColumns, rows_.count}}, rows_.memory),
      weights_({{design_.shape().front() + 1}}, rows_.memory) {
  auto* columns = static_cast<double*>(design_.writable_data());
  auto* changepoints = static_cast<double*>(weights_.writable_data());
  upload(data.times.data(), rows(), columns);
  upload(VectorXd::Ones(rows()).eval().data(), rows(), columns + rows());
  upload(data.changepoints.data(), changepoints_, changepoints);
  fill_ramps(rows_, columns, changepoints, changepoints_, columns + 2 * rows());
  for (const Effect effect : {Effect::kMultiplicative, Effect::kAdditive}) {
    for (Index feature = 0; feature < data.features.cols(); ++feature) {
      if (data.effects[static_cast<std::size_t>(feature)] == effect) {
        upload(data.features.col(feature).data(), rows(),
               columns + (2 + changepoints_ + features()) * rows());
        order_.push_back(feature);
      }
    }
  }
  upload(data.caps.data(), data.caps.size(), work(kCaps));
  upload(data.values.data(), data.values.size(), work(kValues));
}

Columns TrendMean::design(Index first, Index count) const {
  return {static_cast<const double*>(design_.data()) + first * rows(), rows(), count, rows_.memory};
}

std::array<std::pair<Index, Index>, 3> TrendMean::groups() const {
  const Index line = 2 + changepoints_;
  return {{{0, line}, {line, factors_}, {line + factors_, features() - factors_}}};
}

void TrendMean::upload(const double* source, Index count, double* target) const {
  Tensor(source, {count}).copy_to(Tensor(target, {count}, rows_.memory));
}

VectorXd TrendMean::download(const double* source, Index count) const {
  VectorXd values(count);
  Tensor(source, {count}, rows_.memory).copy_to(Tensor(values.data(), {count}));
  return values;
}

void TrendMean::forward(const VectorXd& parameters) {
  const double k = parameters[0];
  const double m = parameters[1];
  const double slopes = growth_ == Growth::kFlat ? 0 : 1;
  VectorXd weights(this->parameters());
  weights << slopes * k, growth_ == Growth::kLogistic ? -k * m : m, slopes * parameters.tail(changepoints_),
      parameters.segment(2, features())(order_);
  auto* on_device = static_cast<double*>(weights_.writable_data());
  upload(weights.data(), weights.size(), on_device);
  for (int target = kTrend; const auto& [first, count] : groups()) {
    weigh_columns(design(first, count), on_device + first, work(static_cast<Work>(target++)));
  }
  if (growth_ == Growth::kLogistic) {
    saturate(rows_, work(kCaps), work(kTrend));
  }
  combine(rows_, work(kTrend), work(kFactor), work(kShift), work(kMean));
}

VectorXd TrendMean::backward(const VectorXd& parameters) {
  combine_backprop(rows_, work(kTrend), work(kFactor), work(kSeed), work(kToTrend), work(kToFactor));
  if (growth_ == Growth::kLogistic) {
    saturate_backprop(rows_, work(kCaps), work(kTrend), work(kToTrend));
  }
  auto* on_device = static_cast<double*>(weights_.writable_data());
  constexpr std::array kSeeds{kToTrend, kToFactor, kSeed};
  for (std::size_t group = 0; const auto& [first, count] : groups()) {
    dot_columns(design(first, count), work(kSeeds.at(group++)), on_device + first);
  }
  dot_columns({work(kSeed), rows(), 1, rows_.memory}, work(kSeed), on_device + this->parameters());
  const VectorXd to_weights = download(on_device, this->parameters() + 1);

  const double slopes = growth_ == Growth::kFlat ? 0 : 1;
  const bool is_logistic = growth_ == Growth::kLogistic;
  VectorXd gradient = to_weights;
  gradient[0] = slopes * to_weights[0] - (is_logistic ? parameters[1] * to_weights[1] : 0);
  gradient[1] = (is_logistic ? -parameters[0] : 1) * to_weights[1];
  gradient.segment(2, features())(order_) = to_weights.segment(2 + changepoints_, features());
  gradient.segment(2 + features(), changepoints_) = slopes * to_weights.segment(2, changepoints_);
  return gradient;
}

TrendCurves TrendMean::curves(const VectorXd& parameters) {
  forward(parameters);
  return {download(work(kTrend), rows()), download(work(kMean), rows())};
}

VectorXd TrendMean::gradient(const VectorXd& parameters, const VectorXd& seed) {
  forward(parameters);
  upload(seed.data(), rows(), work(kSeed));
  return backward(parameters).head(this->parameters());
}

double TrendMean::squares(const VectorXd& parameters, VectorXd& gradient) {
  forward(parameters);
  subtract(rows_, work(kMean), work(kValues), work(kSeed));
  const VectorXd both = backward(parameters);
  gradient = both.head(this->parameters());
  return both[this->parameters()] / 2;
}

}  // namespace sigscope::detail
