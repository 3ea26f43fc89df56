find_package(nlohmann_json 3.10 REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)

add_library(sigscope_ui STATIC
  canvas/canvas.cpp
  canvas/canvas_panel.cpp
  canvas/canvas_plot.cpp
  canvas/path_editor.cpp
  canvas/path_painter.cpp
  canvas/strokes.cpp
  collection/classify_panel.cpp
  collection/common.cpp
  collection/confusion_plot.cpp
  collection/gallery_panel.cpp
  collection/gram_panel.cpp
  collection/gram_plot.cpp
  collection/health_panel.cpp
  collection/neighbours_panel.cpp
  collection/path_tiles.cpp
  collection/scatter_panel.cpp
  collection/set_plot.cpp
  collection/sets_panel.cpp
  collection/sprites.cpp
  collection/test_panel.cpp
  fit/fit_panel.cpp
  fit/gradient_check.cpp
  heatmap/display_panel.cpp
  heatmap/grid_painter.cpp
  heatmap/heatmap.cpp
  heatmap/heatmap_panel.cpp
  heatmap/heatmap_plot.cpp
  heatmap/profile_panel.cpp
  heatmap/selection_bar.cpp
  import/column_table.cpp
  import/guess_form.cpp
  import/import_dialog.cpp
  model/autosave.cpp
  model/collection/collection_edits.cpp
  model/collection/gram_picture.cpp
  model/collection/pool.cpp
  model/collection/set_exports.cpp
  model/collection/set_results.cpp
  model/collection/set_solver.cpp
  model/colour/colour_maps.cpp
  model/colour/colour_scale.cpp
  model/document.cpp
  model/document_file.cpp
  model/importing.cpp
  model/opening.cpp
  model/pair/command_line.cpp
  model/pair/exports.cpp
  model/pair/fitter.cpp
  model/pair/frame.cpp
  model/pair/inspector.cpp
  model/pair/live_solver.cpp
  model/pair/path_list_edits.cpp
  model/pair/profiles.cpp
  model/pair/projection.cpp
  model/pair/studies.cpp
  model/scan/scan_edits.cpp
  model/scan/scan_solver.cpp
  model/settings.cpp
  model/task.cpp
  model/view.cpp
  model/workbench.cpp
  paths/channels_panel.cpp
  paths/path_commands.cpp
  paths/path_dialogs.cpp
  paths/path_list.cpp
  paths/point_model.cpp
  paths/points_panel.cpp
  paths/preview_dialog.cpp
  plot/chart.cpp
  plot/colour_bar.cpp
  plot/figure.cpp
  plot/lanes.cpp
  plot/plot.cpp
  plot/recording.cpp
  plot/series_painter.cpp
  results/convergence_panel.cpp
  results/result_panel.cpp
  scan/common.cpp
  scan/findings_panel.cpp
  scan/query_panel.cpp
  scan/row_list.cpp
  scan/scan_lines.cpp
  scan/scan_plot.cpp
  scan/scores_panel.cpp
  scan/series_panel.cpp
  scan/windows_panel.cpp
  settings/device_box.cpp
  settings/kernel_section.cpp
  settings/settings_form.cpp
  settings/settings_panel.cpp
  settings/solver_section.cpp
  settings/transform_section.cpp
  shell/activity_bar.cpp
  shell/export_commands.cpp
  shell/file_commands.cpp
  shell/guide.cpp
  shell/import_commands.cpp
  shell/main_window.cpp
  shell/menus.cpp
  shell/page.cpp
  style/dialogs.cpp
  style/formula_edit.cpp
  style/icons.cpp
  style/message_list.cpp
  style/number_box.cpp
  style/theme.cpp
  style/widget_style.cpp
  style/widgets.cpp
  timing/device_table.cpp
  timing/run_chart.cpp
  timing/timing_panel.cpp
  trend/trend_dialog.cpp
  trend/trend_form.cpp
)
set_target_properties(sigscope_ui PROPERTIES AUTOMOC ON)
set_source_files_properties(shell/guide.cpp PROPERTIES COMPILE_DEFINITIONS SIGSCOPE_VERSION="${PROJECT_VERSION}")
target_include_directories(sigscope_ui PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(sigscope_ui
  PUBLIC sigscope Qt6::Widgets Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6 Threads::Threads
  PRIVATE Qt6::Svg nlohmann_json::nlohmann_json TBB::tbb)
# oneTBB comes before Qt, whose `emit` macro would break it.
sigscope_precompile(sigscope_ui tbb/parallel_for.h QApplication QComboBox QLabel QMenu QToolButton qcustomplot.h)

set(folder ${PROJECT_SOURCE_DIR}/resources)
file(GLOB icons CONFIGURE_DEPENDS ${folder}/icons/*.svg)
qt_add_resources(sigscope_ui resources PREFIX / BASE ${folder} FILES ${icons} ${folder}/guide.html)
