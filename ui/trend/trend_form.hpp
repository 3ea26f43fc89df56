#pragma once

#include <QWidget>

#include "sigscope/trend.hpp"

class QComboBox;
class QFormLayout;
class QSpinBox;

namespace sigscope::ui {

class NumberBox;

/// The options of a trend, for one series.
class TrendForm : public QWidget {
  Q_OBJECT

 public:
  explicit TrendForm(const Path& series);

  [[nodiscard]] TrendOptions options() const;

 signals:
  void changed();

 private:
  QComboBox* add_choice(const QString& name, const QString& title, const QString& help,
                        const QStringList& choices);
  NumberBox* add_number(const QString& name, const QString& title, const QString& help, double value);
  void refresh();

  QFormLayout* form_;
  Eigen::RowVectorXd largest_;  ///< Of each channel.
  QComboBox* channel_;
  QComboBox* growth_;
  NumberBox* cap_;
  QSpinBox* changepoints_;
  NumberBox* tau_;
  QComboBox* seasons_;
  NumberBox* period_;
  QComboBox* effect_;
  NumberBox* sigma_;
  std::vector<QComboBox*> regressors_;  ///< For the first few channels.
};

}  // namespace sigscope::ui
