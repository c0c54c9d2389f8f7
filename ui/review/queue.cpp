#include "ui/review/queue.h"

namespace taxo::ui {

Queue::Queue(Session& session, Maker maker, QString jobTitle)
    : session_(session),
      maker_(std::move(maker)),
      jobTitle_(std::move(jobTitle)),
      reader_(session),
      checker_(session) {}

const ReviewItem* Queue::find(DocumentId document) const {
    const auto place = places_.find(document);
    return place != places_.end() && waits_[place->second] ? &items()[place->second] : nullptr;
}

void Queue::setMaker(Maker maker) {
    maker_ = std::move(maker);
    invalidate();
    ensure();
}

Queue::Made Queue::make(const Maker& maker, const Project& project, const Progress& progress) {
    Made made{std::make_shared<const ReviewQueue>(maker(project, progress))};
    for (std::size_t index = 0; index < made.items->size(); ++index)
        made.places.emplace((*made.items)[index].document, index);
    return made;
}

void Queue::ensure() {
    if (!std::exchange(stale_, false)) return;
    if (jobTitle_.isEmpty()) {
        reader_.read([maker = maker_](const Project& project,
                                      const Progress& progress) { return make(maker, project, progress); },
                     [this](Made made) { adopt(std::move(made)); });
        return;
    }
    if (job_) job_->cancel();
    const auto made = std::make_shared<Made>();
    job_ = session_.jobs().run(jobTitle_, [made, maker = maker_](Project& project, const Progress& progress) {
        *made = make(maker, project, progress);
    });
    connect(job_, &Job::succeeded, this, [this, made] {
        job_.clear();
        adopt(std::move(*made));
    });
}

void Queue::adopt(Made made) {
    items_ = std::move(made.items);
    places_ = std::move(made.places);
    waits_.assign(items_->size(), true);
    known_ = true;
    emit replaced();
    recheck();
}

void Queue::recheck() {
    if (items_->empty()) return checker_.cancel();
    checker_.read(
        [items = items_](const Project& project) {
            std::vector<bool> waits;
            for (const ReviewItem& item : *items)
                waits.push_back(
                    stillWaits(item, readDocument(project, item.document, Detail::WithoutText).annotation));
            return waits;
        },
        [this](std::vector<bool> waits) {
            std::vector<const ReviewItem*> reopened;
            for (std::size_t index = 0; index < waits.size(); ++index)
                if (waits[index] && !waits_[index]) reopened.push_back(&items()[index]);
            waits_ = std::move(waits);
            emit rechecked(reopened.size() == 1 ? reopened.front() : nullptr);
        });
}

}  // namespace taxo::ui
