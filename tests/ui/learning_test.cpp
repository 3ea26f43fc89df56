#include <QDockWidget>

#include "sigscope/regress.hpp"
#include "ui/two_sets.hpp"

namespace sigscope::test {
namespace {

/// Straight lines, each labelled with its slope.
PathSet lines(int count, double step) {
  PathSet paths;
  for (int index = 0; index < count; ++index) {
    Path& path = paths.emplace_back(path_of({{0, 0}, {1, step * index}, {2, 2 * step * index}}));
    path.name = "line " + std::to_string(index);
    path.label = QString::number(step * index).toStdString();
  }
  return paths;
}

}  // namespace

class LearningTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void a_confusion_cell_leads_to_its_paths_and_all_is_saved() {
    TwoSets driver;
    driver.open_tab("Learning");
    driver.press_button("Classify");
    QCOMPARE(driver.text_of("accuracy"), "100.0%");
    driver.click_at("confusion", {1.5, 1.5});
    QCOMPARE(driver.sets().selection(), (Members{21, 26}));
    driver.click_at("confusion", {4.5, 5.5});
    QCOMPARE(tiles_of(driver, "gallery"), QStringList{"→ wave"});
    VERIFY_CONTAINS(driver.messages("learning_messages"), "“wave 6” has no label, and is taken for wave (");
    QCOMPARE(driver.exported("predictions").cell(9, "predicted"), "wave");
    QCOMPARE(driver.exported("confusion").cell(2, "loop"), "2");
    QCOMPARE(driver.exported("classifier").cell(0, "accuracy"), "1");
    driver.click(driver.find("set_rebase"));
    VERIFY_CONTAINS(driver.messages("learning_messages"), "made with other settings");
    driver.click(driver.find("use_model_settings"));
    driver.screenshot("classification");

    const RowMatrix gram = driver.sets().gram()->values;
    driver.choose("save");
    driver.answer_dialog(driver.folder.filePath("work.sigscope"));
    driver.choose("new");
    QVERIFY(driver.find("heatmap")->isVisible());
    driver.drop({driver.folder.filePath("work.sigscope")});
    VERIFY_CLOSE(driver.sets().gram()->values, gram, 0);
    QCOMPARE(driver.text_of("accuracy"), "100.0%");
    QCOMPARE(tiles_of(driver, "gallery"), QStringList{"→ wave"});
    QVERIFY(driver.find("save_model")->isEnabled());
    driver.pick("set_name_y", 0);
    QVERIFY(!driver.sets().learnt() && driver.sets().selection().empty());
  }

  static void paths_that_are_numbered_alike_are_told_apart_by_their_sets() {
    TwoSets driver;
    driver.all[21] = driver.all[20];  // So that the first of Y has its nearest in Y.
    driver.all[21].points *= 1.01;
    for (std::size_t path = 0; path < driver.all.size(); ++path) {
      driver.all[path].name = std::to_string(path % 20);
    }
    driver.drop({driver.folder.write("a_train.csv", csv_of(std::span(driver.all).first(20))),
                 driver.folder.write("b_test.csv", csv_of(std::span(driver.all).last(10)))});
    driver.open_tab("Learning");
    driver.press_button("Classify");
    driver.pick("gram_order", 1);
    click_tile(driver, "gallery", 0);
    VERIFY_CONTAINS(driver.messages("learning_messages"),
                    "“0 of a_train.csv” is arch, and is taken for arch (");
    VERIFY_CONTAINS(driver.messages("learning_messages"), "sure) when held out");
    click_tile(driver, "gallery", 20);
    VERIFY_CONTAINS(driver.messages("learning_messages"),
                    "“0 of b_test.csv” is arch, and is taken for arch (");
    QVERIFY(!driver.messages("learning_messages").contains("when held out"));
    VERIFY_CONTAINS(tiles_of(driver, "neighbours").value(0), "\nY ");
    for (const char* table : {"neighbours", "scatter"}) {
      const Csv exported = driver.exported(table);
      QCOMPARE(exported.cell(19, "set") + exported.cell(20, "set"), "XY");
    }
    driver.choose("undo");  // Without a model, the nearest is by the settings on show.
    Eigen::Index nearest = 0;
    driver.sets().gram()->values.row(20).head(20).maxCoeff(&nearest);
    QTest::keyClick(driver.find("gallery"), Qt::Key_Return);
    QCOMPARE(driver.path(Role::kX).name, "0 of b_test.csv");
    QCOMPARE(driver.path(Role::kY).name, std::to_string(nearest) + " of a_train.csv");
  }

