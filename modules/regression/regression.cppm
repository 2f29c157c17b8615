/// Linear regression: the loss, the ways to minimise it, and the steps around a fit.
export module lsq.regression;

export import :dataset;
export import :features;
export import :scaler;
export import :loss;
export import :convergence;
export import :descent;
export import :solvers;
export import :metrics;
export import :moments;
export import :penalty;
export import :compress;
export import :tridiagonal;
export import :ridge;
export import :active_set;
export import :lasso;
export import :folds;
export import :cross_validation;
export import :basis;
export import :model;
export import :elimination;
export import :careful;
export import :units;
export import :fast;
export import :chosen;
export import :fit;
