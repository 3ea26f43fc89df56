#pragma once

namespace sigscope::ui {

/// Has the C library keep up to 128 MiB of freed memory. A drag frees and takes several megabytes a frame,
/// and faulting those in anew would take a third of its solve. For `main`, before any thread starts.
void keep_freed_memory();

}  // namespace sigscope::ui
