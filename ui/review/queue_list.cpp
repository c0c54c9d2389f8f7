#include "ui/review/queue_list.h"

#include <QHeaderView>

#include "ui/curation/edit_dialog.h"

namespace taxo::ui {
namespace {

constexpr std::size_t kPatternsShown = 50;

QTreeWidget* makeCountedList(const QString& accessibleName) {
    QTreeWidget* list = makeList(accessibleName, {"", ""});
    list->setHeaderHidden(true);
    list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    return list;
}

void addCountedRow(QTreeWidget* list, const QString& name, const QString& count = {}) {
    addRow(list, {name, count})->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
}

}  // namespace

QueueWording wordingOf(int queue) {
    const std::array<QueueWording, Desk::kCandidates + 1> all{{
        {QueueList::tr("Suspect labels"),
         QueueList::tr("A model that never saw these texts doubts their labels."),
         QueueList::tr("Every label looks right. Try another queue.")},
        {QueueList::tr("Conflicting twins"),
         QueueList::tr("Equal or nearly equal texts have different labels."),
         QueueList::tr("Equal texts all have equal labels.")},
        {QueueList::tr("In training and test"),
         QueueList::tr("These test texts are training texts too, so they flatter the scores."),
         QueueList::tr("No test text is a training text too.")},
        {QueueList::tr("Disagreements"), QueueList::tr("Another labeller sees these differently."),
         QueueList::tr("Bring in a colleague's labels with Project › Merge another person's labels.")},
        {QueueList::tr("Unlabelled"), QueueList::tr("Those that teach the model most come first."),
         QueueList::tr("Every text has a label. Import more to label them here.")},
        {QueueList::tr("After taxonomy changes"),
         QueueList::tr("Their node was removed, or matched by a guess."),
         QueueList::tr("Texts come here when their node is deleted or migrated.")},
        {QueueList::tr("Flagged"), QueueList::tr("Marked for another look."),
         QueueList::tr("Press G on a text to flag it.")},
        {QueueList::tr("Candidates for a node"),
         QueueList::tr("Their words are like the node's name or description."),
         QueueList::tr("Select a node, and choose Taxonomy › Find candidate texts.")},
    }};
    return all.at(queue);
}

QueueList::QueueList(Desk& desk)
    : desk_(desk),
      entries_(makeCountedList(tr("Queues"))),
      patternList_(makeCountedList(tr("Patterns"))),
      patternSection_(new Section(tr("Patterns · fix at once"), {patternList_})) {
    for (int queue = 0; queue <= Desk::kCandidates; ++queue) addCountedRow(entries_, wordingOf(queue).title);
    for (const QString& page : {tr("Taxonomy health"), tr("Agreement by node"), tr("History")})
        addCountedRow(entries_, page);
    entries_->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    entries_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    setSurface(this, Surface::Panel);
    auto* column = makeColumn(this, {new Section(tr("Queues"), {entries_}), patternSection_}, 12, 14);
    column->setStretch(1, 100);
    column->addStretch(1);
    choose(0);

    connect(entries_, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* row) {
        const int entry = entries_->indexOfTopLevelItem(row);
        if (entry >= 0 && entry <= Desk::kCandidates) desk_.activate(entry);
        showPatterns();
        emit chosen(entry);
    });
    connect(patternList_, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* row) {
        const int index = patternList_->indexOfTopLevelItem(row) - 1;
        desk_.setPattern(index < 0 ? std::nullopt
                                   : std::optional(std::pair(patterns_[index].from, patterns_[index].to)));
    });
    connect(&desk, &Desk::progressed, this, &QueueList::showCounts);
    connect(&desk.queue(0), &Queue::replaced, this, &QueueList::showPatterns);
    showPatterns();
}

void QueueList::choose(int entry) {
    entries_->setCurrentItem(entries_->topLevelItem(entry));
}

void QueueList::showCounts() {
    for (int number = 0; number <= Desk::kCandidates; ++number)
        entries_->topLevelItem(number)->setText(1, desk_.queue(number).waitingText());
}

void QueueList::showPatterns() {
    const Taxonomy& taxonomy = desk_.session().taxonomy();
    const auto name = [&](NodeId id) { return namesText(taxonomy, taxonomy.indices({&id, 1})); };
    const QSignalBlocker quiet(patternList_);
    patterns_ = patternsOf(desk_.queue(0).items());
    patterns_.resize(std::min(patterns_.size(), kPatternsShown));
    patternList_->clear();
    addCountedRow(patternList_, tr("All suspects"));
    patternList_->setCurrentItem(patternList_->topLevelItem(0));
    for (const Pattern& pattern : patterns_)
        addCountedRow(patternList_,
                      pattern.from == kRootId
                          ? tr("Add %1").arg(name(pattern.to))
                          : tr("%1 → %2").arg(name(pattern.from),
                                              pattern.to == kRootId ? tr("nowhere") : name(pattern.to)),
                      countText(pattern.items.size()));
    patternSection_->setVisible(entries_->currentIndex().row() == 0 && !patterns_.empty());
    if (desk_.pattern()) desk_.setPattern({});
}

}  // namespace taxo::ui
