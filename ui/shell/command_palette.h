#pragma once

#include <QFrame>
#include <QLineEdit>
#include <QMenuBar>
#include <QPointer>
#include <QTreeWidget>

namespace taxo::ui {

/// Finds any menu entry by parts of its name, and runs it.
class CommandPalette : public QFrame {
    Q_OBJECT
public:
    /// Opens at once, and deletes itself when it closes.
    explicit CommandPalette(QMenuBar* menus);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void collect(QMenu* menu, const QString& trail);
    void narrow(const QString& typed);
    void run(QTreeWidgetItem* item);

    QLineEdit* search_;
    QTreeWidget* list_;
    std::vector<QPointer<QAction>> actions_;
};

}  // namespace taxo::ui
