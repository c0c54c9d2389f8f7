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

    /// A `jobTitle` shows the making in the status bar.
    Queue(Session& session, Maker maker, QString jobTitle = {});

    const ReviewQueue& items() const { return *items_; }
    bool waits(std::size_t index) const { return waits_[index]; }
    std::int64_t waiting() const { return std::ranges::count(waits_, true); }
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
        std::shared_ptr<const ReviewQueue> items;
        std::unordered_map<DocumentId, std::size_t> places;
    };
    static Made make(const Maker& maker, const Project& project, const Progress& progress);
    void adopt(Made made);

    Session& session_;
    Maker maker_;
    QString jobTitle_;
    QPointer<Job> job_;
    Reader reader_;
    Reader checker_;
    std::shared_ptr<const ReviewQueue> items_ = std::make_shared<const ReviewQueue>();
    std::unordered_map<DocumentId, std::size_t> places_;
    std::vector<bool> waits_;
    bool known_ = false;
    bool stale_ = true;
};

}  // namespace taxo::ui
