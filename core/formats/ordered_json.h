#pragma once

#include <nlohmann/json.hpp>

#include <string_view>

namespace taxo {

/// An object's members as the file has them, repeated keys included. The parser adds a member with
/// `operator[]`, where a search would make an object with many keys take quadratic time.
template <class Key, class Value, class... Unused>
struct MembersInOrder : nlohmann::ordered_map<Key, Value> {
    using nlohmann::ordered_map<Key, Value>::ordered_map;
    Value& operator[](const Key& key) { return this->emplace_back(key, Value()).second; }
};

using OrderedJson = nlohmann::basic_json<MembersInOrder>;

/// Allows comments. Fails with the line and column of a fault.
OrderedJson parseJson(std::string_view text);

}  // namespace taxo
