/// @file
/// From a table to a fit that can be read, saved and used: #lsq::analyse, then
/// #lsq::summary or #lsq::report_page, #lsq::save_predictor and #lsq::predict.
export module lsq.analysis;

export import :files;
export import :predictor;
export import :request;
export import :results;
