#pragma once

#include "trend/trend_mean.hpp"

namespace sigscope::detail {

/// The series' own, or else the points' numbers.
Eigen::VectorXd times_of(const Path& series);

/// The series as the model sees it. Throws `Error` if it lacks a channel.
TrendData trend_data(const TrendModel& model, const Path& series);

/// In `TrendMean`'s order. Throws `Error` unless they suit the model.
Eigen::VectorXd packed(const TrendModel& model);
TrendParameters unpacked(const Eigen::VectorXd& parameters, Eigen::Index changepoints, double noise);

/// Such as "delta[3]". The noise comes after the others.
std::string parameter_name(const TrendModel& model, Eigen::Index index);

}  // namespace sigscope::detail
