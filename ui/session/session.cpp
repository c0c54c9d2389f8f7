#include "ui/session/session.h"

#include "core/store/undo.h"

namespace taxo::ui {
namespace {

constexpr int kMsBetweenLooks = 1000;
// More than there are kinds of slow query, so that a quick one never waits for a thread.
constexpr int kReadingThreads = 12;

/// So that a copy of the file alone, as a backup program takes it, has the latest edits.
void emptyLog(Project& project) {
    project.database().script("PRAGMA wal_checkpoint(PASSIVE)");
}

void reverse(Session& session, Reversal (*step)(Project&), const QString& done) {
    const auto reversal = std::make_shared<Reversal>();
    session.edit([=](Project& project) { *reversal = step(project); },
                 [=, &session] {
                     QString message = done.arg(oneLine(reversal->step.why));
                     if (reversal->skipped > 0)
                         message += Session::tr(" (%1 changed again since, and left alone)")
                                        .arg(countText(reversal->skipped));
                     session.say(message);
                 });
}

}  // namespace

Session::Session(const Path& file) : file_(std::filesystem::absolute(file)), project_(Project::open(file_)) {
    writer_.setMaxThreadCount(1);
    readers_.setMaxThreadCount(kReadingThreads);
    connect(&watch_, &QTimer::timeout, this, [this, seen = project_.outsideVersion()]() mutable {
        failureOf([&] {
            const std::int64_t version = project_.outsideVersion();
            if (pendingWrites_ == 0 && std::exchange(seen, version) != version)
                edit([](Project& project) { failureOf([&] { emptyLog(project); }); });
        });
    });
    watch_.start(kMsBetweenLooks);
    refresh();
}

Session::~Session() {
    closing_ = true;
    writer_.waitForDone();
    readers_.waitForDone();
}

Json Session::request(std::string_view job) const {
    Json request = {{"job", job}, {"project", file_.string()}};
    if (state_.run) request["run"] = state_.run->id;
    return request;
}

void Session::inBackground(Connections::Purpose purpose, Work work, std::function<bool()> stop,
                           std::function<void(const std::optional<std::string>&)> done) {
    ++pending_;
    Connections& connections = purpose == Connections::Purpose::Reading ? reading_ : writing_;
    readers_.start(
        [this, &connections, work = std::move(work), stop = std::move(stop), done = std::move(done)] {
            const auto failure = failureOf([&] { connections.use(work, stop); });
            QMetaObject::invokeMethod(this, [this, failure, done] {
                --pending_;
                done(failure);
            });
        });
}

void Session::edit(Work work, Callback done, Callback failed) {
    write(std::move(work), {}, std::move(done), std::move(failed));
}

void Session::refresh(Changes also, Callback done) {
    Callback failed = done;
    write([](Project&) {}, also, std::move(done), std::move(failed));
}

void Session::write(Work work, Changes also, Callback done, Callback failed) {
    ++pending_;
    ++pendingWrites_;
    writer_.start([this, also, work = std::move(work), done = std::move(done), failed = std::move(failed)] {
        const auto failure = failureOf([&] { writing_.use(work, {}); });
        Changes changes = also;
        const auto unread = failureOf([&] {
            ProjectState state = writtenState_;
            writing_.use([&](Project& project) { changes |= refreshState(project, state); }, {});
            writtenState_ = std::move(state);
        });
        QMetaObject::invokeMethod(this, [=, this, state = writtenState_] {
            --pending_;
            --pendingWrites_;
            adopt(state, changes);
            if (const auto& message = failure ? failure : unread; message && !message->empty())
                warn(qs(*message));
            if (const Callback& next = failure ? failed : done) next();
        });
    });
}

void Session::adopt(ProjectState state, Changes changes) {
    if (!changes) return;
    state_ = std::move(state);
    loaded_ = true;
    // Whatever holds node indices lets go of them before any panel looks.
    const Selection before = selection();
    trail_.replace(mended(before));
    figures_.follow(changes);
    focus_.follow(changes);
    emit changed(changes);
    if (before != selection()) emit selectionChanged(before);
    if (changes & (Changed::Taxonomy | Changed::Predictions)) emit figures_.changed();
    if (changes & (Changed::Labels | Changed::Predictions)) emit focus_.changed();
}

void Session::undo() {
    reverse(*this, &taxo::undo, tr("Undone: %1"));
}

void Session::redo() {
    reverse(*this, &taxo::redo, tr("Redone: %1"));
}

Selection Session::mended(Selection selection) const {
    const auto gone = [this](std::optional<NodeId> node) {
        return node && *node != kRootId && !taxonomy().find(*node);
    };
    const auto deleted = [this](RunId run) { return std::ranges::count(state_.runs, run, &Run::id) == 0; };
    DocumentFilter& filter = selection.filter;
    if (gone(selection.node)) selection.node.reset();
    if (gone(filter.branch)) filter.branch.reset();
    if (filter.confusion && (gone(filter.confusion->labelled.node) || gone(filter.confusion->predicted.node)))
        filter.confusion.reset();
    if (filter.change && deleted(filter.change->before)) filter.change.reset();
    // A list of the current run's errors goes on to the next run's.
    const bool current = state_.run && filter.run == state_.run->id && !filter.change;
    if (filter.run && (current || deleted(*filter.run))) filter.run.reset();
    if (!filter.run && !state_.crossValidated) filter.source = PredictionSource::Model;
    return selection;
}

std::optional<NodeIndex> Session::selectedNode() const {
    return selection().node ? taxonomy().find(*selection().node) : std::nullopt;
}

void Session::select(Selection selection) {
    selection = mended(std::move(selection));
    const Selection before = trail_.current();
    if (selection == before) return;
    trail_.go(std::move(selection));
    announce(before);
}

void Session::go(int by) {
    if (!canGo(by)) return;
    const Selection before = selection();
    trail_.move(by);
    trail_.replace(mended(selection()));
    announce(before);
}

void Session::announce(const Selection& before) {
    const bool refocused = focus_.follow(before);
    emit selectionChanged(before);
    if (refocused) emit focus_.changed();
}

void Session::selectDocument(std::optional<DocumentId> document) {
    if (document && document == selection().document) return;
    select({.workspace = selection().workspace, .document = document, .filter = selection().filter});
}

void Session::selectText(std::string text) {
    select({.workspace = selection().workspace, .typedText = std::move(text), .filter = selection().filter});
}

void Session::selectNode(std::optional<NodeId> node) {
    Selection next = selection();
    next.node = node;
    next.token.reset();
    select(next);
}

void Session::selectToken(std::optional<int> token) {
    Selection next = selection();
    next.token = token;
    select(next);
}

void Session::setFilter(DocumentFilter filter) {
    Selection next = selection();
    next.filter = std::move(filter);
    select(next);
}

void Session::showWorkspace(Workspace workspace) {
    Selection next = selection();
    next.workspace = workspace;
    select(next);
}

void Session::showDocuments(DocumentFilter filter) {
    select({.workspace = Workspace::Explore, .node = selection().node, .filter = std::move(filter)});
}

}  // namespace taxo::ui
