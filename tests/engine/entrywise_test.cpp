#include "sigscope/entrywise.hpp"

#include <array>
#include <vector>

#include "sigscope/similarity.hpp"
#include "support/device_array.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

/// A 2 x 2 Gram matrix with its two diagonals, and room for results, on the current back end.
struct Operands {
  bool on_gpu = current_device() == Device::kCuda;
  Memory memory = on_gpu ? Memory::kDevice : Memory::kHost;
  DeviceArray inputs{{2, 3, 4, 6, /* xx */ 4, 16, /* yy */ 1, 9, /* dL/dy */ 2}, on_gpu};
  DeviceArray outputs{std::vector<double>(12, -1), on_gpu};

  [[nodiscard]] MatrixView<const double> input(int first, int row_stride, int column_stride) const {
    return {inputs.data() + first, 2, 2, row_stride, column_stride, memory};
  }
  [[nodiscard]] MatrixView<double> output(std::ptrdiff_t index) const {
    return {outputs.data() + 4 * index, 2, 2, 2, 1, memory};
  }
  [[nodiscard]] KernelTriple<const double> kernels() const {
    return {input(0, 2, 1), input(4, 1, 0), input(6, 0, 1)};
  }
  [[nodiscard]] Eigen::MatrixXd results() const {
    return Eigen::Map<const RowMatrix>(outputs.values().data(), 3, 4);
  }
};

}  // namespace

class EntrywiseTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void similarity_and_distance_broadcast_their_diagonals() {
    const Operands operands;
    similarity(operands.kernels(), operands.output(0));
    squared_distance(operands.kernels(), operands.output(1));
    const Eigen::MatrixXd expected{{1, 0.5, 1, 0.5}, {1, 7, 9, 13}, {-1, -1, -1, -1}};
    VERIFY_CLOSE(operands.results(), expected, 1e-15);
  }

  static void their_backprops_overwrite_each_gradient() {
    const Operands operands;
    const KernelTriple<double> gradients{operands.output(0), operands.output(1), operands.output(2)};
    similarity_backprop(operands.kernels(), operands.input(8, 0, 0), gradients);
    const Eigen::MatrixXd of_similarity{
        {1, 1.0 / 3, 0.5, 1.0 / 6}, {-0.25, -0.125, -0.0625, -0.03125}, {-1, -0.5 / 9, -1, -0.5 / 9}};
    VERIFY_CLOSE(operands.results(), of_similarity, 1e-15);
    squared_distance_backprop(operands.kernels(), operands.input(8, 0, 0), gradients);
    const Eigen::MatrixXd of_distance{{-4, -4, -4, -4}, {2, 2, 2, 2}, {2, 2, 2, 2}};
    VERIFY_CLOSE(operands.results(), of_distance, 0);
  }

  static void packed_matrices_match_a_plain_loop() {
    const bool on_gpu = current_device() == Device::kCuda;
    for (const std::int64_t side : {1, 70}) {
      const RowMatrix entries = random_gram(3, side * side, 1).array() + 2;
      const DeviceArray inputs({entries.data(), entries.data() + entries.size()}, on_gpu);
      const DeviceArray output(std::vector<double>(side * side), on_gpu);
      const Memory memory = on_gpu ? Memory::kDevice : Memory::kHost;
      const auto input = [&](int row) {
        return MatrixView<const double>{inputs.data() + row * side * side, side, side, side, 1, memory};
      };
      squared_distance({input(0), input(1), input(2)}, {output.data(), side, side, side, 1, memory});
      VERIFY_CLOSE(RowMatrix::Map(output.values().data(), 1, side * side),
                   entries.row(1) + entries.row(2) - 2 * entries.row(0), 1e-13);
    }
  }

  static void an_empty_matrix_is_fine_and_a_mismatch_is_not() {
    const Operands operands;
    const MatrixView<const double> none{nullptr, 0, 3, 3, 1, operands.memory};
    const MatrixView<double> no_output{nullptr, 0, 3, 3, 1, operands.memory};
    QVERIFY(!error_from([&] { similarity({none, none, none}, no_output); }));
    VERIFY_CONTAINS(message_from([&] { similarity(operands.kernels(), no_output); }), "0 x 3, 2 x 2");
  }

  static void a_callers_functor_may_mix_types_and_strides() {
    const std::array<int, 4> integers{1, 2, 3, 4};
    const std::array<float, 4> reals{0.5, 1.5, 2.5, 3.5};
    const MatrixView<const int> a{integers.data(), 2, 2};
    const MatrixView<const float> transposed{reals.data(), 2, 2, 1, 2};
    std::array<double, 4> first{};
    std::array<double, 4> second{};
    zip(a, transposed, MatrixView<double>{first.data(), 2, 2}, [](double x, double y) { return x * y; });
    QVERIFY((first == std::array{0.5, 5.0, 4.5, 14.0}));
    binary_backprop(a, transposed, a, MatrixView<double>{first.data(), 2, 2},
                    MatrixView<double>{second.data(), 2, 2},
                    [](double x1, double x2, double dy, double& dx1, double& dx2) {
                      dx1 = dy * x2;
                      dx2 = dy * x1;
                    });
    QVERIFY((second == std::array{1.0, 4.0, 9.0, 16.0}));
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::EntrywiseTest)
#include "entrywise_test.moc"
