/// Seeded random numbers that are the same on every compiler.
export module lsq.rng;

export import :random;
export import :xorshift;
export import :numpy;
