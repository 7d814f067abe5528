// JSON that is put together from values: object({{"size", 3}, {"names", list(names)}}).
#pragma once

#include <fmt/format.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <concepts>
#include <functional>
#include <initializer_list>
#include <string>
#include <utility>

namespace sidestep::render {

struct Json {
  std::string text = "null";

  Json() = default;
  template <typename Number>
    requires std::is_arithmetic_v<Number>
  Json(Number number) : text(fmt::to_string(number)) {}
  Json(const std::convertible_to<std::string_view> auto& string) {
    const std::string_view view = string;
    rapidjson::StringBuffer buffer;
    rapidjson::Writer{buffer}.String(view.empty() ? "" : view.data(), static_cast<rapidjson::SizeType>(view.size()));
    text = buffer.GetString();
  }
};

/// The keys must need no escapes.
inline Json object(std::initializer_list<std::pair<const char*, Json>> members) {
  Json json;
  json.text = "{";
  for (const auto& [key, value] : members) {
    json.text.append(json.text.size() > 1 ? ",\"" : "\"").append(key).append("\":").append(value.text);
  }
  json.text += '}';
  return json;
}

/// What `convert` makes of each item, in order.
template <typename Items, typename Convert = std::identity>
Json list(const Items& items, const Convert& convert = {}) {
  Json json;
  json.text = "[";
  for (const auto& item : items) {
    json.text.append(json.text.size() > 1 ? "," : "").append(Json{std::invoke(convert, item)}.text);
  }
  json.text += ']';
  return json;
}

}  // namespace sidestep::render
