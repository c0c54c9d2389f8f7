#pragma once

#include "ui/review/desk.h"
#include "ui/theme/widgets.h"

class QTreeWidget;

namespace taxo::ui {

/// What the list offers after the desk's queues.
enum class ReviewPage { Health = Desk::kCandidates + 1, Agreement, History };

struct QueueWording {
    QString title;
    QString purpose;
    QString advice;  ///< For when it is empty.
};
QueueWording wordingOf(int queue);

/// The side of the Review workspace: each queue with its count, and the suspects' patterns.
class QueueList : public QWidget {
    Q_OBJECT
public:
    explicit QueueList(Desk& desk);

    /// A queue's number, or a ReviewPage.
    void choose(int entry);

signals:
    void chosen(int entry);

private:
    void showCounts();
    void showPatterns();

    Desk& desk_;
    QTreeWidget* entries_;
    QTreeWidget* patternList_;
    Section* patternSection_;
    std::vector<Pattern> patterns_;
};

}  // namespace taxo::ui