  static void a_classification_waits_for_a_gesture_and_floating_panels_go_with_their_tab() {
    TwoSets driver;
    driver.open_tab("Learning");
    driver.bench().document.begin_gesture(ui::Gesture::kPreview);
    driver.press_button("Classify");
    QVERIFY(!driver.state().collection.classification);
    driver.bench().document.end_gesture();
    driver.settle();
    QVERIFY(driver.state().collection.classification);
    driver.find<QDockWidget>("learning_dock")->setFloating(true);
    for (const bool is_on_show : {false, true}) {
      driver.open_tab(is_on_show ? "Collection" : "Pair");
      QCOMPARE(driver.find("confusion")->isVisible(), is_on_show);
    }
  }

  static void a_mistake_opens_beside_the_nearest_of_both_classes_under_the_models_kernel() {
    TwoSets driver;
    driver.all[20].label = "loop";  // It is an arch.
    driver.drop({driver.x_file, driver.folder.write("wrong.csv", csv_of(std::span(driver.all).last(10)))});
    driver.open_tab("Learning");
    driver.press_button("Classify");
    QCOMPARE(driver.text_of("accuracy"), "88.9%");
    const Predictor predictor = driver.state().collection.classification->predictor;
    const RowMatrix row =
        similarities_under(predictor, {&driver.all[20], 1}, std::span(driver.all).first(20));
    const auto nearest_of = [&](const char* label) {
      return std::ranges::max(consecutive(0, 20), {},
                              [&](int path) { return driver.all[path].label == label ? row(0, path) : -2; });
    };
    const auto caption_of = [&](const char* label) {
      return QStringLiteral("%1\n%2").arg(label).arg(row(0, nearest_of(label)), 0, 'f', 3);
    };
    driver.click_at("confusion", {0.5, 2.5});
    QCOMPARE(tiles_of(driver, "precedents"),
             (QStringList{"loop → arch\nselected", caption_of("arch"), caption_of("loop")}));
    QVERIFY(driver.find("precedents")->geometry().bottom() < driver.find("learning_messages")->y());
    driver.screenshot("mistake");
    click_tile(driver, "gallery", 0);
    QTest::keyClick(driver.find("gallery"), Qt::Key_Return);
    driver.settle();
    QCOMPARE(driver.path(Role::kX).name, driver.all[20].name);
    QCOMPARE(driver.path(Role::kY).name, driver.all[nearest_of("arch")].name);
    QCOMPARE(driver.state().paths.back().path->name, driver.all[nearest_of("loop")].name);
    Predictor best = predictor;
    best.kernels = {{predictor.path_options()}};
    VERIFY_CLOSE(driver.figure("similarity"),
                 similarities_under(best, {&driver.all[20], 1}, {&driver.path(Role::kY), 1})(0, 0), 1e-9);
    VERIFY_CONTAINS(driver.messages(), QString::number(row(0, nearest_of("loop")), 'f', 3));
  }

  static void a_model_of_what_averaging_hides_is_kept_and_shows_what_it_sees() {
    PathSet paths;
    for (unsigned index = 0; index < 12; ++index) {
      Path& path = paths.emplace_back(random_walk(208, 1, index));
      path.points(Eigen::seqN(0, 104, 2), 0).array() += index % 2 * 0.3;
      path.channel_names = {"level"};
      path.name = "walk " + std::to_string(index);
      path.label = index % 2 == 0 ? "quiet" : "buzzing";
    }
    TwoSets driver;
    driver.drop({driver.folder.write("known.csv", csv_of(std::span(paths).first(8))),
                 driver.folder.write("new.csv", csv_of(std::span(paths).last(4)))});
    driver.open_tab("Learning");
    driver.press_button("Classify");
    QCOMPARE(driver.text_of("accuracy"), "100.0%");
    driver.click(driver.find("use_model_settings"));
    QVERIFY(driver.sets().gram());
    const Predictor learnt = driver.state().collection.classification->predictor;
    QVERIFY(!learnt.compares(Aspect::kPath));
    driver.choose("save");
    driver.answer_dialog(driver.folder.filePath("work.sigscope"));
    driver.choose("new");
    driver.drop({driver.folder.filePath("work.sigscope")});
    QCOMPARE(model_text(driver.state().collection.classification->predictor), model_text(learnt));
    driver.click_at("confusion", {0.5, 0.5});
    click_tile(driver, "gallery", 0);
    driver.screenshot("detail");
    QTest::keyClick(driver.find("gallery"), Qt::Key_Return);
    driver.settle();
    QCOMPARE(driver.path(Role::kX).channel_names.at(0), "level shape 1");
    QVERIFY(driver.figure("similarity") > 0.5);
    driver.screenshot("detail_as_pair");
  }

