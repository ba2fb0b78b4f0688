#pragma once

// Makes a C++ function callable from JavaScript, with its TypeScript signature, in one line:
//   expose<cut_tree>("cutTree");

#include <emscripten/bind.h>

#include "wasm/convert.hpp"

namespace cohortree::wasm {

// A JavaScript value that the generated declarations describe as the counterpart of T.
template <class T>
struct Js : val {
  explicit Js(const val& value) : val(value) {}
};

template <class T>
void declare_type() {
  static bool declared = false;
  if (std::exchange(declared, true)) return;
  if constexpr (std::is_void_v<T>)
    emscripten::register_type<Js<T>>("void");
  else
    emscripten::register_type<Js<T>>(Convert<T>::type().c_str());
}

// The exception being handled, as a JavaScript Error. It is returned, and the engine throws it: unwinding
// from here into JavaScript would leave the C++ stack pointer behind.
val current_error();

template <class Result, class... Arguments>
struct Gateway {
  template <auto function>
  static Js<Result> call(const Js<std::remove_cvref_t<Arguments>>&... arguments) {
    try {
      if constexpr (std::is_void_v<Result>) {
        function(Convert<std::remove_cvref_t<Arguments>>::read(arguments)...);
        return Js<Result>(val());
      } else {
        Result result = function(Convert<std::remove_cvref_t<Arguments>>::read(arguments)...);
        return Js<Result>(Convert<Result>::write(std::move(result)));
      }
    } catch (...) {
      return Js<Result>(current_error());
    }
  }

  template <auto function>
  static void expose(const char* name) {
    declare_type<Result>();
    (declare_type<std::remove_cvref_t<Arguments>>(), ...);
    emscripten::function(name, &call<function>);
  }
};

template <class Result, class... Arguments>
Gateway<Result, Arguments...> gateway_of(Result (*)(Arguments...));

template <auto function>
void expose(const char* name) {
  decltype(gateway_of(function))::template expose<function>(name);
}

template <Handle T>
void expose_handle() {
  const emscripten::class_<T> registered(kHandleName<T>);
}

}  // namespace cohortree::wasm
