/// Vectors and matrices whose expressions read like the formulas, and four ways to
/// solve equations with them.
export module lsq.matrix;

export import :vector;
export import :dense;
export import :products;
export import :singular;
export import :triangular;
export import :lu;
export import :cholesky;
export import :qr;
export import :svd;