  static void a_regression_is_plotted_exported_and_saved() {
    TwoSets driver;
    driver.open_tab("Learning");
    driver.press_button("Regress");
    QVERIFY(driver.sets().learning_failure() && !driver.sets().learnt());
    PathSet y = lines(10, 0.17);
    y.back().label.clear();
    driver.drop({driver.folder.write("a_train.csv", csv_of(lines(21, 0.1))),
                 driver.folder.write("b_test.csv", csv_of(y))});
    driver.press_button("Regress");
    QCOMPARE(driver.text_of("accuracy"), "1.000");
    QVERIFY(driver.find("regression")->isVisible() && !driver.find("confusion")->isVisible());
    driver.click_at("regression", {2, 2});
    QCOMPARE(driver.sets().selection(), Members{20});
    QCOMPARE(tiles_of(driver, "precedents").value(1).left(4), "1.9 ");
    driver.drag("regression", {{0.45, 0.45}, {0.5, 0.5}, {0.55, 0.55}}, Qt::ShiftModifier);
    QCOMPARE(driver.sets().selection(), (Members{5, 24}));
    driver.screenshot("regression");
    VERIFY_CLOSE(driver.exported("predictions").number(9, "predicted"), 1.53, 0.01);
    QVERIFY(driver.exported("classifier").number(0, "r2") > 0.999);
    QVERIFY(driver.exported("kernels").number(0, "weight") > 0);
    driver.export_to("learning_figure", driver.folder.filePath("fit.svg"));
    QVERIFY(contents_of(driver.folder.filePath("fit.svg")).contains(">X, held out<"));

    const Regression before = *driver.state().collection.regression;
    driver.choose("save");
    driver.answer_dialog(driver.folder.filePath("work.sigscope"));
    driver.choose("new");
    driver.drop({driver.folder.filePath("work.sigscope")});
    QCOMPARE(driver.state().collection.regression->predictions, before.predictions);
    QCOMPARE(model_text(driver.state().collection.regression->predictor), model_text(before.predictor));
  }

  static void a_model_passes_between_the_window_and_the_command_line() {
    TwoSets driver;
    driver.open_tab("Learning");
    QVERIFY(!driver.find("save_model")->isEnabled());
    driver.press_button("Classify");
    const Csv learnt = driver.exported("predictions");
    const QString file = driver.folder.filePath("shapes.sigmodel");
    driver.click(driver.find("save_model"));
    driver.answer_dialog(driver.folder.filePath("shapes"));
    const Csv printed(run_cli({"predict", file, driver.y_file}).output);

    driver.drop({driver.y_file});
    driver.open_tab("Pair");
    driver.drop({file});
    QVERIFY(driver.find("confusion")->isVisible());
    QCOMPARE(driver.text_of("validation_accuracy"), "100.0%");
    VERIFY_CONTAINS(driver.messages("learning_messages"), "of a saved model");
    const Csv applied = driver.exported("predictions");
    for (const Csv* table : {&printed, &applied}) {
      for (int row = 0; row < 10; ++row) {
        QCOMPARE(table->cell(row, "predicted"), learnt.cell(row, "predicted"));
        VERIFY_CLOSE(table->number(row, "confidence"), learnt.number(row, "confidence"), 1e-9);
      }
    }

    driver.click(driver.find("open_model"));
    driver.answer_dialog(driver.folder.write("cut.sigmodel", contents_of(file).left(500)));
    VERIFY_CONTAINS(driver.dismiss_message(), "damaged or cut short");
    driver.drop({driver.folder.write("one.csv", csv_of(std::array{random_walk(9, 1, 1)}))});
    driver.drop({file});
    VERIFY_CONTAINS(
        QString(driver.sets().learning_failure().value_or(Error(ErrorKind::kCancelled, "")).what()),
        "the model was learnt from");
  }
};

}  // namespace sigscope::test

QTEST_MAIN(sigscope::test::LearningTest)
#include "learning_test.moc"
