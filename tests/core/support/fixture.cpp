#include "tests/core/support/fixture.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

namespace cohortree {

Fixture Fixture::load(const std::string& name) {
  std::ifstream file("tests/reference/fixtures/" + name + ".json");
  return Fixture(std::make_shared<const nlohmann::json>(nlohmann::json::parse(file)));
}

Fixture Fixture::operator[](const std::string& key) const { return part(value_->at(key)); }
bool Fixture::has(const std::string& key) const { return value_->contains(key); }
std::string Fixture::text() const { return value_->get<std::string>(); }

// R writes a vector of one as a scalar, and iterating a scalar gives just that scalar.
std::vector<Fixture> Fixture::items() const {
  std::vector<Fixture> parts;
  for (const auto& item : *value_) parts.push_back(part(item));
  return parts;
}

std::vector<std::string> Fixture::keys() const {
  std::vector<std::string> names;
  for (const auto& item : value_->items()) names.push_back(item.key());
  return names;
}

double Fixture::number() const {
  if (value_->is_boolean()) return value_->get<bool>() ? 1 : 0;
  if (value_->is_number()) return value_->get<double>();
  return *value_ == "Inf" ? kInfinity : *value_ == "-Inf" ? -kInfinity : kMissing;
}

Doubles Fixture::doubles() const {
  Doubles values;
  for (const Fixture& item : items()) values.push_back(item.number());
  return values;
}

Ints Fixture::ints(int shift) const {
  Ints values;
  for (const Fixture& item : items()) values.push_back(item.integer() + shift);
  return values;
}

Matrix Fixture::matrix() const {
  const std::vector<Fixture> rows = items();
  Matrix result(length(rows), length(rows.at(0).items()));
  for (int i = 0; i < result.rows(); ++i)
    std::ranges::copy(rows[i].doubles(), result.data() + i * result.cols());
  return result;
}

Outcome Fixture::outcome() const {
  const Fixture& self = *this;
  return {self["type"].text(), self["values"].doubles(), self["levels"].integer(), self["events"].doubles()};
}

}  // namespace cohortree
