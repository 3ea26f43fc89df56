find_package(Qt6 6.2 REQUIRED COMPONENTS Core Test)
find_package(rapidcheck REQUIRED)
find_package(hwy REQUIRED)
set(CMAKE_AUTOMOC ON)

set(SIGSCOPE_DATA_DIR ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "Public data sets; the tests that read them are skipped if it is missing")

add_library(test_support OBJECT
  support/array_files.cpp
  support/device_array.cpp
  support/files.cpp
  support/fixtures.cpp
  support/hard_paths.cpp
  support/plain_solver.cpp
  support/true_solver.cpp)
target_include_directories(test_support PUBLIC .)
target_compile_options(test_support PRIVATE -O1)
sigscope_use_headers(test_support)
target_link_libraries(test_support PUBLIC Qt6::Test ${ZIP_LIBRARY})
target_compile_definitions(test_support PRIVATE SIGSCOPE_DATA_DIR="${SIGSCOPE_DATA_DIR}")
if(SIGSCOPE_HAS_CUDA)
  set_source_files_properties(support/device_array.cpp PROPERTIES COMPILE_DEFINITIONS SIGSCOPE_WITH_CUDA)
  target_link_libraries(test_support PUBLIC CUDA::cudart_static)
endif()

# Holds the precompiled headers that the suites without a window share.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_compile_options(test_headers PRIVATE -O0)
target_link_libraries(test_headers PRIVATE test_support)
sigscope_precompile(test_headers random QTest)

# sigscope_test(SOURCE [LIBRARY...]). The programs go beside sigscope-cli, which some of them run. A suite that looks
# behind the public headers names sigscope_engine.
function(sigscope_test source)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  # The time goes into the engine, and unoptimised tests compile in half the time.
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE test_support ${ARGN})
  if(sigscope_engine IN_LIST ARGN)
    set_target_properties(${name} PROPERTIES BUILD_RPATH "${CUDAToolkit_LIBRARY_DIR}")
  else()
    target_link_libraries(${name} PRIVATE sigscope)
  endif()
  if(window_driver IN_LIST ARGN)
    target_precompile_headers(${name} REUSE_FROM window_driver)
  elseif(NOT sigscope_engine IN_LIST ARGN AND NOT sigscope_arguments IN_LIST ARGN)
    # Those two bring definitions of their own, which the header was not compiled with.
    target_precompile_headers(${name} REUSE_FROM test_headers)
  endif()
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 600)
endfunction()

