#pragma once

#include <QDialog>
#include <QTreeWidget>

#include "ui/session/session.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

/// Asks before an edit: some fields, what the edit would touch, and a button that makes it. It blocks
/// nothing, stays open if the edit fails, and deletes itself.
class EditDialog : public QDialog {
    Q_OBJECT
public:
    EditDialog(Session& session, QWidget* parent, const QString& title, const QString& action);

    /// Above the preview, under a caption if there is one.
    void addField(const QString& caption, QWidget* field);
    /// Gives the preview a table.
    QTreeWidget* addTable(const QStringList& headings);
    void setSummary(const QString& summary) { summary_->setText(summary); }
    /// What the button does. It is disabled without one. `done` runs after a success.
    void setEdit(Session::Work work, Session::Callback done = {});
    /// Lists the documents in a node's branch. `summary` has %1 for their number.
    void previewBranch(NodeId node, const QString& summary);

    /// As Reader::read, but asks again whenever the tree changes, since the dialog blocks nothing.
    template <class Work, class Done>
    void askForPreview(const Work& work, const Done& done) {
        askAgain_ = [this, work, done] { reader_.read(work, done); };
        askAgain_();
    }
    void cancelPreview();

private:
    void apply();

    Session& session_;
    Reader reader_;
    std::function<void()> askAgain_;
    QTreeWidget* previewTable_ = nullptr;
    bool applying_ = false;
    QVBoxLayout* fields_ = makeColumn(nullptr);
    QVBoxLayout* preview_ = makeColumn(nullptr);
    QLabel* summary_ = makeParagraph({}, Type::Body, Tone::Muted);
    QLabel* failure_ = makeParagraph({}, Type::Body, Tone::Warning);
    QPushButton* button_;
    Session::Work work_;
    Session::Callback done_;
};

/// A preview shows no more rows than this.
inline constexpr std::size_t kPreviewRows = 200;

/// The paths, "Belongs nowhere" or "Not labelled". With `whole` off, only their last names.
QString labelsText(const Taxonomy& taxonomy, const std::optional<std::vector<NodeId>>& labels,
                   bool whole = false);

/// A plain list of rows, in the look of the other tables.
QTreeWidget* makeList(const QString& accessibleName, const QStringList& headings);
QTreeWidgetItem* addRow(QTreeWidget* list, const QStringList& cells);

}  // namespace taxo::ui
