// Infers the points of a path from how near its signature lies to that of an observed one.
functions {
  real sig_kernel(matrix x, matrix y, int order_x, int order_y);
}
data {
  int<lower=2> points;
  int<lower=2> observed_points;
  int<lower=1> channels;
  matrix[observed_points, channels] observed;
  real<lower=0> tolerance;  // Of the distance between the signatures.
}
transformed data {
  int order = 3;
  real own_kernel = sig_kernel(observed, observed, order, order);
}
parameters {
  matrix[points - 1, channels] steps;
}
transformed parameters {
  matrix[points, channels] path;
  path[1] = observed[1];
  for (point in 2 : points) {
    path[point] = path[point - 1] + steps[point - 1];
  }
}
model {
  to_vector(steps) ~ normal(0, 0.3);
  real across = sig_kernel(path, observed, order, order) + sig_kernel(observed, path, order, order);
  target += -(sig_kernel(path, path, order, order) - across + own_kernel) / (2 * square(tolerance));
}
generated quantities {
  real similarity = sig_kernel(path, observed, order, order) / sqrt(sig_kernel(path, path, order, order) * own_kernel);
}
