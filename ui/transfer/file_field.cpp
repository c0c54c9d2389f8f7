#include "ui/transfer/file_field.h"

#include "ui/theme/file_dialogs.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

FileField::FileField(const QString& name, const QString& placeholder, QFileDialog::AcceptMode mode) {
    edit_->setAccessibleName(name);
    edit_->setPlaceholderText(placeholder);
    edit_->setClearButtonEnabled(true);
    edit_->setAcceptDrops(false);
    auto* browse = makeButton(tr("Browse…"));
    browse->setAccessibleName(tr("Browse: %1").arg(name));
    browse->setAutoDefault(false);
    makeRow(this, {edit_, browse});
    setFocusProxy(edit_);
    connect(edit_, &QLineEdit::textChanged, this, &FileField::changed);
    connect(browse, &QPushButton::clicked, this, [this, name, mode] {
        const auto take = [this](const QString& file) { setText(file); };
        mode == QFileDialog::AcceptOpen ? askToOpen(this, name, {}, take)
                                        : askToSave(this, name, text(), {}, take);
    });
}

}  // namespace taxo::ui
