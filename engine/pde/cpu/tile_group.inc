// Part of cpu_solver.cpp: one tile per lane, and the moves between them and memory.

/// Grow-only memory of the calling thread. No task is spawned while it is in use, so none can be stolen into
/// it.
inline void* thread_scratch(std::size_t bytes) {
  thread_local hwy::AlignedFreeUniquePtr<std::byte[]> memory;
  thread_local std::size_t capacity = 0;
  if (bytes > capacity) {
    capacity = 0;
    memory = hwy::AllocateAligned<std::byte>(bytes);
    if (!memory) {
      throw std::bad_alloc();
    }
    capacity = bytes;
  }
  return memory.get();
}

/// A tile for each lane. Spare lanes repeat the last tile, and so store the same results again.
template <class Real>
struct TileGroup {
  std::array<Tile, kLaneCount<Real>> tiles;
  int count = 0;
  int side = 0;
  /// The largest of the tiles. Smaller ones are padded with z = 0.
  int rows = 0;
  int columns = 0;

  template <class TileAt>
  TileGroup(const Tiling& tiling, std::int64_t first, std::int64_t end, const TileAt& tile_at)
      : count(static_cast<int>(std::clamp<std::int64_t>(end - first, 0, kLaneCount<Real>))),
        side(tiling.side()) {
    for (int lane = 0; lane < kLaneCount<Real>; ++lane) {
      tiles[lane] = tile_at(std::min(first + lane, end - 1));
      rows = std::max(rows, round_up(tiles[lane].rows, kRowsAtOnce));
      columns = std::max(columns, tiles[lane].columns);
    }
  }

  template <class Value, class Address>
  [[nodiscard]] HWY_INLINE Streams<Real, Value> streams(const Address& address) const {
    Streams<Real, Value> result;
    for (int lane = 0; lane < kLaneCount<Real>; ++lane) {
      result[lane] = address(tiles[lane]);
    }
    return result;
  }
};

/// The edge states of a group while it is being solved.
template <class Real, class Direction>
struct GroupEdges {
  using Scalar = ScalarOf<Real>;
  using Top = typename Direction::Top;
  using Side = typename Direction::Side;

  std::array<Top, 1 << kLargestTileShift> tops;
  std::array<Side, 1 << kLargestTileShift> sides;

  GroupEdges(const TileGroup<Real>& group, const TileEdges<Real, Direction>& edges) {
    const auto top = [&](const Tile& tile) { return edges.tops.at(tile.pair, tile.down, tile.first_column); };
    const auto side = [&](const Tile& tile) {
      return edges.sides.at(tile.pair, tile.across, tile.first_row);
    };
    interleave(group.template streams<const Scalar>(top), padded(group.columns) * kWordsIn<Real, Top>,
               reinterpret_cast<Real*>(tops.data()), constant<Real>(1));
    interleave(group.template streams<const Scalar>(side), padded(group.rows) * kWordsIn<Real, Side>,
               reinterpret_cast<Real*>(sides.data()), constant<Real>(1));
  }

  void store(const TileGroup<Real>& group, const TileEdges<Real, Direction>& edges) const {
    const auto top = [&](const Tile& tile) {
      return edges.tops.at(tile.pair, tile.down + 1, tile.first_column);
    };
    const auto side = [&](const Tile& tile) {
      return edges.sides.at(tile.pair, tile.across + 1, tile.first_row);
    };
    deinterleave(reinterpret_cast<const Real*>(tops.data()), padded(group.columns) * kWordsIn<Real, Top>,
                 group.template streams<Scalar>(top));
    deinterleave(reinterpret_cast<const Real*>(sides.data()), padded(group.rows) * kWordsIn<Real, Side>,
                 group.template streams<Scalar>(side));
  }

  static int padded(int count) { return round_up(count, kLaneCount<Real>); }
};

