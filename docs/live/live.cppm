// The experiments behind the live figures. Each is a function from Settings to a Frame.
export module lsq.live;

export import :frame;
export import :protocol;
export import :settings;
