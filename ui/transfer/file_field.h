#pragma once

#include <QFileDialog>
#include <QLineEdit>

#include "core/base/files.h"

namespace taxo::ui {

/// A file's path, typed or browsed for.
class FileField : public QWidget {
    Q_OBJECT
public:
    FileField(const QString& name, const QString& placeholder, QFileDialog::AcceptMode mode);

    QString text() const { return edit_->text().trimmed(); }
    Path file() const { return text().toStdString(); }
    void setText(const QString& file) { edit_->setText(file); }

signals:
    void changed();

private:
    QLineEdit* edit_ = new QLineEdit;
};

}  // namespace taxo::ui
