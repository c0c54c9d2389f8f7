#pragma once

#include <deque>

#include "ui/review/queue.h"

namespace taxo::ui {

/// The queues of the open project, the one that is being worked through, and the place in it.
class Desk : public QObject {
    Q_OBJECT
public:
    /// Queues are numbered as QueueKind is. This one follows them.
    static constexpr int kCandidates = kQueueNames.size();

    Desk(Session& session, QObject* parent);

    Session& session() const { return session_; }
    const Queue& queue(int number) const { return queues_[number]; }
    const Queue& active() const { return queues_[active_]; }
    int activeNumber() const { return active_; }
    void activate(int number);
    void findCandidates(NodeId node);
    /// Makes the active queue again, from today's labels.
    void refresh();

    /// The active queue's items in the order shown.
    const std::vector<std::size_t>& rows() const { return rows_; }
    const ReviewItem& item(int row) const { return active().items()[rows_[row]]; }
    void setRanking(Ranking ranking);
    /// Shows only the suspects that go from the first node to the second.
    void setPattern(std::optional<std::pair<NodeId, NodeId>> pattern);
    const std::optional<std::pair<NodeId, NodeId>>& pattern() const { return pattern_; }

    /// The selected document's row, or -1.
    int row() const;
    /// What a queue has to say about the selected document: the active one in Review, elsewhere the suspects.
    const ReviewItem* finding() const;
    /// In Review, selects the next document that waits.
    void advance();

signals:
    void rowsChanged();
    /// Which items wait, in any queue.
    void progressed();

private:
    void follow(Changes changes);
    void ensureQueues();
    void arrange();
    void resume();
    bool reviewing() const { return session_.selection().workspace == Workspace::Review; }

    Session& session_;
    std::deque<Queue> queues_;
    int active_ = 0;
    Ranking ranking_ = Ranking::Score;
    std::optional<std::pair<NodeId, NodeId>> pattern_;
    std::vector<std::size_t> rows_;
    StepId suspectsSaw_{};
};

}  // namespace taxo::ui
