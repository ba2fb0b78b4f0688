#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "core/base/matrix.hpp"
#include "core/stats/outcome.hpp"

namespace cohortree {

// A value that an R script in tests/reference wrote. NA reads as NaN.
class Fixture {
 public:
  // The file tests/reference/fixtures/NAME.json.
  static Fixture load(const std::string& name);

  Fixture operator[](const std::string& key) const;
  bool has(const std::string& key) const;
  std::vector<Fixture> items() const;
  std::vector<std::string> keys() const;

  double number() const;
  int integer() const { return static_cast<int>(number()); }
  std::string text() const;
  Doubles doubles() const;
  // With `shift` = −1, R's indices and labels become ours.
  Ints ints(int shift = 0) const;
  Matrix matrix() const;
  // What as_outcome() in R wrote.
  Outcome outcome() const;

 private:
  explicit Fixture(std::shared_ptr<const nlohmann::json> value) : value_(std::move(value)) {}
  Fixture part(const nlohmann::json& value) const { return Fixture({value_, &value}); }

  std::shared_ptr<const nlohmann::json> value_;
};

}  // namespace cohortree
