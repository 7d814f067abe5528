// Writes a JSON object whose bulky members are packed parts, to which it refers by position.
#pragma once

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <algorithm>
#include <string>
#include <vector>

#include "show/pictures/pack.hpp"
#include "sidestep/time.hpp"

namespace sidestep::render {

class PackedWriter {
 public:
  PackedWriter() { json_.StartObject(); }

  [[nodiscard]] rapidjson::Writer<rapidjson::StringBuffer>& json() { return json_; }
  [[nodiscard]] std::size_t packed_bytes() const { return bytes_; }

  void string(std::string_view value) { json_.String(value.data(), static_cast<rapidjson::SizeType>(value.size())); }

  void text(const char* key, std::string_view value) {
    json_.Key(key);
    string(value);
  }

  void number(const char* key, Tick value) {
    json_.Key(key);
    json_.Int64(value);
  }

  void real(const char* key, double value) {
    json_.Key(key);
    json_.Double(value);
  }

  void flag(const char* key, bool value) {
    json_.Key(key);
    json_.Bool(value);
  }

  void part(const char* key, std::string packed) {
    number(key, static_cast<Tick>(parts_.size()));
    bytes_ += packed.size();
    parts_.push_back(std::move(packed));
  }

  template <typename Items, typename Write>
  void array(const char* key, const Items& items, const Write& write_item) {
    json_.Key(key);
    json_.StartArray();
    std::for_each(items.begin(), items.end(), write_item);
    json_.EndArray();
  }

  template <typename Items, typename Write>
  void objects(const char* key, const Items& items, const Write& write_members) {
    array(key, items, [&](const auto& item) {
      json_.StartObject();
      write_members(item);
      json_.EndObject();
    });
  }

  /// The parts, of which the last is the object.
  std::vector<std::string> finish() {
    json_.EndObject();
    parts_.push_back(pack_text({buffer_.GetString(), buffer_.GetSize()}));
    return std::move(parts_);
  }

 private:
  std::size_t bytes_ = 0;
  std::vector<std::string> parts_;
  rapidjson::StringBuffer buffer_;
  rapidjson::Writer<rapidjson::StringBuffer> json_{buffer_};
};

}  // namespace sidestep::render
