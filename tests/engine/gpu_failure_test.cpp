#include "cpu/cpu_backend.hpp"
#include "sigscope/layers.hpp"
#include "sigscope/sets.hpp"
#include "sigscope/studies.hpp"
#include "sigscope/write.hpp"
#include "support/device_array.hpp"
#include "support/files.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

using namespace detail;

/// The CPU under another name, until it has solved a number of blocks.
class FailingGpu : public Backend {
 public:
  FailingGpu(const BackendOptions& options, int& blocks_left)
      : cpu_(cpu::open(options)), blocks_left_(blocks_left) {}

  [[nodiscard]] Device device() const override { return Device::kCuda; }
  [[nodiscard]] std::string name() const override { return "failing"; }
  [[nodiscard]] Limits limits() const override { return cpu_->limits(); }
  [[nodiscard]] Workers workers() const override { return cpu_->workers(); }
  std::vector<KeyRun> sort_by_key(const std::uint32_t* keys, int count, int bits, int* order) override {
    return cpu_->sort_by_key(keys, count, bits, order);
  }
  void copy(const StridedCopy& copy) override { cpu_->copy(copy); }
  void fill(void* target, std::int64_t word, std::int64_t count) override { cpu_->fill(target, word, count); }
  [[nodiscard]] bool can_address(const void* /*memory*/) const override { return true; }
  [[nodiscard]] bool fuses(const StaticKernel&, int, const Scheme&, bool) const override { return false; }
  void fill_gram(const LiftBlock& block, const BatchView<double>& gram) override {
    cpu_->fill_gram(block, gram);
  }
  void chain_rule(const LiftBlock& block, const BatchView<const double>& gradient,
                  const FeatureGradients& sums) override {
    cpu_->chain_rule(block, gradient, sums);
  }
  [[nodiscard]] EdgeSizes edge_sizes(const Scheme& scheme) const override { return cpu_->edge_sizes(scheme); }
  [[nodiscard]] double scratch_bytes(const Scheme& scheme, double rows, double columns, bool nodes,
                                     bool gradient) const override {
    return cpu_->scratch_bytes(scheme, rows, columns, nodes, gradient);
  }
  void solve(const Block& block) override {
    if (blocks_left_-- <= 0) {
      throw CudaError(719, "CUDA failed to complete its work: unspecified launch failure");
    }
    cpu_->solve(block);
  }
  [[nodiscard]] bool suits(const WholePairs& /*pairs*/) const override { return false; }
  void solve_whole(const WholePairs& pairs) override { cpu_->solve_whole(pairs); }
  double exercise_arithmetic() override { return 0; }
  void begin_phase(Phase /*phase*/) override {}
  void wait() override {}

 private:
  void* acquire(std::size_t bytes) override { return operator new(bytes, kAlignment); }
  void release(void* memory) noexcept override { operator delete(memory, kAlignment); }

  static constexpr std::align_val_t kAlignment{128};
  std::unique_ptr<Backend> cpu_;
  int& blocks_left_;
};

int blocks_left = 0;

/// Large enough for `auto` to want the GPU, and in a workspace that cuts it into many blocks.
struct Pair {
  Path x = random_walk(150, 2, 1);
  Path y = random_walk(140, 2, 2);

  static Model on(Device device) {
    return {{.order_x = 2, .order_y = 2, .device = device, .workspace_bytes = 1 << 17}};
  }
};

using Computation = std::function<Eigen::MatrixXd(const Pair&, const Model&)>;

Eigen::MatrixXd streamed_grid(const Pair& pair, const Model& model) {
  std::vector<double> values;
  stream_grid(pair.x, pair.y, model,
              [&](const auto& band) { values.insert(values.end(), band.data(), band.data() + band.size()); });
  return Eigen::VectorXd::Map(values.data(), std::ssize(values));
}

Eigen::MatrixXd streamed_layer(const Pair& pair, const Model& model) {
  std::vector<double> values;
  Layer(LayerKind::kGrid, pair.x, pair.y, model).stream({}, [&](std::span<const double> row) {
    values.insert(values.end(), row.begin(), row.end());
  });
  return Eigen::VectorXd::Map(values.data(), std::ssize(values));
}

Eigen::MatrixXd single(double value) {
  return Eigen::MatrixXd::Constant(1, 1, value);
}

}  // namespace

class GpuFailureTest : public QObject {
  Q_OBJECT

 private slots:
  static void init() {
    stand_in_for_gpu() = [](const BackendOptions& options) {
      return std::make_unique<FailingGpu>(options, blocks_left);
    };
  }

  /// The stand-in runs a GPU's functors, so this checks their layout where there is no GPU.
  static void levels_by_threads_are_those_by_vector_lanes() {
    const PathSet paths{random_walk(40, 2, 1), random_walk(39, 2, 2), random_walk(5, 2, 3)};
    for (const bool discrete : {false, true}) {
      const auto solved = [&](Device device) {
        return solve_gram(paths, {{.levels = {5, {}, true, discrete}, .device = device}},
                          {.weights = random_gram(3, 3, 1)});
      };
      const SetResult by_threads = solved(Device::kCuda);
      const SetResult by_lanes = solved(Device::kCpu);
      QCOMPARE(by_threads.summary.device_name, "failing");
      VERIFY_CLOSE(by_threads.values, by_lanes.values, 1e-13);
      VERIFY_CLOSE(by_threads.gradients_x[0], by_lanes.gradients_x[0], 1e-12);
    }
  }

