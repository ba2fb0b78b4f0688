#include "core/compare/grid.hpp"

#include <atomic>
#include <thread>
#include <utility>

#include "core/base/errors.hpp"
#include "core/base/parallel.hpp"
#include "core/base/progress.hpp"
#include "core/evaluate/consensus.hpp"
#include "core/evaluate/summary.hpp"

namespace cohortree {
namespace {

// What can be allocated of WebAssembly's 4 GB, and the part of it that fits running side by side may plan on.
constexpr double kMemoryBytes = 3.6e9, kComfortableBytes = 2.5e9;

double integrating_bytes(const DatasetValues& values, const Grid& grid) {
  if (!values.layers) return 0;
  double most = std::ranges::any_of(grid.embeddings, &Embedding::is_joint)
                    ? integration_bytes(*values.layers, "factors")
                    : 0;
  for (const std::string& method : grid.methods)
    if (find_clusterer(method).integrates) most = std::max(most, integration_bytes(*values.layers, method));
  return most;
}

// How many fits may run at once. With one, the methods use the threads themselves.
int concurrent_fits(const DatasetValues& values, const Grid& grid, const MetricPlan& plan) {
  const double n = values.features.rows(), pairs = n * (n - 1) / 2, features = 8.0 * values.features.size();
  const bool unembedded = std::ranges::any_of(grid.embeddings, &Embedding::is_none);
  const bool second_distances = (unembedded && grid.distance != "euclidean") || !values.distances.empty();
  // Some indices keep every pair in order of distance.
  const double ranked_pairs = plan.indices.empty() ? 0 : sizeof(RankedPair) * pairs;
  const double shared = features + (second_distances ? 16 : 8) * pairs + ranked_pairs +
                        (values.layers ? values.layers->bytes() : 0);
  int bytes_per_pair = 0;
  for (const std::string& method : grid.methods)
    bytes_per_pair = std::max(bytes_per_pair, find_clusterer(method).bytes_per_pair);
  const double each = bytes_per_pair * pairs + features + integrating_bytes(values, grid);
  require(shared + each < kMemoryBytes,
          "There is not enough memory to compare these methods on so many samples. Use fewer samples or "
          "features, or only k-means, which needs least.");
  return static_cast<int>(std::clamp<double>((kComfortableBytes - shared) / each, 1, thread_count()));
}

// One method in one embedding. Its pipelines, one for each k, are fitted together and finish together.
struct Family {
  int embedding = 0, method = 0, first_index = 0;
  // If not, the whole cohort is fitted in the first repeat only.
  bool is_random = false;
  std::atomic<int> unfinished = 0;
  // By resample, then k.
  std::vector<std::vector<MeasuredFit>> fits;
};

class Run {
 public:
  Run(const DatasetValues& values, const Grid& grid, const MetricPlan& plan)
      : grid_(grid),
        plan_(plan),
        dataset_(values, grid.distance),
        measurer_(dataset_, plan),
        fitter_(dataset_, grid),
        families_(grid.embeddings.size() * grid.methods.size()) {
    for (int f = 0, index = 0; f < length(families_); ++f) {
      Family& family = families_[f];
      family.embedding = f / length(grid.methods);
      family.method = f % length(grid.methods);
      const Clusterer& clusterer = find_clusterer(grid.methods[family.method]);
      family.first_index = index;
      family.is_random = clusterer.is_random || grid.embeddings[family.embedding].is_random();
      family.unfinished = length(grid.resamples);
      family.fits.resize(grid.resamples.size());
      index += clusterer.chooses_k ? 1 : length(grid.k);
    }
  }

  int tasks() const { return length(families_) * length(grid_.resamples); }

  void perform(int task) {
    Family& family = families_[task / length(grid_.resamples)];
    const int resample = task % length(grid_.resamples);
    if (!repeats_first(family, resample)) {
      family.fits[resample] = fitter_.fit(family.embedding, family.method, resample);
      measurer_.measure(family.fits[resample]);
    }
    if (--family.unfinished == 0) finish(family);
  }

