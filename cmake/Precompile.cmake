# sigscope_precompile(TARGET [HEADER...])
# Most of a file's compile time goes into reading the standard library, Eigen and Qt. The linter does without these
# headers, so a missing #include is still found.
function(sigscope_precompile target)
  foreach(header algorithm chrono cmath filesystem functional map memory optional span string vector Eigen/Core ${ARGN})
    target_precompile_headers(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<${header}$<ANGLE-R>>")
  endforeach()
endfunction()
