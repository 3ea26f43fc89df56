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

  [[nodiscard]] bool is_even() const {
    return std::ranges::all_of(
        tiles, [&](const Tile& tile) { return tile.rows == tiles[0].rows && tile.columns == columns; });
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
    load_edge(group.template streams<const Scalar>(top), padded(group.columns) * kWordsIn<Real, Top>,
              reinterpret_cast<Real*>(tops.data()));
    load_edge(group.template streams<const Scalar>(side), padded(group.rows) * kWordsIn<Real, Side>,
              reinterpret_cast<Real*>(sides.data()));
  }

  void store(const TileGroup<Real>& group, const TileEdges<Real, Direction>& edges) const {
    const auto top = [&](const Tile& tile) {
      return edges.tops.at(tile.pair, tile.down + 1, tile.first_column);
    };
    const auto side = [&](const Tile& tile) {
      return edges.sides.at(tile.pair, tile.across + 1, tile.first_row);
    };
    store_edge(reinterpret_cast<const Real*>(tops.data()), padded(group.columns) * kWordsIn<Real, Top>,
               group.template streams<Scalar>(top));
    store_edge(reinterpret_cast<const Real*>(sides.data()), padded(group.rows) * kWordsIn<Real, Side>,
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

/// Stores a row of each tile straight to its place, sparing a copy. The tiles must be equally wide.
template <class Real>
HWY_INLINE void store_row(const Real* vectors, int count, const Streams<Real, ScalarOf<Real>>& targets) {
  constexpr int kCount = kLaneCount<Real>;
  const int whole = count / kCount * kCount;
  deinterleave(vectors, whole, targets);
  for (int column = whole; column < count; ++column) {
    for (int lane = 0; lane < kCount; ++lane) {
      targets[lane][column] = reinterpret_cast<const ScalarOf<Real>*>(vectors + column)[lane];
    }
  }
}

/// Whether every node of every tile in a group goes to the window as it is.
template <class Real>
bool fills_window(const Block& block, const TileGroup<Real>& group) {
  const NodeTarget& target = block.nodes;
  return group.is_even() && !target.is_pooled() && block.split == 0 &&
         std::ranges::all_of(group.tiles, [&](const Tile& tile) {
           const std::int64_t top = block.first_row + tile.first_row;
           const std::int64_t left = block.first_column + tile.first_column;
           return target.rows.contains(top + 1) && target.rows.contains(top + tile.rows) &&
                  target.columns.contains(left + 1) && target.columns.contains(left + tile.columns);
         });
}

template <class Real>
void store_whole_tiles(const Block& block, const TileGroup<Real>& group, const TileArray<Real>& nodes) {
  constexpr int kRowsAhead = 4;
  const NodeTarget& target = block.nodes;
  for (int row = 0; row < group.tiles[0].rows; ++row) {
    const auto targets = group.template streams<double>([&](const Tile& tile) {
      return target.samples.row(tile.pair, block.first_row + tile.first_row + row + 1 - target.rows.begin) +
             (block.first_column + tile.first_column + 1 - target.columns.begin);
    });
    for (int column = 0; column < group.columns + 8 && row + kRowsAhead < group.tiles[0].rows; column += 8) {
      for (const double* start : targets) {
        hwy::Prefetch(start + kRowsAhead * target.samples.row_stride + column);
      }
    }
    store_row(nodes.row(row), group.columns, targets);
  }
  for (int lane = 0; lane < group.count; ++lane) {
    write_border(block, group.tiles[lane]);
  }
}

/// Passes on the nodes of each tile in a group.
template <class Real>
void store_nodes(const Block& block, const TileGroup<Real>& group, const TileArray<Real>& nodes) {
  using Scalar = ScalarOf<Real>;
  constexpr int kCount = kLaneCount<Real>;
  if constexpr (std::is_same_v<Scalar, double>) {
    if (fills_window(block, group)) {
      store_whole_tiles(block, group, nodes);
      return;
    }
  }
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

/// The seed of the node after each cell of a group.
template <class Real>
HWY_NOINLINE void load_seeds(const Block& block, const TileGroup<Real>& group, const TileArray<Real>& seeds) {
  for (int row = 0; row < group.rows; ++row) {
    for (int column = 0; column < group.columns; ++column) {
      for (auto* seed = reinterpret_cast<ScalarOf<Real>*>(seeds.row(row) + column);
           const Tile& tile : group.tiles) {
        const bool is_inside = row < tile.rows && column < tile.columns;
        *seed++ = static_cast<ScalarOf<Real>>(
            is_inside ? block.seed_after(tile.pair, tile.first_row + row, tile.first_column + column) : 0);
      }
    }
  }
}

/// Sums `sensitivities` over each part of a gram entry, in `totals`, for one row of parts.
template <class Real>
void sum_parts(const PartialSums& sums, const TileGroup<Real>& group, const TileArray<Real>& sensitivities,
               int row, Real factors, Real* totals) {
  const int width = groups_covering(group.columns, sums.column_shift);
  if (sums.row_shift + sums.column_shift == 0) {
    for (int part = 0; part < width; ++part) {
      totals[part] = factors * sensitivities.row(row)[part];
    }
    return;
  }
  const int end_row = std::min((row + 1) << sums.row_shift, group.rows);
  for (int part = 0; part < width; ++part) {
    const int end_column = std::min((part + 1) << sums.column_shift, group.columns);
    auto total = RunningSum<Real>::starting_at(constant<Real>(0));
    for (int cell_row = row << sums.row_shift; cell_row < end_row; ++cell_row) {
      for (int column = part << sums.column_shift; column < end_column; ++column) {
        total.add(sensitivities.row(cell_row)[column]);
      }
    }
    totals[part] = factors * total.value;
  }
}

/// Stores the parts of the gradient that each tile in a group holds.
template <class Real>
void store_gradient(const Block& block, const PartialSums& sums, const TileGroup<Real>& group,
                    const TileArray<Real>& sensitivities) {
  using Scalar = ScalarOf<Real>;
  constexpr int kCount = kLaneCount<Real>;
  const int width = groups_covering(group.columns, sums.column_shift);
  std::array<Real, 1 << kLargestTileShift> totals;
  std::array<double, kCount> factors{};
  std::ranges::transform(group.tiles, factors.begin(),
                         [&](const Tile& tile) { return gradient_factor(block, tile.pair); });

  for (int row = 0; row < groups_covering(group.rows, sums.row_shift); ++row) {
    const auto has_row = [&](const Tile& tile) { return row < groups_covering(tile.rows, sums.row_shift); };
    const auto target_of = [&](const Tile& tile) {
      return sums.parts.row(tile.pair, (tile.first_row >> sums.row_shift) + row) +
             (tile.first_column >> sums.column_shift);
    };
    if constexpr (std::is_same_v<Scalar, double>) {
      if (group.is_even() && has_row(group.tiles[0])) {
        sum_parts(sums, group, sensitivities, row, hn::LoadU(LaneTag<double>(), factors.data()),
                  totals.data());
        store_row(totals.data(), width, group.template streams<double>(target_of));
        continue;
      }
    }
    sum_parts(sums, group, sensitivities, row, constant<Real>(1), totals.data());
    for (int lane = 0; lane < group.count; ++lane) {
      const Tile& tile = group.tiles[lane];
      const int length = has_row(tile) ? groups_covering(tile.columns, sums.column_shift) : 0;
      for (int part = 0; part < length; ++part) {
        target_of(tile)[part] = factors[lane] * reinterpret_cast<const Scalar*>(&totals[part])[lane];
      }
    }
  }
}
