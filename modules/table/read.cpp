// Reading columns: one pass over the blocks, and another for any column whose first
// rows gave the wrong idea of it.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

module lsq.table;

import lsq.kernels;
import :body;
import :cells;
import :contents;
import :levels;
import :records;
import :tally;

namespace lsq {

using namespace reading;

namespace {

// Neighbouring blocks that one thread reads. Until all are read, nobody knows how many
// rows each has, so each writes from a place that leaves room for the runs before it.
struct Run {
  std::span<const Block> blocks;
  std::size_t start = 0;
  std::size_t rows = 0;
};

// A column on its way to being read.
struct Job {
  Wanted wanted;
  Column column;
  bool as_text = false;
  Convention convention = american;
  std::vector<Tally> tallies;           // one for each run
  std::vector<Dictionary> dictionaries; // likewise

  Tally total() const {
    Tally sum;
    for (const Tally& tally : tallies) {
      sum.merge(tally);
    }
    return sum;
  }

  // Chooses how to read the column. True if the last way, with this tally, will not do.
  bool plan(const Tally& tally, const Evidence& evidence) {
    if (wanted.as == ReadAs::categories ||
        (wanted.as == ReadAs::found && 4 * tally.words > tally.numbers + tally.dates)) {
      return !std::exchange(as_text, true);
    }
    const Convention before = std::exchange(
        convention, choose_convention(tally, evidence).value_or(convention));
    return convention != before &&
           (tally.ambiguous || tally.only[american] || tally.only[european]);
  }
};

class Reader {
public:
  Reader(const Table::Contents& table, bool commas_before)
      : table_(table), evidence_(table.evidence) {
    evidence_.commas_before = commas_before;
    const std::span<const Block> blocks = table.body.blocks;
    const std::size_t each = blocks.size() / 32 + 1;
    for (std::size_t b = 0; b < blocks.size(); b += each) {
      runs_.push_back({blocks.subspan(b, std::min(each, blocks.size() - b)), room_});
      for (const Block& block : runs_.back().blocks) {
        room_ += table.body.most_rows(block);
      }
    }
  }

  Columns read(const std::vector<Wanted>& wanted) {
    std::vector<Job> jobs(wanted.size());
    std::vector<Job*> pending;
    for (std::size_t k = 0; k < jobs.size(); ++k) {
      jobs[k].wanted = wanted[k];
      jobs[k].column.name = table_.names.at(wanted[k].place);
      jobs[k].plan(table_.first_rows[wanted[k].place], evidence_);
      pending.push_back(&jobs[k]);
    }
    result_.lines.resize(room_);
    kernels::in_parallel(jobs.size(), table_.body.work,
                         [&](std::size_t k) { jobs[k].column.values.resize(room_); });
    pass(pending);
    for (const Job& job : jobs) {
      evidence_.add(job.total());
    }
    std::erase_if(pending, [&](Job* job) {
      return job->as_text || !job->plan(job->total(), evidence_);
    });
    if (!pending.empty()) {
      pass(pending);
    }
    for (Job& job : jobs) {
      job.as_text ? finish_categories(job) : finish_values(job);
      close_gaps(job.column.values);
      result_.columns.push_back(std::move(job.column));
    }
    close_gaps(result_.lines);
    return std::move(result_);
  }

private:
  void pass(const std::vector<Job*>& jobs) {
    for (Job* job : jobs) {
      job->tallies.assign(job->as_text ? 0 : runs_.size(), {});
      job->dictionaries.assign(job->as_text ? runs_.size() : 0, {});
    }
    kernels::in_parallel(runs_.size(), table_.body.work, [&](std::size_t r) {
      Grid grid;
      std::size_t row = runs_[r].start;
      for (const Block& block : runs_[r].blocks) {
        split_block(table_.body, block, grid);
        std::ranges::copy(grid.lines, result_.lines.data() + row);
        for (Job* job : jobs) {
          double* values = job->column.values.data() + row;
          if (job->as_text) {
            job->dictionaries[r].read(grid, job->wanted.place, table_.marks, values);
          } else {
            read_values(job->tallies[r], grid, job->wanted.place, job->convention,
                        table_.marks, values);
          }
        }
        row += grid.rows();
      }
      runs_[r].rows = row - runs_[r].start;
    });
  }

  template <typename Entry>
  void close_gaps(std::vector<Entry>& entries) const {
    std::size_t rows = 0;
    for (const Run& run : runs_) {
      if (rows < run.start) {
        std::copy_n(entries.data() + run.start, run.rows, entries.data() + rows);
      }
      rows += run.rows;
    }
    entries.resize(rows);
  }

  void finish_values(Job& job) {
    const Tally tally = job.total();
    Column& column = job.column;
    require_consistent(column.name, tally, choose_convention(tally, evidence_));
    note_choices(column.name, tally, job.convention, evidence_, result_.notes);
    column.missing = tally.missing;
    result_.has_decimal_commas |= tally.numbers > 0 && job.convention == european;
    if (tally.numbers + tally.dates > 0) {
      column.kind = tally.dates > 0 ? ColumnKind::date : ColumnKind::number;
    }
  }

  void finish_categories(Job& job) {
    Column& column = job.column;
    Levels levels;
    bool is_free = false;
    for (std::size_t r = 0; r < runs_.size() && !is_free; ++r) {
      for (const Level& level : job.dictionaries[r].levels()) {
        Level& merged = levels[tidy(level.first.cell)];
        merged.first.merge(level.first);
        merged.count += level.count;
      }
      is_free = job.dictionaries[r].is_full() || levels.size() > 2 * max_levels;
    }
    std::map<std::string, std::string> spellings;
    if (job.wanted.as == ReadAs::found) {
      is_free = !are_categories(column.name, levels, table_.marks) || is_free;
      if (!is_free) {
        spellings = usual_spellings(column.name, levels, result_.notes);
      }
    }
    for (const auto& [text, level] : levels) {
      if (spellings.try_emplace(text, text).first->second == text) {
        column.levels.push_back(text);
      }
    }
    if (is_free || column.levels.size() > max_levels) {
      column.kind = ColumnKind::free_text;
      column.levels.clear();
      return;
    }
    column.kind = levels.empty() ? ColumnKind::empty : ColumnKind::category;
    for (std::size_t r = 0; r < runs_.size(); ++r) {
      std::vector<double> places;
      for (const Level& level : job.dictionaries[r].levels()) {
        const auto place =
            std::ranges::lower_bound(column.levels, spellings[tidy(level.first.cell)]);
        places.push_back(static_cast<double>(place - column.levels.begin()));
      }
      for (double& code :
           std::span(column.values).subspan(runs_[r].start, runs_[r].rows)) {
        column.missing += std::isnan(code) ? 1 : 0;
        code = std::isnan(code) ? code : places[static_cast<std::size_t>(code)];
      }
    }
  }

  const Table::Contents& table_;
  Evidence evidence_;
  std::vector<Run> runs_;
  std::size_t room_ = 0;
  Columns result_;
};

} // namespace

Columns Table::read(const std::vector<Wanted>& wanted, bool commas_before) const {
  return naming(source(),
                [&] { return Reader(*contents_, commas_before).read(wanted); });
}

} // namespace lsq