  std::vector<PipelineScores> take_finished() {
    const std::lock_guard lock(mutex_);
    return std::exchange(finished_, {});
  }

 private:
  bool repeats_first(const Family& family, int resample) const {
    return resample > 0 && grid_.resamples[resample].is_whole() && !family.is_random;
  }

  void finish(Family& family) {
    std::vector<std::vector<MeasuredFit>> fits = std::move(family.fits);
    for (int r = 0; r < length(fits); ++r)
      if (repeats_first(family, r)) fits[r] = fits[0];
    std::vector<PipelineScores> pipelines(fits[0].size());
    parallel_for(length(pipelines), [&](int k) {
      std::vector<MeasuredFit> own;
      own.reserve(fits.size());
      for (std::vector<MeasuredFit>& of_resample : fits) own.push_back(std::move(of_resample[k]));
      pipelines[k] = score(family.first_index + k, std::move(own));
    });
    const std::lock_guard lock(mutex_);
    for (PipelineScores& pipeline : pipelines) finished_.push_back(std::move(pipeline));
  }

  PipelineScores score(int index, std::vector<MeasuredFit> fits) const {
    PipelineScores scores{index};
    std::vector<Partition> resampled;
    for (int r = 0, whole = 0; r < length(fits); ++r) {
      MeasuredFit& fit = fits[r];
      if (grid_.resamples[r].is_whole())
        whole = r;
      else
        measurer_.measure_stability(fit, fits[whole].labels);
      scores.values.insert(scores.values.end(), fit.values.begin(), fit.values.end());
      scores.labels.insert(scores.labels.end(), fit.labels.begin(), fit.labels.end());
      scores.labels.resize((r + 1) * dataset_.samples(), kAbsent);
      scores.failures.push_back(fit.failure);
      scores.choices.push_back(fit.choice);
      if (r != whole && !fit.labels.empty()) resampled.push_back(std::move(fit.labels));
    }
    for (int column = 0; column < length(plan_.columns); ++column) {
      const Summary summary = plan_.columns[column].measure == "pac"
                                  ? Summary{length(resampled), ambiguous_share(resampled)}
                                  : summarise_column(fits, column);
      scores.means.push_back(summary.mean);
      scores.sds.push_back(summary.sd);
      scores.counts.push_back(summary.count);
    }
    return scores;
  }

  Summary summarise_column(const std::vector<MeasuredFit>& fits, int column) const {
    Doubles values;
    for (int r = 0; r < length(fits); ++r) {
      const double value = fits[r].values[column];
      if (grid_.resamples[r].is_whole() || is_missing(value)) continue;
      values.push_back(plan_.columns[column].from_p_values ? static_cast<double>(value < plan_.threshold)
                                                           : value);
    }
    return summarise(values);
  }

  const Grid& grid_;
  const MetricPlan& plan_;
  Dataset dataset_;
  Measurer measurer_;
  Fitter fitter_;
  std::vector<Family> families_;
  std::mutex mutex_;
  std::vector<PipelineScores> finished_;
};

}  // namespace

void run_grid(const DatasetValues& values, const Grid& grid, const MetricPlan& plan,
              const ScoresListener& listener) {
  const int workers = concurrent_fits(values, grid, plan);
  // Opened first, so that the shared work is not reported as a job of its own.
  Progress progress(length(grid.embeddings) * length(grid.methods) * length(grid.resamples));
  Run run(values, grid, plan);
  // One queue for the whole grid, so that no thread waits for a pipeline's last resample.
  std::atomic<int> next = 0;
  bool wanted = true;
  const auto publish = [&] {
    const std::vector<PipelineScores> finished = run.take_finished();
    wanted = wanted && (finished.empty() || listener(finished));
    if (!wanted) next = run.tasks();
  };
  const std::thread::id caller = std::this_thread::get_id();
  parallel_for(workers, [&](int) {
    try {
      for (int task = next++; task < run.tasks(); task = next++) {
        run.perform(task);
        progress.advance();
        if (std::this_thread::get_id() == caller) publish();
      }
    } catch (...) {
      next = run.tasks();
      throw;
    }
  });
  publish();
}

}  // namespace cohortree
