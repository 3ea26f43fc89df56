# sigscope_embed(TARGET HEADER...) puts the text of the headers into the target, for NVRTC. They are named as they are
# included.
function(sigscope_embed target)
  set(entries "")
  foreach(header ${ARGN})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(READ ${header} text)
    string(REGEX REPLACE "^include/" "" name ${header})
    string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded_headers.cpp @ONLY CONTENT [[
#include "cuda/cuda_compiler.hpp"

std::span<const sigscope::detail::cuda::EmbeddedHeader> sigscope::detail::cuda::embedded_headers() {
  static constexpr EmbeddedHeader kHeaders[] = {@entries@};
  return kHeaders;
}
]])
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_headers.cpp)
endfunction()
