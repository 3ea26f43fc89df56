#pragma once

#include <QTest>
#include <functional>
#include <initializer_list>
#include <optional>

#include "sigscope/kernel.hpp"

namespace sigscope::test {

bool has_gpu();

/// Call from `initTestCase_data` to run every test of a suite on each back end.
void add_device_rows();
/// The back end of the current row.
Device current_device();
/// Default options, on the current row's back end.
Options on_device(Options options = {});

Path path_of(std::initializer_list<std::initializer_list<double>> points);
/// A seeded random walk whose end lies about `size` from its start, which is not the origin.
Path random_walk(Eigen::Index length, Eigen::Index channels, unsigned seed, double size = 1);
PathSet random_walks(int count, unsigned seed, double size = 1);
/// Seeded entries small enough for a kernel near 1.
RowMatrix random_gram(Eigen::Index rows, Eigen::Index columns, unsigned seed);

/// The largest difference, as a share of the largest expected entry; infinite for NaN or another shape.
double relative_error(const Eigen::MatrixXd& actual, const Eigen::MatrixXd& expected);
double relative_error(double actual, double expected);

/// What `action` throws, if anything.
std::optional<Error> error_from(const std::function<void()>& action);
/// Its message, or a text that no test expects.
QString message_from(const std::function<void()>& action);

}  // namespace sigscope::test

/// Call from `init` in a suite with device rows.
#define SKIP_WITHOUT_DEVICE()                                                                      \
  if (sigscope::test::current_device() == sigscope::Device::kCuda && !sigscope::test::has_gpu()) { \
    QSKIP("there is no GPU");                                                                      \
  }

#define VERIFY_CLOSE(actual, expected, tolerance)                                   \
  {                                                                                 \
    const double measured_error = sigscope::test::relative_error(actual, expected); \
    QVERIFY2(measured_error <= (tolerance),                                         \
             qPrintable(QString(#actual " is off by %1").arg(measured_error)));     \
  }

#define VERIFY_CONTAINS(text, part)                              \
  {                                                              \
    const QString& whole_text = text;                            \
    QVERIFY2(whole_text.contains(part), qPrintable(whole_text)); \
  }
