// The pitfalls, in three groups.
export module lsq.chapter5;

export import :preparation;
export import :arithmetic;
export import :model;
