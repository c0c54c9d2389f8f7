#include "ui/review/desk.h"

#include "core/base/error.h"
#include "core/review/duplicates.h"
#include "core/review/marked.h"

namespace taxo::ui {
namespace {

/// In a larger project, a queue is only made when it is opened.
constexpr std::int64_t kDocumentsToQueueUnasked = 100'000;

/// One search gives both the conflicts and the leaks, so the later of the two queues takes the other's.
class SharedDuplicates {
public:
    ReviewQueue get(const Project& project, ReviewQueue Duplicates::* queue, const Progress& progress) {
        const std::scoped_lock lock(mutex_);
        if (const StepId position = historyPosition(project); position_ != position) {
            found_ = findDuplicates(project, progress);
            position_ = position;
            for (ReviewQueue* items : {&found_.conflicts, &found_.leaks})
                keepMostUrgent(*items, Queue::kMostItems);
        }
        return found_.*queue;
    }

private:
    std::mutex mutex_;
    std::optional<StepId> position_;
    Duplicates found_;
};

Queue::Maker makerOf(QueueKind kind, const std::shared_ptr<SharedDuplicates>& duplicates) {
    if (kind == QueueKind::Suspects) return {};
    return [=](const Project& project, const Progress& progress) {
        if (kind == QueueKind::Conflicts) return duplicates->get(project, &Duplicates::conflicts, progress);
        if (kind == QueueKind::Leaks) return duplicates->get(project, &Duplicates::leaks, progress);
        return makeQueue(project, kind, progress, Queue::kMostItems);
    };
}

}  // namespace

Desk::Desk(Session& session, QObject* parent) : QObject(parent), session_(session) {
    const auto duplicates = std::make_shared<SharedDuplicates>();
    for (int index = 0; index < kCandidates; ++index)
        queues_.emplace_back(session, makerOf(static_cast<QueueKind>(index), duplicates));
    queues_.emplace_back(session, [](const Project&, const Progress&) { return ReviewQueue(); });
    for (Queue& queue : queues_) {
        connect(&queue, &Queue::replaced, this, [this, &queue] {
            if (&queue == &active()) arrange();
            emit progressed();
        });
        connect(&queue, &Queue::rechecked, this, [this, &queue](const ReviewItem* reopened) {
            if (reopened && reviewing() && &queue == &active()) session_.selectDocument(reopened->document);
            emit progressed();
        });
    }
    connect(&session, &Session::changed, this, &Desk::follow);
    connect(&session.figures(), &Figures::changed, this, &Desk::ensureQueues);
    connect(&session, &Session::selectionChanged, this, [this](const Selection& before) {
        if (!reviewing() || before.workspace == Workspace::Review) return;
        ensureQueues();
        QTimer::singleShot(0, this, &Desk::resume);
    });
}

void Desk::follow(Changes changes) {
    const bool reshaped = changes.testAnyFlags(Changed::Taxonomy | Changed::Documents);
    const bool retrained = changes.testFlag(Changed::Predictions);
    const bool edited = changes.testFlag(Changed::Labels);
    for (int index = 0; index <= kCandidates; ++index) {
        const auto kind = static_cast<QueueKind>(index);
        const bool quick =
            kind == QueueKind::Disagreements || kind == QueueKind::Displaced || kind == QueueKind::Flagged;
        const bool inUse = index == active_ && reviewing() && active().waiting() > 0;
        // Suspects don't depend on a run, but a new one is the moment to take in the corrections so far.
        const bool stale = kind == QueueKind::Suspects
                               ? retrained && suspectsSaw_ != session_.state().position
                               : (retrained && index != kCandidates) || (edited && quick && !inUse);
        if (reshaped || stale) queues_[index].invalidate();
        if (kind == QueueKind::Suspects && (reshaped || stale)) suspectsSaw_ = session_.state().position;
        if (edited) queues_[index].recheck();
    }
    ensureQueues();
}

void Desk::ensureQueues() {
    const auto& census = session_.figures().census();
    if (!census) return;
    for (Queue& queue : queues_) {
        const bool small = census->documents.all > 0 && census->documents.all <= kDocumentsToQueueUnasked;
        if ((reviewing() && &queue == &active()) || (small && (reviewing() || &queue == &queues_.front())))
            queue.ensure();
    }
}

void Desk::activate(int number) {
    if (std::exchange(active_, number) != number) pattern_.reset();
    queues_[active_].ensure();
    arrange();
}

void Desk::findCandidates(NodeId node) {
    queues_[kCandidates].setMaker([node](const Project& project, const Progress&) {
        return project.taxonomy()->find(node) ? taxo::findCandidates(project, node) : ReviewQueue();
    });
    activate(kCandidates);
}

void Desk::refresh() {
    queues_[active_].invalidate();
    activate(active_);
}

void Desk::setRanking(Ranking ranking) {
    ranking_ = ranking;
    arrange();
    if (reviewing() && !rows_.empty()) session_.selectDocument(item(0).document);
    resume();
}

void Desk::setPattern(std::optional<std::pair<NodeId, NodeId>> pattern) {
    pattern_ = pattern;
    arrange();
}

void Desk::arrange() {
    const ReviewQueue& items = active().items();
    rows_.clear();
    for (std::size_t index = 0; index < items.size(); ++index)
        if (!pattern_ || *pattern_ == std::pair(items[index].from, items[index].to)) rows_.push_back(index);
    if (ranking_ != Ranking::Score)
        std::ranges::stable_sort(rows_, std::greater(),
                                 [&](std::size_t index) { return urgency(items[index], ranking_); });
    emit rowsChanged();
    resume();
}

void Desk::resume() {
    if (const int at = row(); at < 0 || !active().waits(rows_[at])) advance();
}

int Desk::row() const {
    const auto found = std::ranges::find(rows_, session_.selection().document, [this](std::size_t index) {
        return std::optional(active().items()[index].document);
    });
    return found == rows_.end() ? -1 : static_cast<int>(found - rows_.begin());
}

const ReviewItem* Desk::finding() const {
    const auto& document = session_.focus().document();
    const ReviewItem* item =
        document ? (reviewing() ? active() : queues_.front()).find(document->id) : nullptr;
    return item && stillWaits(*item, document->annotation) ? item : nullptr;
}

void Desk::advance() {
    if (!reviewing()) return;
    for (std::size_t next = row() + 1; next < rows_.size(); ++next)
        if (active().waits(rows_[next]))
            return session_.selectDocument(active().items()[rows_[next]].document);
    if (row() >= 0)
        session_.say(active().items().size() >= Queue::kMostItems
                         ? tr("That was the last text listed. Refresh brings the next ones.")
                         : tr("That was the last text of this queue."));
}

}  // namespace taxo::ui
