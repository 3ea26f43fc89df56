// Part of cpu_solver.cpp: the two gram sources, which fill a group's z.

/// Interleaves the entries under a group into `z`.
template <class Real>
void load_matrix(const Block& block, const TileGroup<Real>& group, const TileArray<Real>& z) {
  using Scalar = ScalarOf<Real>;
  constexpr int kCount = kLaneCount<Real>;
  constexpr int kRowsAhead = 4;
  const int width = round_up(groups_covering(group.columns, block.column_shift), kCount);
  const double* const end = block.gram.row(block.pairs - 1, block.gram_rows() - 1) + block.gram_columns();
  std::array<std::array<Scalar, 1 << kLargestTileShift>, kCount> copies;

  for (int row = 0; row < groups_covering(group.rows, block.row_shift); ++row) {
    Streams<Real, const Scalar> streams;
    for (int lane = 0; lane < kCount; ++lane) {
      const Tile& tile = group.tiles[lane];
      const int height = groups_covering(tile.rows, block.row_shift);
      const int length = row < height ? groups_covering(tile.columns, block.column_shift) : 0;
      const double* entries =
          block.gram.row(tile.pair, (tile.first_row >> block.row_shift) + std::min(row, height - 1)) +
          (tile.first_column >> block.column_shift);
      if (row + kRowsAhead < height) {
        for (int column = 0; column < length; column += 8) {
          hwy::Prefetch(entries + kRowsAhead * block.gram.row_stride + column);
        }
      }
      if constexpr (std::is_same_v<Scalar, double>) {
        // Entries past the group's last column are loaded but never used.
        if (length == groups_covering(group.columns, block.column_shift) && width <= end - entries) {
          streams[lane] = entries;
          continue;
        }
      }
      std::fill(std::copy_n(entries, length, copies[lane].begin()), copies[lane].begin() + width, 0);
      streams[lane] = copies[lane].data();
    }
    interleave(streams, width, z.row(row), constant<Real>(block.gram_scale));
  }
}

/// Forms the linear kernel's gram under a group from the paths' increments, in double whatever the cell's
/// type.
template <class Real>
void load_paths(const Block& block, const TileGroup<Real>& group, const TileArray<Real>& z) {
  using Scalar = ScalarOf<Real>;
  constexpr int kCount = kLaneCount<Real>;
  using Feature = std::array<double, kCount>;
  const LiftBlock& paths = block.paths;
  const int height = groups_covering(group.rows, block.row_shift);
  const int width = groups_covering(group.columns, block.column_shift);
  // By feature, then channel, then lane.
  const auto gather = [&](const FeatureRun& run, int count, int shift, int Tile::* first, double factor,
                          Feature* target) {
    for (int lane = 0; lane < kCount; ++lane) {
      const int start = group.tiles[lane].*first >> shift;
      const double* source = run.data + run.offset_of(group.tiles[lane].pair) + start;
      for (int channel = 0; channel < paths.channels; ++channel) {
        for (int index = 0; index < count; ++index) {
          target[index * paths.channels + channel][lane] =
              start + index < run.count ? factor * source[channel * run.channel_stride + index] : 0;
        }
      }
    }
  };
  HWY_ALIGN std::array<Feature, kMostFusedChannels << kLargestTileShift> x;
  HWY_ALIGN std::array<Feature, kMostFusedChannels << kLargestTileShift> y;
  gather(paths.x, height, block.row_shift, &Tile::first_row, block.gram_scale, x.data());
  gather(paths.y, width, block.column_shift, &Tile::first_column, 1, y.data());

  const LaneTag<double> tag;
  constexpr int kAtOnce = 4;
  for (int row = 0; row < height; ++row) {
    for (int part = 0; part < kCount; part += kLaneCount<Lanes<double>>) {
      for (int first = 0; first < width; first += kAtOnce) {
        std::array<Lanes<double>, kAtOnce> sums{hn::Zero(tag), hn::Zero(tag), hn::Zero(tag), hn::Zero(tag)};
        for (int channel = 0; channel < paths.channels; ++channel) {
          const Lanes<double> factor = hn::Load(tag, &x[row * paths.channels + channel][part]);
          SIGSCOPE_UNROLL
          for (int offset = 0; offset < kAtOnce; ++offset) {
            const int column = std::min(first + offset, width - 1);
            sums[offset] =
                hn::MulAdd(factor, hn::Load(tag, &y[column * paths.channels + channel][part]), sums[offset]);
          }
        }
        SIGSCOPE_UNROLL
        for (int offset = 0; offset < kAtOnce; ++offset) {
          auto* target = reinterpret_cast<Scalar*>(z.row(row) + std::min(first + offset, width - 1)) + part;
          if constexpr (std::is_same_v<Scalar, double>) {
            hn::Store(sums[offset], tag, target);
          } else {
            const hn::Rebind<float, LaneTag<double>> narrow;
            hn::Store(hn::DemoteTo(narrow, sums[offset]), narrow, target);
          }
        }
      }
    }
  }
}
