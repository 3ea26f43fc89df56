#include "ui/model/pair/profiles.hpp"

#include <algorithm>
#include <cmath>

namespace sigscope::ui {
namespace {

bool holds(const ImageAxis& axis, std::int64_t index) {
  return index >= axis.begin && index < axis.end;
}

std::vector<double> line_of(const RowMatrix& values, Role along, std::int64_t bin) {
  const Eigen::VectorXd line =
      along == Role::kX ? Eigen::VectorXd(values.col(bin)) : Eigen::VectorXd(values.row(bin));
  return {line.begin(), line.end()};
}

Profile profile_in(const Frame& frame, const GridImage& image, Role along, std::int64_t bin) {
  Profile profile{.values = line_of(image.samples, along, bin)};
  const ImageAxis& axis = axis_in(image, along);
  for (std::int64_t place = 0; place < axis.bins(); ++place) {
    profile.positions.push_back(frame.axis(along).position_of(static_cast<double>(axis.sampled_node(place))));
  }
  return profile;
}

Profile diagonal_in(const Frame& frame, const GridImage& image, Entry through) {
  if (through.x == 0 || through.y == 0) {
    through = {frame.axis(Role::kX).size - 1, frame.axis(Role::kY).size - 1};
  }
  const double slope =
      static_cast<double>(through.y) / static_cast<double>(std::max<std::int64_t>(through.x, 1));
  Profile profile;
  for (std::int64_t bin = 0; bin < image.rows.bins(); ++bin) {
    const auto row = static_cast<double>(image.rows.sampled_node(bin));
    if (const std::int64_t column = std::llround(std::min(slope * row, 0x1p62));
        holds(image.columns, column)) {
      profile.positions.push_back(frame.axis(Role::kX).position_of(row));
      profile.values.push_back(image.samples(bin, image.columns.bin_of(column)));
    }
  }
  return profile;
}

}  // namespace

const GridImage& image_holding(const Frame& frame, const Entry& entry) {
  const GridImage* detail = frame.detail.values.get();
  return detail != nullptr && holds(detail->rows, entry.x) && holds(detail->columns, entry.y)
             ? *detail
             : *frame.whole.values;
}

Profiles sampled_profiles(const Frame& frame, const Entry& entry) {
  const GridImage& image = image_holding(frame, entry);
  return {{profile_in(frame, image, Role::kX, image.columns.bin_of(entry.y)),
           profile_in(frame, image, Role::kY, image.rows.bin_of(entry.x))},
          diagonal_in(frame, image, entry)};
}

Profile exact_profile(const Frame& frame, const Entry& entry, Role along, const Progress& progress) {
  const ImageAxis& shown = axis_in(image_holding(frame, entry), along);
  ByRole<WindowAxis> window{{entry.x, entry.x + 1}, {entry.y, entry.y + 1}};
  window[along] = {shown.begin, shown.end, shown.bins()};
  const GridImage image = frame.layer->image({window.x, window.y}, progress);
  Profile profile = profile_in(frame, image, along, 0);
  if (axis_in(image, along).step > 1) {
    profile.lowest = line_of(image.lowest, along, 0);
    profile.highest = line_of(image.highest, along, 0);
  }
  return profile;
}

ByRole<Profile> reduced_profiles(const std::shared_ptr<const Layer>& layer, const GridWindow& window,
                                 Reduction reduction, const Progress& progress) {
  const auto profile_of = [](const LayerAxis& axis, std::int64_t index, std::vector<double> figures) {
    Profile profile{std::vector<double>(figures.size()), std::move(figures)};
    std::ranges::generate(profile.positions, [&] { return axis.position_of(static_cast<double>(index++)); });
    return profile;
  };
  ReducedLayer reduced = layer->reduced(window, reduction, progress);
  return {profile_of(layer->rows(), reduced.first_row, std::move(reduced.of_rows)),
          profile_of(layer->columns(), reduced.first_column, std::move(reduced.of_columns))};
}

}  // namespace sigscope::ui
