#include "ui/theme/file_dialogs.h"

namespace taxo::ui {
namespace {

QFileDialog* makeDialog(QWidget* parent, const QString& title, const QString& filters,
                        const FileTaker& take) {
    auto* dialog =
        new QFileDialog(parent, title, QSettings().value("folder", QDir::homePath()).toString(), filters);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QDialog::accepted, parent, [dialog, take] {
        const QString file = dialog->selectedFiles().value(0);
        QSettings().setValue("folder", QFileInfo(file).path());
        take(file);
    });
    return dialog;
}

}  // namespace

void askToOpen(QWidget* parent, const QString& title, const QString& filters, const FileTaker& take) {
    QFileDialog* dialog = makeDialog(parent, title, filters, take);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void askToSave(QWidget* parent, const QString& title, const QString& name, const QString& filters,
               const FileTaker& take) {
    QFileDialog* dialog = makeDialog(parent, title, filters, take);
    const auto follow = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(QRegularExpression(R"(\*\.(\w+))").match(filter).captured(1));
    };
    follow(filters);
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, follow);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(name);
    dialog->open();
}

}  // namespace taxo::ui
