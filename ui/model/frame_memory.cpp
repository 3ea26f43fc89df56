#include "ui/model/frame_memory.hpp"

#include <malloc.h>

namespace sigscope::ui {

void keep_freed_memory() {
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

}  // namespace sigscope::ui
