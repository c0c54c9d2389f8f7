#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "core/taxonomy/taxonomy.h"

namespace taxo {

/// A tree is large and slow to read, so all threads share one for as long as any of them holds it.
class SharedTrees {
public:
    using Tree = std::shared_ptr<const Taxonomy>;

    Tree get(const std::string& key, const std::function<Tree()>& read) {
        const std::scoped_lock lock(mutex_);
        std::erase_if(trees_, [](const auto& entry) { return entry.second.expired(); });
        Tree tree = trees_[key].lock();
        if (!tree) trees_[key] = tree = read();
        return tree;
    }

private:
    std::mutex mutex_;
    std::map<std::string, std::weak_ptr<const Taxonomy>> trees_;
};

}  // namespace taxo
