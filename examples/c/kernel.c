/* The kernel of two straight lines whose increments have the dot product 1. The true value is I0(2). */
#include <sigscope/c_api.h>
#include <stdio.h>

int main(void) {
  const double gram = 1;
  const uint64_t dimension = 1;
  const uint64_t length = 2;
  const uint64_t order = 10;
  double kernel = 0;
  if (sig_kernel_cpu(&gram, &kernel, dimension, length, length, order, order, false) != SIGSCOPE_SUCCESS) {
    fprintf(stderr, "%s\n", sigscope_last_error());
    return 1;
  }
  printf("%.6f\n", kernel);
  return 0;
}
