#pragma once

// Teaches embind to copy vectors and enums as plain JavaScript values: typed arrays, arrays and strings. The core's
// own structs can then be registered as they are, and no argument or result is a handle or a view of the heap.

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "anatomy/anatomy.h"
#include "base/error.h"
#include "base/frame.h"
#include "bind/options.h"
#include "character/character.h"
#include "character/placement.h"
#include "rig/skinning.h"

namespace sinew::wasm {

using emscripten::val;

/// For an element that is only numbers of one type: that type, and the array that holds them.
template <class Element>
struct Packing;

template <class ScalarType>
struct PackedAs {
  using Scalar = ScalarType;
};

// clang-format off
template <> struct Packing<std::uint8_t> : PackedAs<std::uint8_t> { static constexpr auto kArray = "Uint8Array"; };
template <> struct Packing<std::uint16_t> : PackedAs<std::uint16_t> { static constexpr auto kArray = "Uint16Array"; };
template <> struct Packing<std::uint32_t> : PackedAs<std::uint32_t> { static constexpr auto kArray = "Uint32Array"; };
template <> struct Packing<float> : PackedAs<float> { static constexpr auto kArray = "Float32Array"; };
template <> struct Packing<double> : PackedAs<double> { static constexpr auto kArray = "Float64Array"; };
template <> struct Packing<Vec3> : Packing<double> {};
template <> struct Packing<Quat> : Packing<double> {};
template <> struct Packing<JointPose> : Packing<double> {};
template <> struct Packing<Triangle> : Packing<std::uint32_t> {};
template <> struct Packing<Influences> : Packing<std::uint16_t> {};
// clang-format on

template <class Element>
concept Packed = requires { Packing<Element>::kArray; };

/// An enum's names, in the order of its values.
template <class Enum>
struct Names;

template <>
struct Names<Axis> {
  static constexpr std::array kAll{"x", "-x", "y", "-y", "z", "-z"};
};
template <>
struct Names<BindMethod> {
  static constexpr std::array kAll{"heat", "geodesic", "nearest", "surface", "envelope"};
};
template <>
struct Names<Falloff> {
  static constexpr std::array kAll{"fixed", "flexible", "linear", "parabolic"};
};
template <>
struct Names<Blending> {
  static constexpr std::array kAll{"linear", "dual-quaternion"};
};
template <>
struct Names<BodyType> {
  static constexpr std::array kAll = kBodyTypeNames;
};
template <>
struct Names<ChainKind> {
  static constexpr std::array kAll{"spine", "head", "tail", "leg", "wing", "fin", "arm", "finger", "hair", "cloth"};
};
template <>
struct Names<ErrorCode> {
  static constexpr std::array kAll{"bad-input", "truncated", "corrupted", "too-new", "over-limit", "unsupported"};
};

template <class Enum>
concept Named = requires { Names<Enum>::kAll; };

template <Named Enum>
std::string typeScriptUnion() {
  std::string choices;
  for (const char* name : Names<Enum>::kAll) choices += (choices.empty() ? "'" : " | '") + std::string(name) + "'";
  return choices;
}

template <Packed Element>
val heapView(const std::vector<Element>& elements) {
  using Scalar = Packing<Element>::Scalar;
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): Packing vouches for the layout.
  const auto* scalars = reinterpret_cast<const Scalar*>(elements.data());
  return val(emscripten::typed_memory_view(std::span(elements).size_bytes() / sizeof(Scalar), scalars));
}

template <class Element>
val toJs(const std::vector<Element>& elements) {
  if constexpr (Packed<Element>) {
    return val::global(Packing<Element>::kArray).new_(heapView(elements));
  } else {
    val array = val::array();
    for (const Element& element : elements) array.call<void>("push", element);
    return array;
  }
}

template <class Element>
std::vector<Element> vectorFromJs(const val& array) {
  const auto length = array["length"].as<std::size_t>();
  if constexpr (Packed<Element>) {
    std::vector<Element> elements(length * sizeof(typename Packing<Element>::Scalar) / sizeof(Element));
    heapView(elements).template call<void>("set", array);
    return elements;
  } else {
    return emscripten::vecFromJSArray<Element>(array);
  }
}