  static void auto_keeps_the_exact_levels_of_a_pair_on_the_cpu() {
    blocks_left = INT32_MAX;
    const auto device_for = [](Eigen::Index points, bool discrete) {
      const Path x = random_walk(points, 2, 1);
      return solve_pair(x, x, {{.levels = {.highest = 2, .discrete = discrete}}}).summary.device;
    };
    QVERIFY(device_for(300, false) == Device::kCpu && device_for(300, true) == Device::kCuda);
    QVERIFY(device_for(2100, false) == Device::kCpu);
    QVERIFY(solve_gram(PathSet(50, random_walk(60, 2, 1)), {{.levels = {.highest = 2}}}).summary.device ==
            Device::kCuda);
  }

  static void under_auto_the_work_goes_on_on_the_cpu() {
    const GridWindow small{{.resolution = 9}, {.resolution = 9}};
    const std::vector<Computation> computations{
        [](const Pair& pair, const Model& model) {
          return solve_pair(pair.x, pair.y, model, {true, GradientOf::kSimilarity}).gradient_x;
        },
        [](const Pair& pair, const Model& model) {
          return solve_gram(std::array{pair.x, pair.y}, model).values;
        },
        [](const Pair& pair, const Model& model) { return full_grid(pair.x, pair.y, model); },
        [](const Pair& pair, const Model& model) { return gram_gradient(pair.x, pair.y, model); },
        [](const Pair& pair, const Model& model) {
          return single(error_of(0, pair.x, pair.y, model, false));
        },
        [&](const Pair& pair, const Model& model) {
          return grid_window(pair.x, pair.y, model, small).highest;
        },
        [&](const Pair& pair, const Model& model) {
          return Layer(LayerKind::kSimilarity, pair.x, pair.y, model).image(small).lowest;
        },
        [](const Pair& pair, const Model& model) {
          return single(Layer(LayerKind::kGrid, pair.x, pair.y, model).statistics({}).mean);
        },
        streamed_grid,
        streamed_layer};
    const Pair pair;
    for (const Computation& compute : computations) {
      const Eigen::MatrixXd expected = compute(pair, Pair::on(Device::kCpu));
      blocks_left = INT_MAX;
      compute(pair, Pair::on(Device::kAuto));
      const int blocks = INT_MAX - blocks_left;
      for (const int share : {0, blocks / 2, blocks - 1}) {
        blocks_left = share;
        VERIFY_CLOSE(compute(pair, Pair::on(Device::kAuto)), expected, 1e-13);
        QVERIFY(blocks > 0 && blocks_left < 0);
      }
    }
  }

  static void the_user_is_told_and_the_next_call_tries_again() {
    const Pair pair;
    blocks_left = 0;
    const Summary summary = solve_pair(pair.x, pair.y, Pair::on(Device::kAuto)).summary;
    QCOMPARE(summary.device, Device::kCpu);
    QCOMPARE(
        summary.warnings.at(0).message,
        "CUDA failed to complete its work: unspecified launch failure; the work was done on the CPU instead");
    QCOMPARE(study_convergence(pair.x, pair.y, Pair::on(Device::kAuto), 0).front().options.device,
             Device::kCpu);
    blocks_left = INT_MAX;
    const Summary next = solve_pair(pair.x, pair.y, Pair::on(Device::kAuto)).summary;
    QVERIFY(next.device == Device::kCuda && next.warnings.empty());
  }

  static void a_gpu_that_is_asked_for_by_name_is_never_replaced() {
    const Pair pair;
    blocks_left = 0;
    VERIFY_CONTAINS(message_from([&] { solve_pair(pair.x, pair.y, Pair::on(Device::kCuda)); }),
                    "launch failure");
  }

  /// It takes all of the card's memory, and so runs only if $SIGSCOPE_FILL_GPU is set.
  static void a_real_gpu_without_free_memory_is_survived() {
    if (!has_gpu() || !qEnvironmentVariableIsSet("SIGSCOPE_FILL_GPU")) {
      QSKIP("needs a GPU to itself");
    }
    stand_in_for_gpu() = nullptr;
    const Path x = random_walk(3000, 2, 1);
    const PairRequest request{.gradient = GradientOf::kKernel};
    const PairResult expected = solve_pair(x, x, {{.device = Device::kCpu}}, request);
    {
      const auto hoard = all_free_gpu_memory();
      VERIFY_CONTAINS(message_from([&] { solve_pair(x, x, {{.device = Device::kCuda}}, request); }),
                      "out of memory");
      const PairResult result = solve_pair(x, x, {{.device = Device::kAuto}}, request);
      VERIFY_CLOSE(result.gradient_x, expected.gradient_x, 0);
      VERIFY_CONTAINS(QString::fromStdString(result.summary.warnings.at(0).message),
                      "out of memory; the work was done on the CPU");
      const Folder folder;
      const QString file =
          folder.write("x.csv", written([&](Output& output) { write_paths(output, {&x, 1}); }));
      const ProgramRun run = run_cli({"kernel", file, file});
      VERIFY_CONTAINS(run.errors, "the work was done on the CPU");
      VERIFY_CLOSE(Csv(run.output).number(0, "kernel"), expected.kernel, 1e-13);
    }
    QCOMPARE(solve_pair(x, x, {{.device = Device::kAuto}}, request).summary.device, Device::kCuda);
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::GpuFailureTest)
#include "gpu_failure_test.moc"
