#pragma once

// Copies values between C++ and JavaScript, and spells their TypeScript types.
//
//   bool, numbers, std::string   boolean, number, string
//   Doubles, Ints                Float64Array, Int32Array
//   other vectors                arrays
//   std::optional                the value or undefined
//   Matrix                       { rows, columns, values }, row by row
//   a plain struct               an object with the same fields in camel case
//   a handle                     stays in C++, until JavaScript calls delete()

#include <emscripten/val.h>

#include <boost/pfr.hpp>
#include <cctype>
#include <optional>
#include <string>
#include <type_traits>

#include "core/base/errors.hpp"
#include "core/base/matrix.hpp"
#include "core/distance/condensed.hpp"

namespace cohortree::wasm {

using emscripten::val;

// Give a class a name here, and pass it to expose_handle, to make it a handle.
template <class T>
inline constexpr const char* kHandleName = nullptr;
template <>
inline constexpr const char* kHandleName<Distances> = "Distances";

template <class T>
concept Handle = kHandleName<T> != nullptr;

template <class T>
struct Convert;

template <class T>
  requires std::is_arithmetic_v<T> || std::is_same_v<T, std::string>
struct Convert<T> {
  static std::string type() {
    return std::is_same_v<T, bool> ? "boolean" : std::is_arithmetic_v<T> ? "number" : "string";
  }
  static val write(const T& value) { return val(value); }
  static T read(const val& value) { return value.as<T>(); }
};

template <Handle T>
struct Convert<T> {
  static std::string type() { return kHandleName<T>; }
  static val write(T&& value) { return val(new T(std::move(value)), emscripten::allow_raw_pointers()); }
  static T& read(const val& value) { return *value.as<T*>(emscripten::allow_raw_pointers()); }
};

// Views die when memory grows, so each is used at once.
template <class T>
val copy_out(const T* data, int count) {
  return val(emscripten::typed_memory_view(count, data)).call<val>("slice");
}

template <class T>
void copy_in(const val& array, T* data, int count) {
  require(array["length"].as<int>() == count, "An array does not have the stated size.");
  val(emscripten::typed_memory_view(count, data)).call<void>("set", array);
}

template <class T>
struct Convert<std::vector<T>> {
  static constexpr bool kTyped = std::is_same_v<T, double> || std::is_same_v<T, int>;

  static std::string type() {
    if constexpr (kTyped) return std::is_same_v<T, double> ? "Float64Array" : "Int32Array";
    return "Array<" + Convert<T>::type() + ">";
  }
  static val write(const std::vector<T>& values) {
    if constexpr (kTyped) return copy_out(values.data(), length(values));
    val array = val::array();
    for (int i = 0; i < length(values); ++i) array.set(i, Convert<T>::write(values[i]));
    return array;
  }
  static std::vector<T> read(const val& array) {
    std::vector<T> values(array["length"].as<int>());
    if constexpr (kTyped)
      copy_in(array, values.data(), length(values));
    else
      for (int i = 0; i < length(values); ++i) values[i] = Convert<T>::read(array[i]);
    return values;
  }
};

template <class T>
struct Convert<std::optional<T>> {
  static std::string type() { return Convert<T>::type() + " | undefined"; }
  static val write(const std::optional<T>& value) { return value ? Convert<T>::write(*value) : val(); }
  static std::optional<T> read(const val& value) {
    return value.isUndefined() ? std::nullopt : std::optional(Convert<T>::read(value));
  }
};

template <>
struct Convert<Matrix> {
  static std::string type() { return "{ rows: number; columns: number; values: Float64Array }"; }
  static val write(const Matrix& matrix) {
    val object = val::object();
    object.set("rows", matrix.rows());
    object.set("columns", matrix.cols());
    object.set("values", copy_out(matrix.data(), matrix.size()));
    return object;
  }
  static Matrix read(const val& object) {
    const int rows = object["rows"].as<int>(), columns = object["columns"].as<int>();
    const int count = checked_length(std::int64_t{rows} * columns);
    Matrix matrix(rows, columns);
    copy_in(object["values"], matrix.data(), count);
    return matrix;
  }
};

inline std::string camel_case(std::string_view name) {
  std::string result;
  for (std::size_t i = 0; i < name.size(); ++i)
    result += name[i] == '_' ? static_cast<char>(std::toupper(name[++i])) : name[i];
  return result;
}

template <class T>
  requires(std::is_aggregate_v<T> && !Handle<T>)
struct Convert<T> {
  // Calls visit(name, field, converter) for each field.
  static void each_field(auto& object, auto visit) {
    boost::pfr::for_each_field_with_name(object, [&](std::string_view name, auto& field) {
      visit(camel_case(name), field, Convert<std::remove_cvref_t<decltype(field)>>());
    });
  }
  static std::string type() {
    std::string fields;
    const T example{};
    each_field(example, [&](const std::string& name, auto&, auto convert) {
      fields += name + ": " + convert.type() + "; ";
    });
    return "{ " + fields + "}";
  }
  static val write(const T& value) {
    val object = val::object();
    each_field(value, [&](const std::string& name, auto& field, auto convert) {
      object.set(name.c_str(), convert.write(field));
    });
    return object;
  }
  static T read(const val& object) {
    T value{};
    each_field(value, [&](const std::string& name, auto& field, auto convert) {
      field = convert.read(object[name.c_str()]);
    });
    return value;
  }
};

}  // namespace cohortree::wasm
