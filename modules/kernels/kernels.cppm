/// The tuned inner loops under lsq.matrix and lsq.regression.
export module lsq.kernels;

export import :pack;
export import :dispatch;
export import :memory;
export import :threads;
export import :vectors;
export import :sweeps;
export import :panel;
export import :gram;
export import :double_double;
export import :precise;
export import :centring;
export import :multiply;
export import :positive;
