#include "support/fixtures.hpp"

#include <cmath>
#include <limits>
#include <random>

#include "sigscope/devices.hpp"

namespace sigscope::test {

bool has_gpu() {
  static const bool available = list_devices().back().available;
  return available;
}

void add_device_rows() {
  QTest::addColumn<bool>("on_gpu");
  QTest::newRow("cpu") << false;
  QTest::newRow("cuda") << true;
}

Device current_device() {
  QFETCH_GLOBAL(const bool, on_gpu);
  return on_gpu ? Device::kCuda : Device::kCpu;
}

Options on_device(Options options) {
  options.device = current_device();
  return options;
}

Path path_of(std::initializer_list<std::initializer_list<double>> points) {
  return {Eigen::MatrixXd(points)};
}

Path random_walk(Eigen::Index length, Eigen::Index channels, unsigned seed, double size) {
  std::mt19937_64 random(seed);
  std::normal_distribution<double> step(0, size / std::sqrt(static_cast<double>(length * channels)));
  Path path{Eigen::MatrixXd(length, channels)};
  for (Eigen::Index point = 0; point < length; ++point) {
    for (Eigen::Index channel = 0; channel < channels; ++channel) {
      path.points(point, channel) = (point > 0 ? path.points(point - 1, channel) : 0.2 * size) + step(random);
    }
  }
  return path;
}

PathSet random_walks(int count, unsigned seed, double size) {
  PathSet paths;
  for (int index = 0; index < count; ++index) {
    paths.push_back(random_walk(4 + index % 5, 2, 1000 * seed + index, size));
    paths.back().name = "walk " + std::to_string(index);
  }
  return paths;
}

RowMatrix random_gram(Eigen::Index rows, Eigen::Index columns, unsigned seed) {
  std::mt19937_64 random(seed);
  std::uniform_real_distribution<double> entry(-1, 1);
  return RowMatrix::NullaryExpr(rows, columns, [&] { return entry(random); }) /
         std::sqrt(static_cast<double>(rows * columns));
}

double relative_error(const Eigen::MatrixXd& actual, const Eigen::MatrixXd& expected) {
  if (actual.rows() != expected.rows() || actual.cols() != expected.cols() || !actual.allFinite()) {
    return std::numeric_limits<double>::infinity();
  }
  return actual == expected ? 0 : (actual - expected).cwiseAbs().maxCoeff() / expected.cwiseAbs().maxCoeff();
}

double relative_error(double actual, double expected) {
  return relative_error(Eigen::MatrixXd{{actual}}, Eigen::MatrixXd{{expected}});
}

std::optional<Error> error_from(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error;
  }
  return std::nullopt;
}

QString message_from(const std::function<void()>& action) {
  const std::optional<Error> error = error_from(action);
  return error ? error->what() : "(nothing was thrown)";
}

}  // namespace sigscope::test
