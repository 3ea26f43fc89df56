find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(LBFGS_LIBRARY lbfgs REQUIRED)
find_library(SVM_LIBRARY svm REQUIRED)
find_path(SPECTRA_FOLDER Spectra/SymEigsSolver.h REQUIRED)
# Debian's CMake package for libzip insists on its command-line tools.
find_library(ZIP_LIBRARY zip REQUIRED)

add_library(sigscope SHARED
  analysis/candidates.cpp
  analysis/classes.cpp
  analysis/classify.cpp
  analysis/eigenpairs.cpp
  analysis/embedding.cpp
  analysis/fit.cpp
  analysis/gradient_check.cpp
  analysis/health.cpp
  analysis/minimize.cpp
  analysis/permutation_test.cpp
  analysis/scan/choices.cpp
  analysis/scan/matching.cpp
  analysis/scan/scan.cpp
  analysis/scan/windows.cpp
  analysis/svm.cpp
  analysis/trend/trend_fit.cpp
  analysis/trend/trend_mean.cpp
  analysis/trend/trend_model.cpp
  analysis/trend/trend_results.cpp
  analysis/two_sample.cpp
  analysis/typical_distance.cpp
  analysis/validation.cpp
  backend/cpu_backend.cpp
  backend/factory.cpp
  backend/host_memory.cpp
  benchmark/benchmark.cpp
  benchmark/cpu_arithmetic.cpp
  benchmark/yardsticks.cpp
  c_api/c_api.cpp
  c_api/c_models.cpp
  io/cell_text.cpp
  io/csv_writer.cpp
  io/date_text.cpp
  io/gpx.cpp
  io/numpy/archive.cpp
  io/numpy/array.cpp
  io/numpy/array_paths.cpp
  io/numpy/header.cpp
  io/numpy/npz.cpp
  io/numpy/writer.cpp
  io/output.cpp
  io/path_collector.cpp
  io/read.cpp
  io/report.cpp
  io/series/arff.cpp
  io/series/series_file.cpp
  io/series/ts.cpp
  io/set_tables.cpp
  io/table/column_names.cpp
  io/table/contents.cpp
  io/table/doubts.cpp
  io/table/extent.cpp
  io/table/fields.cpp
  io/table/first_row.cpp
  io/table/layout.cpp
  io/table/long_form.cpp
  io/table/roles.cpp
  io/table/table.cpp
  io/table/times.cpp
  io/table/wide_form.cpp
  io/table_writer.cpp
  io/write_arrays.cpp
  io/write_records.cpp
  io/write_scan.cpp
  kernel/accuracy.cpp
  kernel/diagnosis.cpp
  kernel/formula_faults.cpp
  kernel/grid.cpp
  kernel/job.cpp
  kernel/kernel.cpp
  kernel/lifted_set.cpp
  kernel/model.cpp
  kernel/options.cpp
  kernel/sets.cpp
  kernel/studies.cpp
  layers/layer_program.cpp
  layers/layer_rows.cpp
  layers/layer_source.cpp
  layers/layers.cpp
  layers/line_totals.cpp
  layers/operands.cpp
  layers/reductions.cpp
  lift/cpu_arguments.cpp
  lift/cpu_kernel_rows.cpp
  lift/cpu_lift.cpp
  lift/kernel_programs.cpp
  lift/path_source.cpp
  lift/point_kernel.cpp
  lift/segment_sizes.cpp
  ops/cpu_exponential.cpp
  ops/formula/cuda_source.cpp
  ops/formula/derivative.cpp
  ops/formula/evaluator.cpp
  ops/formula/graph.cpp
  ops/formula/operations.cpp
  ops/formula/parser.cpp
  ops/formula/tokens.cpp
  ops/reduce/broadcast_reduce.cpp
  ops/reduce/cpu_stage.cpp
  ops/reduce/programs.cpp
  ops/reduce/stage.cpp
  ops/tensor.cpp
  paths/example_series.cpp
  paths/example_set.cpp
  paths/examples.cpp
  paths/generators.cpp
  paths/path.cpp
  paths/path_edits.cpp
  paths/transforms.cpp
  pde/cpu/cpu_solver.cpp
  pde/cpu/node_writer.cpp
  pde/gram_source.cpp
  pde/node_sink.cpp
  pde/partition.cpp
  pde/solver.cpp)
