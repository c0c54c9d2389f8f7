#pragma once

#include <QWidget>

#include <utility>

namespace taxo::ui {

/// A panel whose figures take work, and so are brought up to date only while it is in sight.
class LazyPanel : public QWidget {
public:
    void invalidate() {
        stale_ = !isVisible();
        if (!stale_) refresh();
    }

protected:
    virtual void refresh() = 0;

    void showEvent(QShowEvent* /*event*/) override {
        if (std::exchange(stale_, false)) refresh();
    }

private:
    bool stale_ = true;
};

}  // namespace taxo::ui
