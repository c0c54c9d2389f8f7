#include "core/review/suspects.h"

#include <nlohmann/json.hpp>

#include "core/engine/job.h"

namespace taxo::engine {

Json suspects(const Job& job) {
    ReviewQueue queue = findSuspects(Project::open(job.projectFile()), job.progress);
    keepMostUrgent(queue, job.request.value("most", queue.size()));
    for (const ReviewItem& item : queue) job.emit({{"type", "item"}, {"item", item}});
    return {{"items", queue.size()}};
}

}  // namespace taxo::engine
