// The experiments behind the live figures. Each is a function from Settings to a Frame.
export module lsq.live;

export import :descent;
export import :exact_fit;
export import :frame;
export import :outlier;
export import :overfitting;
export import :protocol;
export import :scaling;
export import :settings;
export import :splits;
