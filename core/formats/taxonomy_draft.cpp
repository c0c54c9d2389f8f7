#include "core/formats/taxonomy_draft.h"

#include <algorithm>
#include <deque>
#include <set>

#include "core/base/limits.h"
#include "core/formats/label_matcher.h"
#include "core/formats/text_input.h"
#include "core/formats/written.h"
#include "core/taxonomy/builder.h"

namespace taxo {
namespace {

constexpr std::size_t kMaxWarnings = 20;

const std::string& nameOf(const TaxonomyDraft::Entry& entry) {
    return entry.name.empty() ? entry.id : entry.name;
}

}  // namespace

TaxonomyDraft::Index TaxonomyDraft::add(Entry entry) {
    if (entries_.size() >= limits::kNodes)
        failAt(file_, entry.line,
               phrase("the taxonomy has more than {} nodes, which is the limit.", limits::kNodes));
    entries_.push_back(std::move(entry));
    return entries_.size() - 1;
}

std::optional<TaxonomyDraft::Index> TaxonomyDraft::find(std::string_view id) const {
    const auto known = byId_.find(std::string(id));
    return known == byId_.end() ? std::nullopt : std::optional(known->second);
}

TaxonomyDraft::Index TaxonomyDraft::withId(std::string_view id, std::size_t line) {
    if (const auto known = find(id)) return *known;
    return byId_[std::string(id)] = add({.id = std::string(id), .line = line});
}

TaxonomyDraft::Index TaxonomyDraft::child(Index parent, std::string_view name, std::size_t line) {
    const auto [known, isNew] =
        byParentAndName_.try_emplace({parent, composed(onOneLine(name))}, entries_.size());
    if (isNew) add({.name = onOneLine(name), .line = line, .parents = {parent}});
    return known->second;
}

TaxonomyDraft::Index TaxonomyDraft::child(Index parent, std::string_view name, std::string_view id,
                                          std::size_t line) {
    const Index entry = child(parent, name, line);
    if (entries_[entry].id.empty()) entries_[entry].id = id;
    if (id.empty() || entries_[entry].id == id) return entry;
    return add({.id = std::string(id), .name = onOneLine(name), .line = line, .parents = {parent}});
}

void TaxonomyDraft::giveId(Index entry, std::string_view id, std::size_t line) {
    std::string& known = entries_[entry].id;
    if (known.empty()) known = id;
    if (!id.empty() && known != id)
        warn(line, phrase("this path already has the id {}, so {} is ignored.", known, id));
}

TaxonomyDraft::Index TaxonomyDraft::path(std::span<const std::string> names, std::size_t line) {
    if (names.empty()) failAt(file_, line, phrase("this path has no name in it. Remove the line."));
    if (names.size() > limits::kTreeDepth)
        failAt(file_, line,
               phrase("this path is more than {} levels deep, which is the limit.", limits::kTreeDepth));
    Index at = kTop;
    for (const std::string& name : names) at = child(at, name, line);
    return at;
}

void TaxonomyDraft::link(Index parent, Index child) {
    Entry& entry = entries_[child];
    if (parent == child)
        warn(entry.line, phrase("\"{}\" is its own parent, which is ignored.", nameOf(entry)));
    else
        entry.parents.push_back(parent);
}

void TaxonomyDraft::warn(std::size_t line, std::string_view problem) {
    if (warnings_.size() < kMaxWarnings)
        warnings_.push_back(line == 0 ? fmt::format("{}: {}", file_, problem)
                                      : phrase("{}, line {}: {}", file_, line, problem));
    else if (warnings_.size() == kMaxWarnings)
        warnings_.push_back(phrase("{}: further warnings are left out.", file_));
}

std::vector<TaxonomyDraft::Index> TaxonomyDraft::parentsFirst(
    const std::vector<std::vector<Index>>& children) const {
    std::vector<std::size_t> unplacedParents;
    unplacedParents.reserve(entries_.size());
    for (const Entry& entry : entries_) unplacedParents.push_back(entry.parents.size());
    std::vector<Index> order{kTop};
    for (std::size_t i = 0; i < order.size(); ++i)
        for (const Index child : children[order[i] + 1])
            if (--unplacedParents[child] == 0) order.push_back(child);
    order.erase(order.begin());
    if (order.size() < entries_.size()) failOnCycle(unplacedParents);
    return order;
}

void TaxonomyDraft::failOnCycle(const std::vector<std::size_t>& unplacedParents) const {
    const auto isUnplaced = [&](Index entry) { return entry != kTop && unplacedParents[entry] > 0; };
    std::vector<Index> trail;
    std::set<Index> seen;
    Index at = *std::ranges::find_if(std::views::iota(Index{0}, entries_.size()), isUnplaced);
    for (; seen.insert(at).second; at = *std::ranges::find_if(entries_[at].parents, isUnplaced))
        trail.push_back(at);
    std::vector<std::string> names{nameOf(entries_[at])};
    for (auto entry = trail.rbegin(); *entry != at && names.size() < 10; ++entry)
        names.push_back(nameOf(entries_[*entry]));
    failAt(file_, entries_[at].line,
           phrase("the parents form a cycle: {} > {}. Remove one of these links.", fmt::join(names, " > "),
                  names[0]));
}

void TaxonomyDraft::checkUnfoldedSize(const std::vector<Index>& order) const {
    // Slot 0 is the top.
    std::vector<std::int64_t> copies(entries_.size() + 1, 0);
    std::vector<int> depths(entries_.size() + 1, 0);
    copies[0] = 1;
    std::int64_t total = 0;
    for (const Index index : order) {
        const Entry& entry = entries_[index];
        for (const Index parent : entry.parents) {
            copies[index + 1] += copies[parent + 1];
            depths[index + 1] = std::max(depths[index + 1], depths[parent + 1] + 1);
        }
        total += copies[index + 1];
        if (depths[index + 1] > limits::kTreeDepth)
            failAt(file_, entry.line,
                   phrase("\"{}\" is more than {} levels deep, which is the limit.", nameOf(entry),
                          limits::kTreeDepth));
        if (total > limits::kNodes)
            failAt(file_, entry.line,
                   phrase("with one node per path, as for \"{}\", the taxonomy has more than {} nodes, "
                          "which is the limit. Give nodes fewer parents.",
                          nameOf(entry), limits::kNodes));
    }
}

void TaxonomyDraft::warnOfLookAlikes(const std::vector<Index>& siblings) {
    if (siblings.size() < 2) return;
    std::unordered_map<std::string, Index> byKey;
    for (const Index index : siblings) {
        const Entry& entry = entries_[index];
        const Entry& first = entries_[byKey.try_emplace(nameKey(entry.name), index).first->second];
        if (first.name != entry.name && entry.id.empty())
            warn(entry.line, phrase("\"{}\" and \"{}\" are two nodes. If they are one, spell them alike.",
                                    first.name, entry.name));
    }
}

TaxonomyFile TaxonomyDraft::finish(std::string layout) {
    if (entries_.empty())
        failAt(file_, 0, phrase("there is no node in it. Write a path a line, such as Pets > Cats."));
    std::vector<std::vector<Index>> children(entries_.size() + 1);  // kTop + 1 is 0.
    for (Index index = 0; index < entries_.size(); ++index) {
        Entry& entry = entries_[index];
        std::ranges::sort(entry.parents);
        entry.parents.erase(std::ranges::unique(entry.parents).begin(), entry.parents.end());
        if (entry.parents.empty()) entry.parents = {kTop};
        for (const Index parent : entry.parents) children[parent + 1].push_back(index);
        entry.name = onOneLine(nameOf(entry));
        if (entry.name.empty() || entry.name.size() > limits::kNameBytes)
            failAt(file_, entry.line, phrase("a node needs a name of 1 to {} bytes.", limits::kNameBytes));
    }
    checkUnfoldedSize(parentsFirst(children));
    for (const auto& siblings : children) warnOfLookAlikes(siblings);

    TaxonomyBuilder builder;
    std::set<Index> renamed;
    for (std::deque<std::tuple<Index, NodeId, bool>> queue{{kTop, kRootId, false}}; !queue.empty();
         queue.pop_front()) {
        const auto [parent, parentNode, parentIsCopied] = queue.front();
        std::set<std::string_view> taken;
        for (const Index index : children[parent + 1]) {
            const Entry& entry = entries_[index];
            // Siblings need distinct paths, and merging them would lose an id.
            const bool clashes = !taken.insert(entry.name).second && !entry.id.empty();
            Node& node = builder.child(parentNode,
                                       clashes ? fmt::format("{} ({})", entry.name, entry.id) : entry.name);
            if (clashes && renamed.insert(index).second)
                warn(entry.line, phrase("\"{}\" has a sibling of that name, so it is called \"{}\".",
                                        entry.name, node.name));
            const bool isCopied = parentIsCopied || entry.parents.size() > 1;
            if (!entry.idIsIncidental || isCopied) node.externalId = entry.id;
            node.description = entry.description;
            queue.emplace_back(index, node.id, isCopied);
        }
    }
    if (builder.nodes().size() > entries_.size())
        warn(0, phrase("some nodes have several parents, so {} entries became {} nodes, one per path.",
                       entries_.size(), builder.nodes().size()));
    return {builder.build(), std::move(layout), std::move(warnings_)};
}

}  // namespace taxo
