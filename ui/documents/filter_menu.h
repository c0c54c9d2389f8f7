#pragma once

#include <QMenu>

#include "ui/session/session.h"

namespace taxo::ui {

/// Every condition that can be added to the session's filter, and the saved filters.
class FilterMenu : public QMenu {
    Q_OBJECT
public:
    FilterMenu(Session& session, QWidget* parent);

private:
    using Change = std::function<void(DocumentFilter&)>;

    void fill();
    void offer(QMenu* menu, const QString& text, const Change& change);
    void addBranches();
    void addErrors();
    void addRanges();
    void addMetadata();
    void addSaved();
    void ask(const QString& title, const QString& label, const std::function<void(const std::string&)>& take);

    Session& session_;
    Reader sampler_;
    std::map<std::string, std::vector<std::string>> metadata_;
};

}  // namespace taxo::ui
