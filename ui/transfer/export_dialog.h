#pragma once

#include <QComboBox>
#include <QDialog>

#include "core/transfer/export.h"
#include "ui/session/session.h"
#include "ui/theme/widgets.h"
#include "ui/transfer/file_field.h"

namespace taxo::ui {

/// Chooses what to export and where. The export then runs as a job, and the dialog deletes itself.
class ExportDialog : public QDialog {
    Q_OBJECT
public:
    ExportDialog(Session& session, QWidget* parent);

    void accept() override;

private:
    ExportKind kind() const;
    ExportRequest request() const;
    void offerFormats();
    void suggestFile();
    void followExtension();
    void describeChoice();

    Session& session_;
    std::vector<ExportFormat> formats_;
    QString suggested_;
    QComboBox* what_ = new QComboBox;
    QComboBox* format_ = new QComboBox;
    QComboBox* split_ = new QComboBox;
    FileField* file_;
    QLabel* note_ = makeParagraph({}, Type::Body, Tone::Muted);
    QPushButton* export_ = makeButton({}, Look::Primary);
};

}  // namespace taxo::ui
