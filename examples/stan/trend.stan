// A piecewise trend, with a multiplicative season and an additive regressor.
functions {
  vector trend_mean(int growth, data vector t, data vector cap, data vector s, data matrix X,
                    array[] int multiplicative, real k, real m, vector delta, vector beta);
}
data {
  int<lower=0, upper=2> growth;  // Linear, logistic or flat.
  int<lower=2> rows;
  vector[rows] y;
  vector[rows] regressor;
  real<lower=0> period;  // In rows.
  real<lower=0> cap;
}
transformed data {
  vector[rows] t = linspaced_vector(rows, 0, 1);
  vector[rows] caps = rep_vector(cap, rows);
  vector[4] s = [0.2, 0.4, 0.6, 0.8]';
  vector[rows] angle = 2 * pi() * (rows - 1) * t / period;
  matrix[rows, 3] X = append_col(regressor, append_col(sin(angle), cos(angle)));
  array[3] int multiplicative = {0, 1, 1};
}
parameters {
  real k;
  real m;
  vector[4] delta;
  vector[3] beta;
  real<lower=0> noise;
}
model {
  k ~ normal(0, 5);
  m ~ normal(0, 5);
  // Smooth, unlike the Laplace prior of `sigscope-cli trend`, on whose kink Stan's L-BFGS would stall.
  delta ~ normal(0, 1);
  beta ~ normal(0, 10);
  noise ~ normal(0, 0.5);
  y ~ normal(trend_mean(growth, t, caps, s, X, multiplicative, k, m, delta, beta), noise);
}
generated quantities {
  vector[rows] trend = trend_mean(growth, t, caps, s, X, multiplicative, k, m, delta, rep_vector(0, 3));
}
