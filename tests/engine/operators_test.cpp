#include <cfloat>
#include <random>

#include "sigscope/broadcast_reduce.hpp"
#include "sigscope/matrix_utilities.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

using enum ElementType;
using Lengths = std::vector<std::int64_t>;
using Values = std::vector<double>;

constexpr std::array kTypes{kFloat64, kFloat32, kInt64,  kInt32,  kInt16,
                            kInt8,    kUint64,  kUint32, kUint16, kUint8};

Memory here() {
  return current_device() == Device::kCuda ? Memory::kDevice : Memory::kHost;
}

template <class Value = double>
Tensor tensor_of(const std::vector<Value>& values, const Lengths& shape) {
  return Tensor(values.data(), shape).copied_to(here());
}

Values values_of(const Tensor& tensor) {
  return cast(tensor, kFloat64).values<double>();
}

/// Small whole numbers, which every type holds and any order of adding keeps exact.
Values counts_for(const Lengths& shape, unsigned seed = 1) {
  std::mt19937 random(seed);
  Values values(static_cast<std::size_t>(TensorSpec{shape}.size()));
  std::ranges::generate(values, [&] { return static_cast<double>(random() % 100); });
  return values;
}

/// The entry of a shape that stands at a place in a larger one.
std::size_t broadcast_index(std::int64_t place, const Lengths& full, const Lengths& shape) {
  std::int64_t index = 0;
  std::int64_t stride = 1;
  for (std::size_t axis = 1; axis <= std::min(shape.size(), full.size()); ++axis) {
    index += place % full[full.size() - axis] % shape[shape.size() - axis] * stride;
    stride *= shape[shape.size() - axis];
    place /= full[full.size() - axis];
  }
  return static_cast<std::size_t>(index);
}

QString refusal_of(const std::vector<TensorSpec>& inputs, const std::vector<TensorSpec>& outputs,
                   const char* compute, const char* start = "reduce_y0 = 0",
                   const char* reduce = "reduce_y0 += y0") {
  return message_from(
      [&] { BroadcastReduce::create({here()}, inputs, outputs, 0, kFloat64, compute, start, reduce); });
}

}  // namespace

class OperatorsTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void broadcast_and_reduce_matches_a_plain_loop() {
    for (const auto& [first, second, result, full] : std::initializer_list<std::array<Lengths, 4>>{
             {{{64, 10, 5}, {64, 10, 1}, {10, 1}, {64, 10, 5}}},
             {{{37, 1}, {1, 45}, {37, 45}, {37, 45}}},
             {{{300, 701}, {701}, {300, 1}, {300, 701}}},
             {{{701, 300}, {701, 1}, {300}, {701, 300}}},
             {{{100'003}, {}, {}, {100'003}}},
             {{{50'001, 3}, {3}, {1, 1, 3}, {50'001, 3}}},
             {{{2, 1, 4, 1, 6}, {3, 1, 5, 1}, {3, 1, 5, 1}, {2, 3, 4, 5, 6}}},
             {{{1}, {}, {1, 1}, {1}}},
             {{{0, 4}, {4}, {4}, {0, 4}}},
             {{{3, 0}, {1}, {0}, {3, 0}}}}) {
      const Values a = counts_for(first, 1);
      const Values b = counts_for(second, 2);
      Values sums = counts_for(result, 3);
      Values maxima(sums.size(), -FLT_MAX);
      const std::vector ys{tensor_of(sums, result),
                           cast(tensor_of(Values(sums.size(), NAN), result), kFloat32)};
      std::ranges::transform(sums, sums.begin(), [](double old) { return -3 * old; });
      for (std::int64_t place = 0; place < TensorSpec{full}.size(); ++place) {
        const double x0 = a[broadcast_index(place, full, first)];
        const double x1 = b[broadcast_index(place, full, second)];
        const std::size_t index = broadcast_index(place, full, result);
        sums[index] += 2 * (x0 + 0.25 * x1);
        maxima[index] = std::max(maxima[index], x0 - x1);
      }
      const BroadcastReduce operation = BroadcastReduce::create(
          {here()}, {{first}, {second, kInt16}}, {{result}, {result, kFloat32}}, 1, kFloat32,
          "y0 = x0 + w0 * x1; y1 = x0; y1 -= x1;", "reduce_y0 = 0; reduce_y1 = -FLT_MAX;",
          "reduce_y0 += y0; reduce_y1 = max(reduce_y1, y1)");
      const Tensor workspace({{static_cast<std::int64_t>(operation.workspace())}, kUint8}, here());
      operation.enqueue({tensor_of(a, first), cast(tensor_of(b, second), kInt16)}, ys, workspace, {0.25},
                        {2, 1}, {-3, 0}, {here()});
      QVERIFY2(values_of(ys[0]) == sums && values_of(ys[1]) == maxima, TensorSpec{full}.text().c_str());
    }
  }

  static void a_sum_has_the_same_bits_on_any_device_and_any_threads() {
    const RowMatrix entries = random_gram(5, 30'001, 1);
    const Tensor input(entries.data(), {5, 30'001});
    const auto sum_in = [&](const Context& context) {
      return BroadcastReduce::create(context, {input.spec()}, {{{5, 1}}}, 0, kFloat64, "y0 = x0 * x0 + x0",
                                     "reduce_y0 = 0", "reduce_y0 += y0")({input.copied_to(context.memory)})
          .front()
          .values<double>();
    };
    QVERIFY(sum_in({here()}) == sum_in({.threads = 1}));
  }

  static void weights_and_results_take_their_types() {
    const BroadcastReduce scale = BroadcastReduce::create({here()}, {{{3}}}, {{{3}, kInt8}}, 1, kInt32,
                                                          "half = x0 / 2; y0 = w0 * half");
    QVERIFY(values_of(scale({tensor_of({1, -5, 1000}, {3})}, {3.9}).front()) == (Values{1, -7, 127}));
  }

  static void broadcast_and_reduce_refuses_what_does_not_fit() {
    VERIFY_CONTAINS(refusal_of({{{4, 3}}, {{4}}}, {{{3}}}, "y0 = x0"),
                    "float64 (4, 3) and float64 (4) do not broadcast");
    VERIFY_CONTAINS(refusal_of({{{4, 3}}}, {{{4}}}, "y0 = x0"), "an axis of 4 where the inputs have 3");
    VERIFY_CONTAINS(refusal_of({{{4, 3}}}, {{{3}}, {{4, 1}}}, "y0 = x0; y1 = x0", "", ""),
                    "each output's shape");
    VERIFY_CONTAINS(refusal_of({{{4, 3}}}, {{{3}}}, "y0 = x0", "", ""), "there is no reduce");
    VERIFY_CONTAINS(refusal_of({{{-4}}}, {{}}, "y0 = x0"), "there can be no tensor");
    VERIFY_CONTAINS(refusal_of({{{1L << 40, 1}}, {{1L << 40}}}, {{}}, "y0 = x0"), "there can be no tensor");
    VERIFY_CONTAINS(refusal_of({}, {{}}, "y0 = 1"), "the number of inputs");
    VERIFY_CONTAINS(refusal_of({{Lengths(9, 1)}}, {{}}, "y0 = 1"), "the number of axes");
    VERIFY_CONTAINS(refusal_of({{{4}}}, {{}}, "y0 = x1"),
                    R"(at character 6 of the formula, "x1" is unknown; the names are x0 (in compute))");
    VERIFY_CONTAINS(refusal_of({{{4}}}, {{}}, "y = x0"), "compute does not set y0");
    VERIFY_CONTAINS(refusal_of({{{4}}}, {{}}, "y0 = x0", "reduce_y0 = 0", "total = y0"),
                    "reduce does not set reduce_y0");
    VERIFY_CONTAINS(refusal_of({{{4}}}, {{}}, "y0 = x0", "reduce_y0 = 1"), "depend on the order");
    VERIFY_CONTAINS(refusal_of({{{4}}}, {{}}, "y0 = x0", "reduce_y0 = 0", "reduce_y0 += y0^2"),
                    "depend on the order");

    const BroadcastReduce sum = BroadcastReduce::create({here()}, {{{100'000}}}, {{}}, 0, kFloat64, "y0 = x0",
                                                        "reduce_y0 = 0", "reduce_y0 += y0");
    const Tensor input({{100'000}}, here());
    const Tensor output({}, here());
    VERIFY_CONTAINS(message_from([&] { sum.enqueue({input}, {output}, {}, {}, {}, {}, {here()}); }),
                    "the workspace must be");
    VERIFY_CONTAINS(message_from([&] { sum.enqueue({output}, {output}, input, {}, {}, {}, {here()}); }),
                    "x0 must be float64 (100000)");
    VERIFY_CONTAINS(message_from([&] { sum.enqueue({input}, {output}, input, {1}, {}, {}, {here()}); }),
                    "the number of weights");
    VERIFY_CONTAINS(message_from([&] { sum.enqueue({input}, {output}, input, {}, {1, 1}, {}, {here()}); }),
                    "the length of alpha");
    const Tensor constant(static_cast<const double*>(output.data()), {}, here());
    VERIFY_CONTAINS(message_from([&] { sum.enqueue({input}, {constant}, input, {}, {}, {}, {here()}); }),
                    "const memory");
  }

  static void cast_converts_between_all_types() {
    for (const Lengths& shape : {Lengths{3, 1001}, {}, {0, 2}}) {
      const Values values = counts_for(shape);
      for (const ElementType from : kTypes) {
        for (const ElementType to : kTypes) {
          const Tensor result = cast(cast(tensor_of(values, shape), from), to);
          QVERIFY(result.spec() == (TensorSpec{shape, to}) && values_of(result) == values);
        }
      }
    }
    const Tensor awkward = tensor_of({-1e30, -2.9, NAN, 0.1, 2.9, 1e30}, {6});
    QVERIFY(values_of(cast(awkward, kInt8)) == (Values{-128, -2, 0, 0, 2, 127}));
    QVERIFY(cast(awkward, kUint64).values<std::uint64_t>() ==
            (std::vector<std::uint64_t>{0, 0, 0, 0, 2, UINT64_MAX}));
    QCOMPARE(cast(awkward, kFloat32).values<float>()[3], 0.1F);
    const Tensor wide = tensor_of<std::int64_t>({INT64_MIN, -1, INT64_MAX - 1}, {3});
    QVERIFY(cast(wide, kUint64).values<std::uint64_t>() == (std::vector<std::uint64_t>{0, 0, INT64_MAX - 1}));
    QVERIFY(values_of(cast(wide, kInt32)) == (Values{INT32_MIN, -1, INT32_MAX}));
    VERIFY_CONTAINS(message_from([&] { static_cast<void>(wide.values<double>()); }),
                    "int64 (3) cannot be copied to float64 (3)");
  }

  static void transpose_matches_a_plain_loop() {
    for (const Lengths& shape : {Lengths{67, 131}, {32, 64}, {3, 2001}, {2001, 3}, {1, 1}, {0, 5}, {5, 0}}) {
      const Values values = counts_for(shape);
      Values expected(values.size());
      for (std::int64_t index = 0; index < std::ssize(values); ++index) {
        expected[index % shape[1] * shape[0] + index / shape[1]] = values[index];
      }
      for (const ElementType type : kTypes) {
        const Tensor result = transpose(cast(tensor_of(values, shape), type));
        QVERIFY(result.spec() == (TensorSpec{{shape[1], shape[0]}, type}) && values_of(result) == expected);
      }
    }
    VERIFY_CONTAINS(message_from([] { transpose(Tensor({{2, 2, 2}}, here())); }),
                    "a matrix or a vector is needed");
  }

  static void segment_ids_are_made_and_offset() {
    for (const std::int64_t rows : {0, 1, 1500}) {
      const Tensor ids = create_seq_ids(rows, 7, kUint32, 5, here());
      const auto expected_from = [&](double start) {
        Values expected;
        for (std::int64_t row = 0; row < rows; ++row) {
          expected.insert(expected.end(), {start + static_cast<double>(row), 0, 6});
        }
        return expected;
      };
      QVERIFY(ids.spec() == (TensorSpec{{rows, 3}, kUint32}) && values_of(ids) == expected_from(5));
      offset_seq_ids(ids, -3);
      QVERIFY(values_of(ids) == expected_from(2));
    }
    VERIFY_CONTAINS(message_from([] { create_seq_ids(-1, 7, kInt32, 0, here()); }), "there can be no tensor");
    VERIFY_CONTAINS(message_from([] { create_seq_ids(1, 0, kInt32, 0, here()); }), "feature length");
    VERIFY_CONTAINS(message_from([] { offset_seq_ids(Tensor({{2, 2, 2}}, here()), 1); }),
                    "a matrix or a vector");
  }

  static void reduce_max_takes_each_segment() {
    const Tensor input = cast(tensor_of({5, 2, 8, 9, 8, 2, 1}, {7}), kInt32);
    const Tensor ids = tensor_of<int>({0, 0, 0, 1, 2, 3, 3}, {7});
    QVERIFY(reduce_max(input, ids, 0, {4}).values<int>() == (std::vector{8, 9, 8, 2}));
    QVERIFY(values_of(reduce_max(tensor_of({-4, NAN, -6}, {3}), ids, 4, {3})) == (Values{-4, -6, -HUGE_VAL}));
    QVERIFY(values_of(reduce_max(tensor_of({3}, {1}), ids, 6, {1})) == Values{3});
    QCOMPARE(reduce_max(tensor_of({}, {0}), ids, 7, {0}).size(), 0);

    const Values values = counts_for({5000, 2});
    std::vector<int> rows;
    Values expected(std::size_t{2} * 71, -1);
    for (int row = 0; row < 5000; ++row) {
      const auto segment = static_cast<int>(std::sqrt(row));
      rows.insert(rows.end(), {10 + segment, 0, 1});
      for (int column = 0; column < 2; ++column) {
        expected[2 * segment + column] = std::max(expected[2 * segment + column], values[2 * row + column]);
      }
    }
    QVERIFY(values_of(reduce_max(tensor_of(values, {5000, 2}), tensor_of(rows, {5000, 3}), 0, {71, 2})) ==
            expected);
    VERIFY_CONTAINS(message_from([&] { reduce_max(input, ids, 1, {4}); }), "do not cover int32 (7)");
    VERIFY_CONTAINS(message_from([&] { reduce_max(input, ids, 0, {3}); }), "is not among the 3");
    VERIFY_CONTAINS(message_from([&] { reduce_max(input, ids, 0, {4, 2}); }), "cannot be int32 (4, 2)");
  }

  static void logits_are_stable_at_both_ends() {
    const Values values{-HUGE_VAL, -1e4, -700, -30, -1, 0, 0.5, 30, 1e4, HUGE_VAL};
    const Tensor input = tensor_of(values, {2, 5});
    const Values doubles = logits(input).values<double>();
    const std::vector<float> floats = logits(cast(input, kFloat32)).values<float>();
    for (std::size_t index = 0; index < values.size(); ++index) {
      const auto expected = static_cast<double>(1 / (1 + std::exp(-static_cast<long double>(values[index]))));
      QVERIFY(std::abs(doubles[index] - expected) <= 1e-15 * expected);
      QVERIFY(std::abs(floats[index] - expected) <= 1e-6 * expected + FLT_MIN);
    }
    QVERIFY(logits(tensor_of<int>({0}, {})).values<double>() == Values{0.5});
    QCOMPARE(logits(tensor_of({}, {0, 3})).shape(), (Lengths{0, 3}));
  }

  static void threshold_flags_entries_or_rows() {
    for (const Lengths& shape : {Lengths{203, 17}, {40, 1}, {1, 1}, {0, 3}, {3, 0}}) {
      const Values values = counts_for(shape);
      Values entries;
      Values rows(static_cast<std::size_t>(shape[0]));
      for (const double value : values) {
        rows[entries.size() / shape[1]] = std::max(rows[entries.size() / shape[1]], value >= 95 ? 1.0 : 0.0);
        entries.push_back(value >= 95 ? 1 : 0);
      }
      const Tensor by_row = threshold(cast(tensor_of(values, shape), kFloat32), 95, true);
      QVERIFY(values_of(threshold(tensor_of(values, shape), 95)) == entries);
      QVERIFY(by_row.spec() == (TensorSpec{{shape[0], 1}, kUint8}) && values_of(by_row) == rows);
    }
    QVERIFY(values_of(threshold(tensor_of({NAN, HUGE_VAL}, {2}), 0)) == (Values{0, 1}));
    VERIFY_CONTAINS(message_from([] { threshold(Tensor({{2, 2, 2}}, here()), 0, true); }),
                    "a matrix or a vector");
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::OperatorsTest)
#include "operators_test.moc"
