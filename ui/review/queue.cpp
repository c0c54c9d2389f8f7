#include "ui/review/queue.h"

#include <nlohmann/json.hpp>

#include "ui/theme/wording.h"

namespace taxo::ui {

Queue::Queue(Session& session, Maker maker)
    : session_(session), maker_(std::move(maker)), reader_(session), checker_(session) {}

QString Queue::waitingText() const {
    return waiting_ == 0 ? QString() : countText(waiting_) + (items().size() >= kMostItems ? "+" : "");
}

const ReviewItem* Queue::find(DocumentId document) const {
    const auto place = made_->places.find(document);
    return place != made_->places.end() && waits_[place->second] ? &items()[place->second] : nullptr;
}

void Queue::setMaker(Maker maker) {
    maker_ = std::move(maker);
    invalidate();
    ensure();
}

Queue::Made::Made(StepId seen, ReviewQueue all) : position(seen), items(std::move(all)) {
    keepMostUrgent(items, kMostItems);
    for (std::size_t index = 0; index < items.size(); ++index) places.emplace(items[index].document, index);
}

void Queue::ensure() {
    if (!std::exchange(stale_, false)) return;
    if (!maker_) return askWorker();
    const auto make = [maker = maker_](const Project& project, const Progress& progress) {
        return Made(historyPosition(project), maker(project, progress));
    };
    reader_.read(make, [this](Made made) { adopt(std::move(made)); });
}

void Queue::askWorker() {
    if (job_) job_->cancel();
    job_ = session_.jobs().runInWorker(tr("Finding suspect labels"),
                                       {{"job", "suspects"}, {"most", kMostItems}}, Job::Lane::Review);
    const auto found = std::make_shared<ReviewQueue>();
    connect(job_, &Job::reported, this, [found](const Json& event) {
        if (event.at("type") == "item") found->push_back(event.at("item").get<ReviewItem>());
    });
    connect(job_, &Job::succeeded, this,
            [this, found, seen = session_.state().position] { adopt(Made(seen, std::move(*found))); });
}

void Queue::adopt(Made made) {
    made_ = std::make_shared<const Made>(std::move(made));
    waits_.assign(items().size(), true);
    waiting_ = std::ssize(waits_);
    checked_ = made_->position;
    known_ = true;
    emit replaced();
    recheck();
}

void Queue::recheck() {
    if (items().empty()) return checker_.cancel();
    const auto check = [made = made_, since = checked_, before = waits_](const Project& project) {
        std::vector<bool> waits = before;
        const auto look = [&](std::size_t index) {
            const ReviewItem& item = made->items[index];
            waits[index] =
                stillWaits(item, readDocument(project, item.document, Detail::WithoutText).annotation);
        };
        if (const auto changes = fewChangesSince(project, since)) {
            for (const DocumentChange& change : *changes)
                if (made->places.contains(change.id)) look(made->places.at(change.id));
        } else {
            for (std::size_t index = 0; index < waits.size(); ++index) look(index);
        }
        return std::pair(historyPosition(project), std::move(waits));
    };
    checker_.read(check, [this](std::pair<StepId, std::vector<bool>> checked) {
        checked_ = checked.first;
        const std::vector<bool> before = std::exchange(waits_, std::move(checked.second));
        waiting_ = std::ranges::count(waits_, true);
        std::vector<const ReviewItem*> reopened;
        for (std::size_t index = 0; index < before.size(); ++index)
            if (waits_[index] && !before[index]) reopened.push_back(&items()[index]);
        emit rechecked(reopened.size() == 1 ? reopened.front() : nullptr);
    });
}

}  // namespace taxo::ui