# A structure of the C++ API may gain members in a minor release, after which programs must be compiled again.
set_target_properties(sigscope PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(sigscope PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
target_compile_features(sigscope PUBLIC cxx_std_20)
# See sigscope/path.hpp.
target_compile_definitions(sigscope PUBLIC EIGEN_MAX_ALIGN_BYTES=16 EIGEN_MALLOC_ALREADY_ALIGNED=1)
target_include_directories(sigscope SYSTEM PRIVATE ${SPECTRA_FOLDER})
target_link_libraries(sigscope PUBLIC Eigen3::Eigen
  PRIVATE fmt::fmt hwy::hwy pugixml::pugixml TBB::tbb ${CSV_LIBRARY} ${LBFGS_LIBRARY} ${SVM_LIBRARY} ${ZIP_LIBRARY})
target_compile_options(sigscope PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>)
# A program with another version of Eigen, as Stan's are, must not lend us its functions of the same names.
target_link_options(sigscope PRIVATE LINKER:-Bsymbolic-functions)
# Each instruction set is another copy of the solver to compile. These add little to their neighbours or, like SVE,
# have vectors that cannot be members of a struct.
target_compile_definitions(sigscope PRIVATE
  "$<$<COMPILE_LANGUAGE:CXX>:HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)>")

sigscope_precompile(sigscope fmt/format.h)
# These have compiler options of their own.
set_source_files_properties(ops/formula/operations.cpp pde/cpu/cpu_solver.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# Without errno, the square roots of a formula can be taken in vectors.
set_source_files_properties(ops/formula/operations.cpp PROPERTIES COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")

if(SIGSCOPE_FUZZ)
  # No fuzzer reaches it, and instrumenting it takes longer than all the rest.
  set_source_files_properties(pde/cpu/cpu_solver.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()

# With CUDA, .cu files include these.
set(for_both_devices
  analysis/trend/trend_rows.cpp ops/maps.cpp ops/products.cpp ops/segments.cpp ops/similarity.cpp ops/transpose.cpp)

if(SIGSCOPE_HAS_CUDA)
  target_sources(sigscope PRIVATE
    analysis/trend/trend_rows.cu
    backend/cuda_backend.cpp
    backend/cuda_compiler.cpp
    backend/cuda_queue.cpp
    benchmark/cuda_arithmetic.cu
    lift/cuda_formula.cpp
    lift/cuda_lift.cu
    ops/cuda_fill.cu
    ops/cuda_operators.cpp
    ops/utilities.cu
    pde/cuda/cuda_solver.cu
    pde/cuda/series_solver.cu)
  set_source_files_properties(backend/factory.cpp PROPERTIES COMPILE_DEFINITIONS SIGSCOPE_WITH_CUDA)
  include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  sigscope_embed(sigscope
    include/sigscope/element_type.hpp include/sigscope/host_device.hpp
    lift/feature_run.hpp lift/formula_block.hpp lift/formula_kernel.cuh lift/second_difference.hpp
    ops/elements.hpp ops/reduce/stage_arguments.hpp ops/reduce/stage_kernel.cuh pde/batch_view.hpp)
  target_link_libraries(sigscope PRIVATE CUDA::cudart_static ${CMAKE_DL_LIBS})
  # Where NVRTC is found, when a formula first needs it.
  set_target_properties(sigscope PROPERTIES
    BUILD_RPATH ${CUDAToolkit_LIBRARY_DIR} INSTALL_RPATH ${CUDAToolkit_LIBRARY_DIR})
  # A program that has a CUDA runtime of its own must not mix it up with ours.
  target_link_options(sigscope PRIVATE LINKER:--exclude-libs,ALL)
  # Never built here. It puts those files in the linter's list.
  add_library(for_lint OBJECT EXCLUDE_FROM_ALL ${for_both_devices})
  target_include_directories(for_lint PRIVATE . include)
else()
  target_sources(sigscope PRIVATE ${for_both_devices})
endif()
