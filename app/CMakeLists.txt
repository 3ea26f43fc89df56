find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

add_library(sigscope_arguments STATIC
  arguments/arguments.cpp arguments/command_options.cpp arguments/inputs.cpp arguments/option_list.cpp)
target_include_directories(sigscope_arguments PUBLIC .)
target_link_libraries(sigscope_arguments PUBLIC sigscope fmt::fmt PRIVATE CLI11::CLI11)
target_compile_definitions(sigscope_arguments PRIVATE SIGSCOPE_VERSION="${PROJECT_VERSION}")

add_executable(sigscope-cli
  cli/bench.cpp
  cli/classify.cpp
  cli/console.cpp
  cli/devices.cpp
  cli/fit.cpp
  cli/gradient.cpp
  cli/gram.cpp
  cli/grid.cpp
  cli/kernel.cpp
  cli/main.cpp
  cli/mmd.cpp
  cli/paths.cpp
  cli/scan.cpp
  cli/score.cpp
  cli/session.cpp
  cli/trend.cpp)
target_link_libraries(sigscope-cli PRIVATE sigscope_arguments)
sigscope_precompile(sigscope-cli fmt/format.h)
# The time goes into the engine, so more optimisation would only slow the build.
foreach(target sigscope_arguments sigscope-cli)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

if(SIGSCOPE_DESKTOP)
  add_executable(sigscope-desktop desktop/main.cpp)
  set_target_properties(sigscope-desktop PROPERTIES OUTPUT_NAME sigscope)
  target_link_libraries(sigscope-desktop PRIVATE sigscope_arguments sigscope_ui)
endif()
