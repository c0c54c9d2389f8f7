#include "core/formats/label_matcher.h"

#include <algorithm>
#include <set>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/written.h"
#include "core/taxonomy/path.h"

namespace taxo {
namespace {

constexpr std::size_t kCachedLabels = 200'000;
/// How many pieces one name may fall into, when it holds the separator itself.
constexpr std::size_t kPiecesOfName = 8;

/// The text from one piece to another, with the separators between them.
std::string_view joined(std::string_view first, std::string_view last) {
    return {first.data(), static_cast<std::size_t>(last.data() + last.size() - first.data())};
}

template <class Map>
const NodeSet& lookUp(const Map& map, const std::string& key) {
    static const NodeSet none;
    const auto entry = map.find(key);
    return entry == map.end() ? none : entry->second;
}

void normalise(NodeSet& nodes) {
    std::ranges::sort(nodes);
    nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
}

}  // namespace

std::string nameKey(std::string_view name) {
    std::string key = folded(name);
    for (const auto& [typeset, plain] :
         {std::pair("’", "'"), {"‘", "'"}, {"“", "\""}, {"”", "\""}, {"–", "-"}, {"—", "-"}, {"&amp;", "&"}})
        if (contains(key, typeset)) key = replaced(key, typeset, plain);
    if (key.size() > 1 && key.ends_with('.')) key.pop_back();
    return key;
}

LabelMatcher::LabelMatcher(const Taxonomy& taxonomy) : taxonomy_(taxonomy) {
    for (NodeIndex node = 0; node < taxonomy.size(); ++node) {
        byFoldedName_[foldedNames_.emplace_back(nameKey(taxonomy.name(node)))].push_back(node);
        if (const std::string& id = taxonomy.node(node).externalId; !id.empty())
            byExternalId_[id].push_back(node);
    }
    // A corpus often has only the end of a URI, such as 20000002 or ap-1.
    std::unordered_map<std::string, NodeSet> byEnd;
    for (const auto& [id, nodes] : byExternalId_) {
        const std::size_t start = id.find_last_of("/#:") + 1;
        if (start == 0 || contains(id, " ") || byFoldedName_.contains(nameKey(id.substr(start)))) continue;
        if (const auto [entry, isNew] = byEnd.try_emplace(id.substr(start), nodes); !isNew)
            entry->second.clear();
    }
    byExternalId_.merge(byEnd);
}

void LabelMatcher::alias(std::string_view label, NodeIndex node) {
    aliases_[nameKey(label)] = node;
    cache_ = {};
}

NodeSet LabelMatcher::children(NodeIndex parent, std::string_view name) const {
    if (const auto exact = taxonomy_.findChild(parent, name)) return {*exact};
    NodeSet found;
    for (const NodeSet* nodes :
         {&lookUp(byFoldedName_, nameKey(name)), &lookUp(byExternalId_, std::string(name))}) {
        for (auto node = std::ranges::upper_bound(*nodes, parent);
             node != nodes->end() && *node < taxonomy_.branchEnd(parent); ++node)
            if (taxonomy_.parent(*node) == parent) found.push_back(*node);
        if (!found.empty()) break;
    }
    return found;
}

NodeSet LabelMatcher::walk(std::span<const std::string_view> pieces, bool mayJoin) const {
    if (pieces.empty() || pieces.size() > limits::kTreeDepth * kPiecesOfName) return {};
    // reached[i] holds the nodes whose path the first i pieces spell.
    std::vector<NodeSet> reached(pieces.size() + 1);
    reached[0] = {kRoot};
    for (std::size_t from = 0; from < pieces.size(); ++from) {
        normalise(reached[from]);
        for (const NodeIndex parent : reached[from])
            for (std::size_t to = from; to < std::min(pieces.size(), from + (mayJoin ? kPiecesOfName : 1));
                 ++to)
                std::ranges::copy(children(parent, joined(pieces[from], pieces[to])),
                                  std::back_inserter(reached[to + 1]));
    }
    normalise(reached.back());
    return reached.back();
}

NodeSet LabelMatcher::byPath(std::string_view label) const {
    const std::vector<std::string> names = parsePath(label);
    NodeSet nodes = walk(std::vector<std::string_view>(names.begin(), names.end()), false);
    for (const std::string_view separator : kPathSeparators) {
        if (!nodes.empty() || !contains(label, separator)) continue;
        auto pieces = splitAt(label, separator);
        std::erase(pieces, "");
        nodes = walk(pieces, true);
    }
    return nodes;
}

NodeSet LabelMatcher::byName(std::string_view name) const {
    const NodeSet& alike = lookUp(byFoldedName_, nameKey(name));
    NodeSet exact = alike;
    std::erase_if(exact, [&](NodeIndex node) { return taxonomy_.name(node) != name; });
    return exact.empty() ? alike : exact;
}

LabelMatcher::Reading LabelMatcher::readLabel(std::string_view label) const {
    Reading reading{std::string(label)};
    if (const auto exact = taxonomy_.findPath(label)) return {reading.label, {*exact}};
    if (const auto alias = aliases_.find(nameKey(label)); alias != aliases_.end())
        return {reading.label, {alias->second}};
    // pandas writes the id 12 as 12.0 once its column has a gap.
    for (const std::string_view id :
         {label, label.ends_with(".0") ? label.substr(0, label.size() - 2) : label})
        if (const NodeSet& nodes = lookUp(byExternalId_, std::string(id)); !nodes.empty())
            return {reading.label, nodes};

    const std::string spaced = replaced(label, "_", " ");
    for (const std::string_view spelling : {label, std::string_view(spaced)}) {
        if (reading.nodes.empty()) reading.nodes = byPath(spelling);
        if (reading.nodes.empty()) reading.nodes = byName(spelling);
    }
    if (const auto names = parsePath(label); reading.nodes.empty() && names.size() == 1)
        reading.nodes = byName(names[0]);
    // The copies of a node with several parents share an id, and its name means all of them.
    reading.ambiguous = reading.nodes.size() > 1 && std::ranges::any_of(reading.nodes, [&](NodeIndex node) {
                            const std::string& id = taxonomy_.node(node).externalId;
                            return id.empty() || id != taxonomy_.node(reading.nodes[0]).externalId;
                        });
    return reading;
}

LabelMatcher::Readings LabelMatcher::readList(std::string_view text, std::string_view separator) const {
    auto pieces = splitAt(text, separator);
    std::erase(pieces, "");
    Readings readings;
    for (std::size_t from = 0; from < pieces.size();) {
        std::size_t to = std::min(pieces.size(), from + kPiecesOfName) - 1;
        Reading reading = readLabel(joined(pieces[from], pieces[to]));
        while (reading.nodes.empty() && to > from) reading = readLabel(joined(pieces[from], pieces[--to]));
        readings.push_back(std::move(reading));
        from = to + 1;
    }
    return readings;
}

const LabelMatcher::Readings& LabelMatcher::readCached(const std::string& text, bool mayHoldList) {
    auto& cache = cache_[mayHoldList ? 1 : 0];
    if (const auto known = cache.find(text); known != cache.end()) return known->second;
    Readings best{readLabel(trimmed(text))};
    for (const std::string_view separator : kListSeparators) {
        if (!mayHoldList || taxonomy_.empty() || !best[0].nodes.empty() || best.size() > 1 ||
            !contains(text, separator))
            continue;
        Readings list = readList(text, separator);
        const auto unknown =
            std::ranges::count_if(list, [](const Reading& item) { return item.nodes.empty(); });
        // Names often hold commas: half of an unknown `Salt, Pepper` must not become the label `Salt`.
        const auto isPath = [](const Reading& item) { return contains(item.label, ">"); };
        const bool needsAll = separator == "," && !std::ranges::all_of(list, isPath);
        if (unknown < std::ssize(list) && (unknown == 0 || !needsAll)) best = std::move(list);
    }
    return cache[text] = std::move(best);
}

NodeSet LabelMatcher::supportedBy(const NodeSet& candidates, const NodeSet& mentioned) const {
    NodeSet supported = candidates;
    std::erase_if(supported,
                  [&](NodeIndex node) { return !std::ranges::includes(mentioned, taxonomy_.lineage(node)); });
    return supported;
}

LabelMatch LabelMatcher::match(const WrittenLabels& written) {
    if (cache_[0].size() + cache_[1].size() > kCachedLabels) cache_ = {};
    LabelMatch result;
    std::vector<const Reading*> several;
    for (const std::string& text : written.labels) {
        const Readings& readings = readCached(text, written.mayHoldLists);
        for (const Reading& reading : readings) {
            if (reading.nodes.size() == 1)
                result.nodes.push_back(reading.nodes[0]);
            else if (!reading.nodes.empty())
                several.push_back(&reading);
            else
                result.unmatched.push_back({reading.label, {}, written.mayHoldLists && readings.size() == 1});
        }
    }
    NodeSet mentioned = several.empty() ? NodeSet() : taxonomy_.withAncestors(result.nodes);
    for (const Reading* reading : several)
        mentioned.insert(mentioned.end(), reading->nodes.begin(), reading->nodes.end());
    normalise(mentioned);
    for (const Reading* reading : several) {
        NodeSet meant = reading->ambiguous ? supportedBy(reading->nodes, mentioned) : reading->nodes;
        // Siblings that differ only in letter case have the same support, so it settles nothing.
        const auto parent = [&](NodeIndex node) { return taxonomy_.parent(node); };
        if (reading->ambiguous && std::ranges::adjacent_find(meant, {}, parent) != meant.end()) meant.clear();
        if (meant.empty()) result.unmatched.push_back({reading->label, reading->nodes});
        result.nodes.insert(result.nodes.end(), meant.begin(), meant.end());
    }
    if (result.nodes.size() > 1) {
        normalise(result.nodes);
        result.nodes = taxonomy_.deepest(std::move(result.nodes));
    }
    return result;
}

}  // namespace taxo
