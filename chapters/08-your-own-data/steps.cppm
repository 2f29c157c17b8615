//| Two more modules do the plumbing. `lsq.table` turns a file into columns, and
//| `lsq.analysis` turns columns into the `X` and `y` that we have used all along.
module;

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

export module lsq.chapter8;

import lsq.analysis;
import lsq.matrix;
import lsq.regression;
import lsq.table;

export namespace lsq::chapter8 {

//| ## Look first
//| Before any fit, read the columns that it will use, and see what became of them. A
//| `lsq::Request` says what to predict from what. With no features named, it means all.
std::vector<Column> read_columns(const Table& table, const Request& request) {
  std::vector<Wanted> wanted{{table.find(request.target)}};
  for (const std::string& name :
       request.features.empty() ? table.names() : request.features) {
    if (table.find(name) != wanted[0].place) {
      wanted.push_back({table.find(name)});
    }
  }
  return table.read(wanted).columns;
}

//| ## Fit
//| `lsq::analyse` drops the rows that have a gap, builds $X$, and calls `lsq::fit` and
//| `lsq::infer`. Our first try is a straight line on one feature.
Analysis fit_one(const Table& table, const std::string& target,
                 const std::string& feature) {
  return analyse(table, {.target = target, .features = {feature}});
}

//| To learn how well a model predicts, fit it once more with some rows held out, as in
//| chapter 4. The model that we keep is the one that saw every row.
HeldOut judge(const Table& table, Request request, double test_fraction) {
  request.test_fraction = test_fraction;
  return analyse(table, request).held_out.value_or(HeldOut{});
}

//| ## Look inside the groups
//| A group is the rows that share one level of a category, such as one species.
struct Group {
  std::string level;
  Dataset data;
};

//| A category has a column of $X$ for each level but the first. A row's level is the
//| column that holds its 1, or the first level if none does.
std::size_t level_of(const Matrix& X, std::size_t i, std::size_t first,
                     std::size_t width) {
  for (std::size_t k = 0; k < width; ++k) {
    if (X(i, first + k) == 1) {
      return k + 1;
    }
  }
  return 0;
}

//| For each level, we keep the target and the first feature of its rows.
std::vector<Group> groups_of(const Dataset& data, const Input& category,
                             std::size_t first) {
  std::vector<std::vector<std::size_t>> rows(category.levels.size());
  for (std::size_t i = 0; i < data.y.size(); ++i) {
    rows[level_of(data.X, i, first, category.width())].push_back(i);
  }

  //| `lsq::take_rows` copies them out.
  const Matrix x = Matrix::from_columns({Vector(data.X.column(0))});
  std::vector<Group> groups;
  groups.reserve(rows.size());
  for (std::size_t k = 0; k < rows.size(); ++k) {
    groups.push_back({category.levels[k], take_rows(x, data.y, rows[k])});
  }
  return groups;
}

//| We group by the model's first category, if it follows a number and has few enough
//| levels to draw.
std::vector<Group> find_groups(const Analysis& analysis) {
  const std::vector<Input>& inputs = analysis.predictor.inputs;
  std::size_t first = 0;
  for (const Input& input : inputs) {
    if (input.kind == ColumnKind::category) {
      const bool drawable = first > 0 && input.levels.size() <= 6;
      return drawable ? groups_of(analysis.data, input, first) : std::vector<Group>{};
    }
    first += input.width();
  }
  return {};
}

//| ## Save, load and predict
//| The weights alone are not a model. A `lsq::Predictor` also holds the columns' names,
//| the levels of each category, the scaling, and what the intervals need. We load it
//| back from its file, as another program would on another day.
Predictions predict_from_file(const std::string& model_path, const Table& new_rows) {
  const Predictor predictor = load_predictor(model_path);
  return predict(predictor, new_rows);
}

} // namespace lsq::chapter8
