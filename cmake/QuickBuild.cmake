# Uses ccache and mold where they are installed.
find_program(SIGSCOPE_CCACHE ccache)
if(SIGSCOPE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Without this sloppiness it caches nothing that uses a precompiled header.
  set(launcher ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_DEPEND=1 ${SIGSCOPE_CCACHE})
  set(CMAKE_CXX_COMPILER_LAUNCHER ${launcher})
  set(CMAKE_CUDA_COMPILER_LAUNCHER ${launcher})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold SIGSCOPE_HAS_MOLD)
if(SIGSCOPE_HAS_MOLD AND NOT SIGSCOPE_SANITIZERS)
  add_link_options(-fuse-ld=mold)
endif()
