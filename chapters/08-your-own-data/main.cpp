#include <cstddef>
#include <functional>
#include <string>
#include <vector>

import lsq.analysis;
import lsq.lesson;
import lsq.table;
import lsq.chapter8;
import lsq.chapter8.choices;
import lsq.chapter8.figures;
import lsq.chapter8.report;

using namespace lsq;
using namespace lsq::chapter8;

//| The settings.
int main(int argc, char** argv) {
  Choices given;
  std::string encoding;
  std::string missing;
  std::size_t degree = 1;
  double test_fraction = 0.2;
  std::size_t seed = 42;

  //| Each has an option. What is left out of the first four, the penguins fill in.
  Lesson lesson("08-your-own-data", "Chapter 8: your own data");
  lesson.option("--file", given.file, "Your table, in place of the penguins");
  lesson.option("--target", given.target, "The column to predict");
  lesson.option("--features", given.features, "Columns to predict it from, as A,B");
  lesson.option("--predict", given.new_file, "A table of new rows to predict for");
  lesson.option("--encoding", encoding, "The tables' encoding, if it is not UTF-8");
  lesson.option("--missing", missing, "Their own marks for a gap, as A,B");
  lesson.option("--degree", degree, "Highest power of each number", {1, 10});
  lesson.option("--test-fraction", test_fraction, "Share to hold out, or 0", {0, 0.9});
  lesson.option("--seed", seed, "Start of the random numbers");

  //| First make sure that nothing we write would overwrite something we read.
  return lesson.run(argc, argv, [&] {
    const auto [file, target, features, new_file] = with_defaults(given);
    const std::string model_path = lesson.out() + "/model.json";
    const std::string report_path = lesson.out() + "/report.html";
    require_safe_outputs({file, new_file}, {model_path, report_path});

    //| Read the table, and fit the model.
    ReadOptions reading{
        .encoding = encoding, .missing = names_in(missing), .expected = {target}};
    const Table table = read_table(file, reading);
    const Request request{.target = target,
                          .features = names_in(features),
                          .degree = static_cast<int>(degree),
                          .seed = seed};
    print_columns(read_columns(table, request));
    const Analysis model = analyse(table, request);

    //| See what its first feature would say alone, overall and inside each group.
    const Analysis first_try = fit_one(table, target, model.predictor.inputs[0].name);
    print_summary("A first try", first_try);
    if (const std::vector<Group> groups = find_groups(model); !groups.empty()) {
      print_groups(groups);
      lesson.save("groups", groups_figure(first_try, groups));
    }

    //| Read the model, look at its residuals, and try it on rows that it has not seen.
    print_summary("The model", model);
    lesson.save("diagnosis", diagnostic_figures(model));
    if (test_fraction > 0) {
      print_judgement(judge(table, request, test_fraction));
    }

    //| Keep it, and use it. With no new rows, we predict the table's own.
    save_predictor(model_path, model.predictor);
    write_atomically(report_path, report_page(model));
    reading.expected = request.features;
    reading.keep_empty_rows = true;
    print_predictions(predict_from_file(
        model_path, new_file.empty() ? table : read_table(new_file, reading)));
    print("\nSaved {} and {}", model_path, report_path);
  });
}
