#pragma once

#include "core/fusion/layers.hpp"
#include "wasm/convert.hpp"

namespace cohortree::wasm {

template <>
inline constexpr const char* kHandleName<Layers> = "Layers";

}  // namespace cohortree::wasm
