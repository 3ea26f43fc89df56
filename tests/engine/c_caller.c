/* Shows that the header is C, and that C can link to it. */
#include "sigscope/c_api.h"

double unit_kernel_from_c(void) {
  const double gram = 1;
  double kernel = 0;
  return sig_kernel_cpu(&gram, &kernel, 1, 2, 2, 0, 0, false) == SIGSCOPE_SUCCESS ? kernel : -1;
}
