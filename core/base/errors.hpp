#pragma once

#include <cstdint>
#include <new>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace cohortree {

// Messages reach the user unchanged, so they are written in the researcher's words.
inline void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

// An error about particular samples. The caller, who knows their names, fills in {0}, {1}, … in the message.
struct SampleError : std::invalid_argument {
  SampleError(const std::string& message, std::vector<int> indices)
      : std::invalid_argument(message), samples(std::move(indices)) {}
  std::vector<int> samples;
};

// The length of an array of doubles, refused if 32-bit memory cannot hold it in one piece.
inline int checked_length(std::int64_t count) {
  if (count < 0 || count > INT32_MAX / static_cast<std::int64_t>(sizeof(double))) throw std::bad_alloc();
  return static_cast<int>(count);
}

}  // namespace cohortree
