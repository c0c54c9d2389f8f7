#pragma once

#include <QDialog>
#include <QProgressBar>
#include <QStackedWidget>

#include "ui/transfer/import_form.h"
#include "ui/transfer/unknown_labels.h"

namespace taxo::ui {

/// An import from its files to its counts. It blocks nothing, and deletes itself when it is closed.
class ImportDialog : public QDialog {
    Q_OBJECT
public:
    ImportDialog(Session& session, QWidget* parent);

    /// Tells taxonomies from corpora. Further files wait their turn.
    void addFiles(const QStringList& files);
    /// While an import runs, this cancels it and keeps the dialog.
    void reject() override;

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeResultPage();
    void proceed();
    void start(const ImportRequest& request);
    void showResult(std::shared_ptr<const ImportReport> report);
    void showNextFile();
    void saveSetAside();
    void updateButtons();
    bool hasChoices() const;

    Session& session_;
    Reader sorter_;
    QStringList waiting_;
    ImportRequest request_;
    std::shared_ptr<const ImportReport> report_;
    Job* job_ = nullptr;
    bool ready_ = false;

    QStackedWidget* pages_ = new QStackedWidget;
    ImportForm* form_;
    QLabel* title_ = makeLabel({}, Type::Large);
    FigureRow* counts_ = new FigureRow;
    QLabel* notes_ = makeParagraph({}, Type::Body, Tone::Muted);
    UnknownLabels* unknown_ = new UnknownLabels;
    Section* unknownSection_ = nullptr;
    QPushButton* saveSetAside_ = makeButton(tr("Save the rows set aside…"));
    QProgressBar* progress_ = new QProgressBar;
    QPushButton* cancel_ = makeButton(tr("Cancel"));
    QPushButton* proceed_ = makeButton({}, Look::Primary);
};

}  // namespace taxo::ui