template <Named Enum>
Enum enumFromJs(const val& name) {
  const auto& names = Names<Enum>::kAll;
  const auto found = std::ranges::find(names, name.as<std::string>());
  if (found == names.end()) val::global("TypeError").new_("Unknown name: " + name.as<std::string>()).throw_();
  return static_cast<Enum>(found - names.begin());
}

/// Registers a struct, and an array of it.
template <class Struct>
emscripten::value_object<Struct> listed(const char* name) {
  emscripten::register_type<std::vector<Struct>>((std::string(name) + "[]").c_str());
  return emscripten::value_object<Struct>(name);
}

}  // namespace sinew::wasm

namespace emscripten::internal {

template <class Element>
struct BindingType<std::vector<Element>> {
  using WireType = EM_VAL;
  static WireType toWireType(const std::vector<Element>& elements, rvp::default_tag /*policy*/) {
    return sinew::wasm::toJs(elements).release_ownership();
  }
  static std::vector<Element> fromWireType(WireType wire) {
    return sinew::wasm::vectorFromJs<Element>(val::take_ownership(wire));
  }
};

/// A struct crosses as a temporary, one field at a time. embind would copy a field at every level of nesting, and keep
/// each copy until the call ends.
template <class Struct, class Field>
  requires std::same_as<Field, sinew::Mesh> || std::same_as<Field, sinew::Body> ||
           std::same_as<Field, sinew::Appearance> || std::same_as<Field, sinew::Character>
struct MemberAccess<Struct, Field> {
  template <class Owner>
  static Field* getWire(Field Struct::* const& field, Owner& owner) {
    return new Field(std::move(owner.*field));
  }
  template <class Owner>
  static void setWire(Field Struct::* const& field, Owner& owner, Field* value) {
    owner.*field = std::move(*value);
  }
};

template <sinew::wasm::Named Enum>
struct BindingType<Enum> {
  using WireType = EM_VAL;
  static WireType toWireType(Enum value, rvp::default_tag /*policy*/) {
    return val(sinew::wasm::Names<Enum>::kAll[std::to_underlying(value)]).release_ownership();
  }
  static Enum fromWireType(WireType wire) { return sinew::wasm::enumFromJs<Enum>(val::take_ownership(wire)); }
};

template <>
struct BindingType<sinew::Role> {
  using WireType = EM_VAL;
  static WireType toWireType(sinew::Role role, rvp::default_tag /*policy*/) {
    return val(sinew::nameOf(role)).release_ownership();
  }
  static sinew::Role fromWireType(WireType wire) {
    return sinew::roleNamed(val::take_ownership(wire).as<std::string>()).value_or(sinew::Role{});
  }
};

/// embind wants every field of a struct, but a frame's yaw and a stance's footing are stored only where there is one.
template <>
struct BindingType<sinew::Frame> {
  using WireType = EM_VAL;
  static WireType toWireType(sinew::Frame frame, rvp::default_tag /*policy*/) {
    val object = val::object();
    object.set("up", frame.up);
    object.set("forward", frame.forward);
    if (frame.yaw != 0) object.set("yaw", frame.yaw);
    return object.release_ownership();
  }
  static sinew::Frame fromWireType(WireType wire) {
    const val object = val::take_ownership(wire);
    return {object["up"].as<sinew::Axis>(), object["forward"].as<sinew::Axis>(),
            object["yaw"].as<std::optional<double>>().value_or(0)};
  }
};

template <>
struct BindingType<sinew::Stance> {
  using WireType = EM_VAL;
  static WireType toWireType(const sinew::Stance& stance, rvp::default_tag /*policy*/) {
    val object = val::object();
    object.set("frame", stance.frame);
    object.set("metresPerUnit", stance.metresPerUnit);
    if (stance.footing) object.set("footing", *stance.footing);
    return object.release_ownership();
  }
  static sinew::Stance fromWireType(WireType wire) {
    const val object = val::take_ownership(wire);
    return {object["frame"].as<sinew::Frame>(), object["metresPerUnit"].as<double>(),
            object["footing"].as<std::optional<sinew::Vec3>>()};
  }
};

}  // namespace emscripten::internal
