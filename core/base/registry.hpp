#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace cohortree {

// The entry called `name` in a table of methods. `kind` names the table in the error.
template <class Entries>
const auto& find_method(const Entries& entries, std::string_view name, const char* kind) {
  for (const auto& entry : entries)
    if (entry.name == name) return entry;
  throw std::invalid_argument("There is no " + std::string(kind) + " called \"" + std::string(name) + "\".");
}

}  // namespace cohortree
