#pragma once

#include <map>
#include <unordered_map>

#include "core/formats/taxonomy_reader.h"

namespace taxo {

/// A taxonomy as its file has it: entries that may have several parents, and come in any order.
class TaxonomyDraft {
public:
    using Index = std::size_t;
    static constexpr Index kTop = SIZE_MAX;

    struct Entry {
        std::string id;
        std::string name;  ///< Without one, the id serves.
        std::string description;
        std::size_t line = 0;
        /// The id is only the file's way to refer to the entry, so it is kept only if it has several parents.
        bool idIsIncidental = false;
        std::vector<Index> parents;
    };

    TaxonomyDraft(std::string file, TaxonomyOffer& offer) : file_(std::move(file)), offer_(offer) {}

    const std::string& file() const { return file_; }
    TaxonomyOffer& offer() { return offer_; }
    std::size_t size() const { return entries_.size(); }
    Entry& operator[](Index index) { return entries_[index]; }

    std::optional<Index> find(std::string_view id) const;
    /// Each of these adds the entry if it is new.
    Index withId(std::string_view id, std::size_t line);
    Index child(Index parent, std::string_view name, std::size_t line);
    /// Beside a sibling of that name with another id, it is an entry of its own.
    Index child(Index parent, std::string_view name, std::string_view id, std::size_t line);
    Index path(std::span<const std::string> names, std::size_t line);
    /// For layouts of paths, where one path is one node. A second id gets a warning.
    void giveId(Index entry, std::string_view id, std::size_t line);
    /// An entry that is its own parent gets a warning instead.
    void link(Index parent, Index child);

    void warn(std::size_t line, std::string_view problem);

    /// Unfolds each entry into one node per path. Fails on a cycle, and past the limits.
    TaxonomyFile finish(std::string layout);

private:
    Index add(Entry entry);
    std::vector<Index> parentsFirst(const std::vector<std::vector<Index>>& children) const;
    [[noreturn]] void failOnCycle(const std::vector<std::size_t>& unplacedParents) const;
    void checkUnfoldedSize(const std::vector<Index>& order) const;
    void warnOfLookAlikes(const std::vector<Index>& siblings);

    std::string file_;
    TaxonomyOffer& offer_;
    std::vector<Entry> entries_;
    std::unordered_map<std::string, Index> byId_;
    std::map<std::pair<Index, std::string>, Index> byParentAndName_;
    std::vector<std::string> warnings_;
};

}  // namespace taxo
