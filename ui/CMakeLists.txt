add_library(sigscope_ui STATIC
  canvas/canvas.cpp
  canvas/canvas_panel.cpp
  canvas/path_editor.cpp
  canvas/path_painter.cpp
  heatmap/heatmap.cpp
  heatmap/heatmap_panel.cpp
  model/colour_map.cpp
  model/document.cpp
  model/exports.cpp
  model/frame.cpp
  model/live_solver.cpp
  model/opening.cpp
  model/projection.cpp
  model/task.cpp
  paths/path_list.cpp
  results/message_list.cpp
  results/result_panel.cpp
  settings/device_box.cpp
  settings/number_box.cpp
  settings/settings_panel.cpp
  shell/actions.cpp
  shell/file_commands.cpp
  shell/main_window.cpp
  style/plot.cpp
  style/theme.cpp
  timing/run_chart.cpp
  timing/timing_panel.cpp
)
set_target_properties(sigscope_ui PROPERTIES AUTOMOC ON)
target_include_directories(sigscope_ui PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(sigscope_ui PUBLIC sigscope Qt6::Widgets Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6
                      PRIVATE Qt6::Svg)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(sigscope_ui icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})