/// A vector for each cell of a group, or for each block of cells that lie in one gram entry.
template <class Value>
struct TileArray {
  Value* data;
  int stride;

  [[nodiscard]] HWY_INLINE Value* row(int index) const { return data + std::ptrdiff_t{index} * stride; }
};

/// Passes on the nodes of each tile in a group.
template <class Real>
void store_nodes(const Block& block, const TileGroup<Real>& group, const TileArray<Real>& nodes) {
  using Scalar = ScalarOf<Real>;
  constexpr int kCount = kLaneCount<Real>;
  constexpr int kBand = 8;
  constexpr int kStride = 1 << kLargestTileShift;
  std::array<std::array<Scalar, kBand * kStride>, kCount> bands;
  std::array<double, kBand * kStride> widened;

  for (int first = 0; first < group.rows; first += kBand) {
    for (int row = 0; row < std::min(kBand, group.rows - first); ++row) {
      Streams<Real, Scalar> streams;
      for (int lane = 0; lane < kCount; ++lane) {
        streams[lane] = bands[lane].data() + row * kStride;
      }
      deinterleave(nodes.row(first + row), round_up(group.columns, kCount), streams);
    }
    for (int lane = 0; lane < group.count; ++lane) {
      Tile band = group.tiles[lane];
      band.first_row += first;
      band.rows = std::min(kBand, band.rows - first);
      if (band.rows <= 0) {
        continue;
      }
      if constexpr (std::is_same_v<Scalar, double>) {
        write_nodes(block, band, bands[lane].data(), kStride);
      } else {
        for (int row = 0; row < band.rows; ++row) {
          std::copy_n(bands[lane].begin() + row * kStride, band.columns, widened.begin() + row * kStride);
        }
        write_nodes(block, band, widened.data(), kStride);
      }
    }
  }
}

/// Sums `sensitivities` over each part of a gram entry, and stores the parts of each tile in a group.
template <class Real>
void store_gradient(const Block& block, const PartialSums& sums, const TileGroup<Real>& group,
                    const TileArray<Real>& sensitivities) {
  using Scalar = ScalarOf<Real>;
  constexpr int kCount = kLaneCount<Real>;
  const int width = groups_covering(group.columns, sums.column_shift);
  std::array<Real, 1 << kLargestTileShift> totals;
  std::array<std::array<Scalar, 1 << kLargestTileShift>, kCount> rows;
  Streams<Real, Scalar> streams;
  for (int lane = 0; lane < kCount; ++lane) {
    streams[lane] = rows[lane].data();
  }

  for (int row = 0; row < groups_covering(group.rows, sums.row_shift); ++row) {
    const Real* parts = sensitivities.row(row);
    if (sums.row_shift + sums.column_shift > 0) {
      const int end_row = std::min((row + 1) << sums.row_shift, group.rows);
      for (int part = 0; part < width; ++part) {
        const int end_column = std::min((part + 1) << sums.column_shift, group.columns);
        auto total = RunningSum<Real>::starting_at(constant<Real>(0));
        for (int cell_row = row << sums.row_shift; cell_row < end_row; ++cell_row) {
          for (int column = part << sums.column_shift; column < end_column; ++column) {
            total.add(sensitivities.row(cell_row)[column]);
          }
        }
        totals[part] = total.value;
      }
      parts = totals.data();
    }
    deinterleave(parts, round_up(width, kCount), streams);
    for (int lane = 0; lane < group.count; ++lane) {
      const Tile& tile = group.tiles[lane];
      if (row < groups_covering(tile.rows, sums.row_shift)) {
        const double factor = gradient_factor(block, tile.pair);
        const int length = groups_covering(tile.columns, sums.column_shift);
        double* target = sums.parts.row(tile.pair, (tile.first_row >> sums.row_shift) + row) +
                         (tile.first_column >> sums.column_shift);
        for (int part = 0; part < length; ++part) {
          target[part] = factor * rows[lane][part];
        }
      }
    }
  }
}
