#include "core/base/progress.hpp"

#include <utility>

#include "core/base/parallel.hpp"

namespace cohortree {
namespace {

std::function<void(double)> progress_listener;
thread_local bool is_listening_thread = false;
thread_local bool job_is_open = false;

}  // namespace

void set_progress_listener(std::function<void(double)> listener) {
  progress_listener = std::move(listener);
  is_listening_thread = static_cast<bool>(progress_listener);
}

Progress::Progress(int steps)
    : steps_(steps), outermost_(is_listening_thread && !job_is_open && !inside_parallel_task()) {
  if (outermost_) job_is_open = true;
}

Progress::~Progress() {
  if (outermost_) job_is_open = false;
}

void Progress::advance() {
  if (!outermost_) return;
  const double share = static_cast<double>(++done_) / steps_;
  const int percent = static_cast<int>(100 * share);
  if (!is_listening_thread || percent == reported_percent_) return;
  reported_percent_ = percent;
  progress_listener(share);
}

}  // namespace cohortree
