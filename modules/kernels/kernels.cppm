/// The tuned inner loops under lsq.matrix and lsq.regression.
export module lsq.kernels;

export import :vectors;
