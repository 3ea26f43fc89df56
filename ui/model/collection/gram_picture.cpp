#include "ui/model/collection/gram_picture.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace sigscope::ui {
namespace {

constexpr int kMostSamplesPerBin = 3;

/// For each bin along an axis, the paths that stand for it.
std::vector<Members> bins_of(const Members& paths, const Span& span, int pixels, int most_samples) {
  const auto first = static_cast<std::size_t>(span.from);
  const auto count = static_cast<std::size_t>(span.size());
  std::vector<Members> bins(std::min(count, static_cast<std::size_t>(std::max(pixels, 1))));
  const std::size_t per_bin = std::min((count - 1) / bins.size() + 1, static_cast<std::size_t>(most_samples));
  const std::size_t samples = bins.size() * per_bin;
  for (std::size_t sample = 0; sample < samples; ++sample) {
    bins[sample / per_bin].push_back(paths[first + sample * count / samples]);
  }
  return bins;
}

double mean_over(const PartialGram& entry, const Members& rows, const Members& columns) {
  double sum = 0;
  double count = 0;
  for (const int row : rows) {
    for (const int column : columns) {
      const double value = entry(row, column);
      sum += std::isfinite(value) ? value : 0;
      count += std::isfinite(value) ? 1 : 0;
    }
  }
  return sum / count;
}

GramPicture sampled_picture(const PartialGram& entry, const GramSight& sight, int most_samples) {
  const auto whole = [](const Span& span) { return Span{std::floor(span.from), std::ceil(span.to)}; };
  const ByRole<Span> area{whole(sight.area().x), whole(sight.area().y)};
  const std::vector<Members> rows = bins_of(sight.layout->x, area.x, sight.pixels.height(), most_samples);
  const std::vector<Members> columns = bins_of(sight.layout->y, area.y, sight.pixels.width(), most_samples);
  GridImage image;
  image.samples = RowMatrix::NullaryExpr(std::ssize(rows), std::ssize(columns),
                                         [&](Eigen::Index row, Eigen::Index column) {
                                           return mean_over(entry, rows[static_cast<std::size_t>(row)],
                                                            columns[static_cast<std::size_t>(column)]);
                                         });
  image.lowest = image.highest = image.samples;
  // Plain kernels have a few entries far above the rest.
  const ColourScale scale({.mode = sight.is_normalized ? RangeMode::kExtremes : RangeMode::kPercentile},
                          LayerKind::kGrid, image);
  QImage colours(static_cast<int>(columns.size()), static_cast<int>(rows.size()),
                 QImage::Format_ARGB32_Premultiplied);
  std::ranges::transform(image.samples.reshaped<Eigen::RowMajor>(), reinterpret_cast<QRgb*>(colours.bits()),
                         [&](double value) { return std::isnan(value) ? 0 : scale.colour_of(value); });
  return {sight.layout, area, scale, colours};
}

}  // namespace

ByRole<Span> GramSight::area() const {
  ByRole<Span> shown;
  for (const Role role : kRoles) {
    const Span all{0, static_cast<double>((*layout)[role].size())};
    const Span span = zoom ? (*zoom)[role].confined_to(all) : all;
    // Less than a row is no zoom that the mouse can make.
    shown[role] = span.size() >= 0.5 ? Span{std::max(span.from, 0.0), std::min(span.to, all.to)} : all;
  }
  return shown;
}

GramPicture picture_of(const PartialGram& entry, const GramSight& sight) {
  return sampled_picture(entry, sight, kMostSamplesPerBin);
}

void PartialPictures::ask_for(const GramSight& sight) {
  const std::scoped_lock lock(mutex_);
  sight_ = sight;
}

void PartialPictures::offer(const PartialGram& entry) {
  constexpr std::chrono::milliseconds kInterval{250};
  std::unique_lock lock(mutex_);
  if (!sight_.layout || std::chrono::steady_clock::now() < due_) {
    return;
  }
  const GramSight sight = sight_;
  lock.unlock();
  auto picture = std::make_shared<const GramPicture>(sampled_picture(entry, sight, 1));
  lock.lock();
  latest_ = std::move(picture);
  due_ = std::chrono::steady_clock::now() + kInterval;
}

std::shared_ptr<const GramPicture> PartialPictures::latest() const {
  const std::scoped_lock lock(mutex_);
  return latest_;
}

}  // namespace sigscope::ui
