#pragma once

#include <QThreadPool>
#include <QTimer>

#include "ui/session/connections.h"
#include "ui/session/figures.h"
#include "ui/session/focus.h"
#include "ui/session/ids.h"
#include "ui/session/inference.h"
#include "ui/session/jobs.h"
#include "ui/session/project_state.h"
#include "ui/session/selection.h"
#include "ui/theme/wording.h"

class QMenu;

namespace taxo::ui {

/// One open project. Panels talk through it and never to each other, and it outlives all of them.
///
/// It starts out empty, and reports everything as changed once the project has been read.
class Session : public QObject {
    Q_OBJECT
public:
    using Work = std::function<void(Project&)>;
    using Callback = std::function<void()>;

    /// Fails on a file that isn't a project.
    explicit Session(const Path& file);
    /// Waits for the edits that are still on their way.
    ~Session() override;

    const Path& file() const { return file_; }
    bool loaded() const { return loaded_; }
    const ProjectState& state() const { return state_; }
    const Taxonomy& taxonomy() const { return *state_.taxonomy; }
    /// For reading a few rows by id. Anything that grows with the project goes through a Reader.
    const Project& project() const { return project_; }

    Figures& figures() { return figures_; }
    Focus& focus() { return focus_; }
    Jobs& jobs() { return jobs_; }
    Inference& inference() { return inference_; }
    /// A request for the worker that names the project and its current run.
    Json request(std::string_view job) const;

    /// Runs `work` on the writing thread, after all earlier edits, so it captures by value. `done` follows
    /// `changed`; on a failure the window shows the message, and `failed` is called instead.
    void edit(Work work, Callback done = {}, Callback failed = {});
    void undo();
    void redo();
    /// Looks for changes now, as it does every second. `also` is reported whatever is found.
    void refresh(Changes also = {}, Callback done = {});

    const Selection& selection() const { return trail_.current(); }
    std::optional<NodeIndex> selectedNode() const;
    void select(Selection selection);
    /// Both leave the node to the model's answer.
    void selectDocument(std::optional<DocumentId> document);
    void selectText(std::string text);
    void selectNode(std::optional<NodeId> node);
    void selectToken(std::optional<int> token);
    void setFilter(DocumentFilter filter);
    void showWorkspace(Workspace workspace);
    /// Lists them in Explore.
    void showDocuments(DocumentFilter filter);
    /// -1 is Back, and 1 is Forward.
    bool canGo(int by) const { return trail_.canMove(by); }
    void go(int by);

    /// A passing word in the status bar.
    void say(const QString& message) { emit said(message); }
    /// A failure, which stays in sight until it is closed and blocks nothing.
    void warn(const QString& message) { emit warned(message); }

    /// Whether an edit, a query, a question to the model or a job is under way.
    bool busy() const { return pending_ > 0 || !inference_.idle() || !jobs_.all().empty(); }
    bool closing() const { return closing_; }
    /// What Reader and Job stand on. `done` gets what failureOf gives, on the window's thread.
    void inBackground(Connections::Purpose purpose, Work work, std::function<bool()> stop,
                      std::function<void(const std::optional<std::string>& failure)> done);

signals:
    /// By this program or another.
    void changed(taxo::ui::Changes changes);
    void selectionChanged(const taxo::ui::Selection& before);
    void said(const QString& message);
    void warned(const QString& message);
    /// From every canvas and outline. The node is kRootId for empty space; listeners add to the menu.
    void nodeMenuRequested(taxo::NodeId node, QMenu* menu);
    void nodeDropped(taxo::NodeId node, taxo::NodeId onto);

private:
    void write(Work work, Changes also, Callback done, Callback failed);
    void adopt(ProjectState state, Changes changes);
    Selection mended(Selection selection) const;
    void announce(const Selection& before);

    Path file_;
    Project project_;
    /// Only the last connection to close moves the log into the project's file, and a killed worker doesn't
    /// close.
    StoppedWorkers stoppedWorkers_;
    ProjectState state_;
    Trail trail_;
    bool loaded_ = false;
    std::atomic<bool> closing_ = false;
    int pending_ = 0;
    int pendingWrites_ = 0;

    Connections reading_{file_, Connections::Purpose::Reading};
    Connections writing_{file_, Connections::Purpose::Writing};
    ProjectState writtenState_;  ///< The writing thread's own.
    QThreadPool writer_;
    QThreadPool readers_;
    QTimer watch_;

    Inference inference_;
    Jobs jobs_{*this};
    Figures figures_{*this};
    Focus focus_{*this};
};

}  // namespace taxo::ui
