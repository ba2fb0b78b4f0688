#pragma once

#include <functional>

namespace cohortree {

// How many threads parallel_for uses, the caller's included. Threads are started once and kept.
void set_thread_count(int count);
int thread_count();

// Runs task(0) … task(count − 1), started in that order, and waits for them. A call from inside a task runs
// on that task's thread. If tasks throw, the exception of the lowest index is rethrown.
// Tasks must write to separate places, so that results do not depend on the thread count.
void parallel_for(int count, const std::function<void(int)>& task);

// Runs task(begin, end) on consecutive ranges of at most `size` that cover [0, count).
void parallel_ranges(int count, int size, const std::function<void(int, int)>& task);

// Whether this thread is running a task that shares the pool with others.
bool inside_parallel_task();

}  // namespace cohortree
