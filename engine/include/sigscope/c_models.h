/* Whole models with their gradients, for C and for programs whose Eigen or C++ library is not ours, such as
 * Stan's. Arrays are row-major and in host memory. The statuses and sigscope_last_error are those of c_api.h.
 */
#ifndef SIGSCOPE_C_MODELS_H
#define SIGSCOPE_C_MODELS_H

#include "c_api.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The first takes the GPU for work that is large enough to repay it, and the CPU if that fails. A trend stays
 * on the device that it was created on. */
enum { SIGSCOPE_DEVICE_AUTO = 0, SIGSCOPE_DEVICE_CPU = 1, SIGSCOPE_DEVICE_CUDA = 2 };
enum { SIGSCOPE_GROWTH_LINEAR = 0, SIGSCOPE_GROWTH_LOGISTIC = 1, SIGSCOPE_GROWTH_FLAT = 2 };

/* The signature kernel of two paths of points x channels, with the linear static kernel and no transform.
 * With a negative order it is within 1e-6 of the true value, or of 1; otherwise it is by finite differences
 * at those dyadic orders. Each gradient has its path's shape, and may be null. Overflow, a result that is
 * lost to rounding, or a point that is not finite, is SIGSCOPE_FAILURE. */
int sigscope_path_kernel(const double* x, int64_t length_x, const double* y, int64_t length_y,
                         int64_t channels, int order_x, int order_y, int device, double* kernel,
                         double* gradient_x, double* gradient_y);

struct SigscopeTrendData {
  int growth;
  int64_t rows;
  const double* times;
  const double* caps; /* One for each row; read only for logistic growth. */
  int64_t changepoint_count;
  const double* changepoints;
  int64_t feature_count;
  const double* features;    /* rows x feature_count */
  const int* multiplicative; /* For each feature, 0 if it adds. */
};

/* Keeps a copy of the data on the device. One thread at a time may use it. */
struct SigscopeTrend;
int sigscope_trend_create(const struct SigscopeTrendData* data, int device, struct SigscopeTrend** trend);
void sigscope_trend_destroy(struct SigscopeTrend* trend);

/* trend (1 + Xm beta) + Xa beta, for each row. The parameters are k, m, a beta for each feature, and a delta
 * for each changepoint. */
int sigscope_trend_mean(struct SigscopeTrend* trend, const double* parameters, double* mean);
/* The gradient, with respect to the parameters, of the sum over the rows of seed times mean. */
int sigscope_trend_mean_backprop(struct SigscopeTrend* trend, const double* parameters, const double* seed,
                                 double* gradient);

#ifdef __cplusplus
}
#endif

#endif /* SIGSCOPE_C_MODELS_H */
