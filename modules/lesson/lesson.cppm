/// What the chapters share: options, printing and saving figures.
export module lsq.lesson;

export import :printing;
export import :program;
