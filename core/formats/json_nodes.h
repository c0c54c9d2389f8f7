#pragma once

#include <unordered_map>

#include "core/formats/ordered_json.h"
#include "core/formats/taxonomy_layouts.h"

namespace taxo {

/// Of a text or a number, and else empty.
std::string scalarText(const OrderedJson& value);

/// An object that describes one node, as opposed to one whose keys are the names of nodes.
struct NodeRecord {
    std::string id;
    std::string name;
    std::string description;
    const OrderedJson* translatedNames = nullptr;  ///< `{"en": "Pets", "de": "Tiere"}`
    const OrderedJson* children = nullptr;
    const OrderedJson* path = nullptr;
    bool hasParentKey = false;
    /// It has children and an id or a key for a name, so it is a record even without a name.
    bool isBranch = false;
    bool hasEmptyName = false;

    explicit NodeRecord(const OrderedJson& value);
};

/// The line on which each object of a parsed document opens.
class ObjectLines {
public:
    ObjectLines(const OrderedJson& document, TextLine body);
    /// 0 for anything but an object.
    std::size_t operator[](const OrderedJson& value) const;

private:
    void pair(const OrderedJson& value, TextLine& rest);

    std::unordered_map<const OrderedJson*, std::size_t> lines_;
};

}  // namespace taxo
