#pragma once

#include "ui/review/desk.h"
#include "ui/session/workbench.h"

namespace taxo::ui {

/// What one can do to the selected document, each with a key and an entry in the Edit menu.
class Corrections : public QObject {
    Q_OBJECT
public:
    static constexpr std::size_t kChoices = 5;

    struct Suggestion {
        Labels labels;
        QString reason;
    };
    struct Actions {
        QAction *accept, *keep, *other, *skip, *nowhere, *flag, *pin, *note;
    };

    Corrections(Workbench& bench, Desk& desk);

    Session& session() const { return session_; }
    const Actions& actions() const { return actions_; }
    /// A queue's, or else the model's where it differs from the labels.
    std::optional<Suggestion> suggestion() const;
    /// What the digits pick.
    std::vector<NodeId> choices() const;

    /// The node replaces the label in doubt, or all labels where none is singled out.
    void choose(NodeId node);
    void toggle(NodeId node);

signals:
    void changed();

private:
    /// `why` names the step, with %1 for the text.
    void settle(const Labels& labels, const QString& why);
    void keep();
    void settleOn(const std::function<Labels(const Annotation&)>& labels, const QString& why);
    void change(const QString& why, const std::function<void(Annotation&)>& how);
    void pickOther();
    void askForNote();
    void enableActions();
    const Annotation& annotation() const { return session_.focus().document()->annotation; }

    Session& session_;
    Desk& desk_;
    QWidget* window_;
    Actions actions_{};
    std::vector<QAction*> digits_;
};

}  // namespace taxo::ui
