#pragma once

#include <QScrollArea>
#include <QVBoxLayout>

#include "ui/session/session.h"

namespace taxo::ui {

/// The focused text and the selected node in detail, as a column of sections.
class Inspector : public QScrollArea {
    Q_OBJECT
public:
    explicit Inspector(Session& session);

    /// Below the text's evidence, in the order of adding. A section shows and hides itself.
    void addSection(QWidget* section) { added_->addWidget(section); }
    /// Above all others.
    void addFirstSection(QWidget* section) { column_->insertWidget(0, section); }

private:
    QVBoxLayout* column_;
    QVBoxLayout* added_;
};

}  // namespace taxo::ui