sigscope_test(engine/accuracy_rule_test.cpp)
sigscope_test(engine/accuracy_test.cpp)
sigscope_test(engine/batch_test.cpp)
sigscope_test(engine/c_api_test.cpp sigscope_engine)
target_sources(c_api_test PRIVATE engine/c_caller.c)
set_source_files_properties(engine/c_caller.c PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
sigscope_test(engine/classify_test.cpp)
sigscope_test(engine/entrywise_test.cpp)
sigscope_test(engine/fit_test.cpp)
add_dependencies(fit_test sigscope-cli)
sigscope_test(engine/formats_test.cpp)
qt_add_resources(formats_test series PREFIX / BASE data FILES data/inputs/wrong-header.ts)
sigscope_test(engine/formula_test.cpp sigscope_engine)
sigscope_test(engine/gpu_failure_test.cpp sigscope_engine)
add_dependencies(gpu_failure_test sigscope-cli)
sigscope_test(engine/gradient_test.cpp)
sigscope_test(engine/health_test.cpp)
sigscope_test(engine/host_memory_test.cpp sigscope_engine)
sigscope_test(engine/layers_test.cpp)
sigscope_test(engine/model_test.cpp)
sigscope_test(engine/operators_test.cpp)
sigscope_test(engine/path_edits_test.cpp)
sigscope_test(engine/properties_test.cpp rapidcheck)
sigscope_test(engine/public_data_test.cpp)
sigscope_test(engine/read_test.cpp)
qt_add_resources(read_test inputs PREFIX / BASE data FILES
  data/inputs/ambiguous-dates.csv data/inputs/byte-order-mark.csv data/inputs/clock-change.csv
  data/inputs/comma-in-header.csv data/inputs/formula-label.csv data/inputs/gap.csv data/inputs/index-column.csv
  data/inputs/ragged.csv data/inputs/savetxt.txt data/inputs/semicolons.csv data/inputs/text-in-numbers.csv
  data/inputs/title-newest-first.csv)
sigscope_test(engine/reference_test.cpp)
qt_add_resources(reference_test reference PREFIX / BASE data FILES data/kernels.json)
sigscope_test(engine/round_trip_test.cpp)
sigscope_test(engine/scan_test.cpp)
add_dependencies(scan_test sigscope-cli)
sigscope_test(engine/solver_test.cpp hwy::hwy)
sigscope_test(engine/sets_test.cpp)
sigscope_test(engine/trend_test.cpp)
add_dependencies(trend_test sigscope-cli)
file(GLOB prophet_fits data/prophet/*)
qt_add_resources(trend_test prophet PREFIX / BASE data FILES ${prophet_fits})
sigscope_test(engine/two_sample_test.cpp)
sigscope_test(engine/write_test.cpp)
sigscope_test(app/accuracy_commands_test.cpp)
add_dependencies(accuracy_commands_test sigscope-cli)
qt_add_resources(accuracy_commands_test hard_inputs PREFIX / BASE data FILES
  data/inputs/crossed-x.csv data/inputs/crossed-y.csv data/inputs/gradient-x.csv data/inputs/gradient-y.csv
  data/inputs/one-jump.npy data/inputs/there-and-back.csv)
sigscope_test(app/settings_test.cpp sigscope_arguments)
add_dependencies(settings_test sigscope-cli)
qt_add_resources(settings_test settings PREFIX / BASE data FILES data/settings-1.json)
sigscope_test(app/cli_test.cpp)
add_dependencies(cli_test sigscope-cli)
sigscope_test(app/limits_test.cpp)
add_dependencies(limits_test sigscope-cli)
sigscope_test(app/set_commands_test.cpp)
add_dependencies(set_commands_test sigscope-cli)

find_package(fmt REQUIRED)
# `scripts/build benchmarks` builds these; the linter compiles them in any case.
add_custom_target(benchmarks)
foreach(benchmark default_benchmark operator_benchmark read_benchmark)
  add_executable(${benchmark} EXCLUDE_FROM_ALL benchmarks/${benchmark}.cpp)
  add_dependencies(benchmarks ${benchmark})
  target_link_libraries(${benchmark} PRIVATE sigscope fmt::fmt)
endforeach()
add_subdirectory(fuzz)

# For the warnings and the linter. install_test builds them as their own projects.
add_library(examples OBJECT ../examples/c/kernel.c ../examples/cpp/compare.cpp)
target_link_libraries(examples PRIVATE sigscope)
if(NOT SIGSCOPE_SANITIZERS)
  add_test(NAME install_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/check ${PROJECT_BINARY_DIR})
  set_tests_properties(install_test PROPERTIES TIMEOUT 600)
endif()

if(SIGSCOPE_DESKTOP)
  find_program(XVFB_RUN xvfb-run)
  add_library(window_driver OBJECT ui/window_driver.cpp)
  target_compile_options(window_driver PRIVATE -O0)
  target_link_libraries(window_driver PUBLIC test_support sigscope_ui)
  sigscope_precompile(window_driver QTest qcustomplot.h)
  foreach(suite collection documents editing files fitting formula_fields heatmap import paths scan_tab shell trust views)
    sigscope_test(ui/${suite}_test.cpp window_driver)
  endforeach()
  # Those that use the focus, shortcuts or the clipboard, which work differently on a real X server.
  foreach(suite collection editing files formula_fields import paths shell)
    if(XVFB_RUN)
      add_test(NAME ${suite}_test_x11 COMMAND ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 1600x1000x24" $<TARGET_FILE:${suite}_test>)
      set_tests_properties(${suite}_test_x11 PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=xcb TIMEOUT 600 RESOURCE_LOCK x_display)
    endif()
  endforeach()
  add_dependencies(files_test sigscope-cli)
  add_dependencies(collection_test sigscope-cli)
  qt_add_resources(documents_test documents PREFIX / BASE data FILES data/format-1.sigscope data/format-2.sigscope
    data/format-3.sigscope data/format-4.sigscope)

  add_executable(window_benchmark EXCLUDE_FROM_ALL
    benchmarks/window_benchmark.cpp benchmarks/collection_benchmark.cpp)
  add_dependencies(benchmarks window_benchmark)
  target_link_libraries(window_benchmark PRIVATE sigscope_ui Qt6::Test)
  add_dependencies(window_benchmark sigscope-desktop)
endif()
