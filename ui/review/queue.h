#pragma once

#include <QPointer>

#include "core/review/queues.h"
#include "ui/session/session.h"

namespace taxo::ui {

/// One queue of the open project. Its items stay in place as they are settled, so that Undo can reopen them.
class Queue : public QObject {
    Q_OBJECT
public:
    using Maker = std::function<ReviewQueue(const Project&, const Progress&)>;

    /// A queue lists the first so many by score, and as many by traffic. Refresh brings the next.
    static constexpr std::size_t kMostItems = 20'000;

    /// Without a maker it is the suspects, whose models train in a worker.
    explicit Queue(Session& session, Maker maker = {});

    const ReviewQueue& items() const { return made_->items; }
    bool waits(std::size_t index) const { return waits_[index]; }
    std::int64_t waiting() const { return waiting_; }
    /// "214", "20,000+" where more may lie beyond the list, or nothing.
    QString waitingText() const;
    const ReviewItem* find(DocumentId document) const;
    bool known() const { return known_; }

    void setMaker(Maker maker);
    void invalidate() { stale_ = true; }
    /// Makes it again if it is out of date.
    void ensure();
    /// Looks again at which items wait.
    void recheck();

signals:
    void replaced();
    /// `reopened` is an item that waits again, if just one does.
    void rechecked(const taxo::ReviewItem* reopened);

private:
    struct Made {
        Made() = default;
        Made(StepId seen, ReviewQueue all);

        StepId position{};  ///< No later than the labels that it was made from.
        ReviewQueue items;
        std::unordered_map<DocumentId, std::size_t> places;
    };
    void askWorker();
    void adopt(Made made);

    Session& session_;
    Maker maker_;
    QPointer<Job> job_;
    Reader reader_;
    Reader checker_;
    std::shared_ptr<const Made> made_ = std::make_shared<const Made>();
    std::vector<bool> waits_;
    std::int64_t waiting_ = 0;
    StepId checked_{};
    bool known_ = false;
    bool stale_ = true;
};

}  // namespace taxo::ui
