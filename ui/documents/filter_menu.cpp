#include "ui/documents/filter_menu.h"

#include "core/listing/metadata_values.h"
#include "core/listing/saved_filters.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {
namespace {

using Filter = DocumentFilter;
constexpr std::size_t kValuesOffered = 12;

template <class Field, class Value>
auto setting(Field Filter::* field, Value value) {
    return [=](Filter& filter) { filter.*field = value; };
}

}  // namespace

FilterMenu::FilterMenu(Session& session, QWidget* parent)
    : QMenu(parent), session_(session), sampler_(session) {
    setObjectName("filters");
    connect(this, &QMenu::aboutToShow, this, &FilterMenu::fill);
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (!(changes & Changed::Documents)) return;
        sampler_.read([](const Project& project) { return commonMetadata(project, kValuesOffered); },
                      [this](auto metadata) { metadata_ = std::move(metadata); });
    });
}

void FilterMenu::offer(QMenu* menu, const QString& text, const Change& change) {
    menu->addAction(literal(text), this, [this, change] {
        Filter filter = session_.selection().filter;
        change(filter);
        session_.setFilter(filter);
    });
}

void FilterMenu::fill() {
    qDeleteAll(findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    clear();
    addErrors();
    addBranches();
    QMenu* splits = addMenu(tr("Split"));
    for (const Split split : {Split::Train, Split::Val, Split::Test})
        offer(splits, qs(splitName(split)), setting(&Filter::split, split));
    QMenu* states = addMenu(tr("Labels"));
    for (int state = 1; state <= static_cast<int>(Filter::State::Noted); ++state) {
        const Filter only{.state = static_cast<Filter::State>(state)};
        offer(states, qs(filterParts(only, session_.taxonomy()).front().text),
              setting(&Filter::state, only.state));
    }
    addRanges();
    addMetadata();
    addSeparator();
    addSaved();
    offer(this, tr("Remove all filters"), [](Filter& filter) { filter = {}; });
}

void FilterMenu::addErrors() {
    if (!session_.state().run) return;
    offer(this, tr("Errors"), setting(&Filter::outcome, Filter::Outcome::Wrong));
    offer(this, tr("Right"), setting(&Filter::outcome, Filter::Outcome::Right));
    QMenu* kinds = addMenu(tr("Kind of error"));
    for (const ErrorKind kind : kErrorKinds)
        offer(kinds, QString::fromStdString(errorKindName(kind)), setting(&Filter::errorKind, kind));
    kinds->addSeparator();
    for (int level = 1; level <= std::min(session_.taxonomy().levels(), 10); ++level)
        offer(kinds, tr("Wrong from level %1").arg(level), setting(&Filter::errorLevel, level));
    if (session_.state().crossValidated)
        offer(this, tr("Cross-validated predictions"),
              setting(&Filter::source, PredictionSource::CrossValidation));
}

void FilterMenu::addBranches() {
    QMenu* branches = addMenu(tr("Branch"));
    const auto node = session_.focus().node();
    if (!node) return branches->addAction(tr("Select a node first"))->setEnabled(false);
    const int last = session_.state().run ? static_cast<int>(Filter::Relation::Mistaken) : 0;
    for (int relation = 0; relation <= last; ++relation) {
        const Filter only{.branch = session_.taxonomy().id(*node),
                          .relation = static_cast<Filter::Relation>(relation)};
        offer(branches, oneLine(filterParts(only, session_.taxonomy()).front().text, 80),
              [only](Filter& filter) {
                  filter.branch = only.branch;
                  filter.relation = only.relation;
              });
    }
}

void FilterMenu::addRanges() {
    QMenu* confidence = addMenu(tr("Confidence"));
    confidence->setEnabled(session_.state().run.has_value());
    for (const double bound : {0.5, 0.7, 0.9})
        offer(confidence, tr("Below %1").arg(probabilityText(bound)),
              setting(&Filter::confidence, Range{0, bound}));
    for (const double bound : {0.7, 0.9, 0.99})
        offer(confidence, tr("From %1").arg(probabilityText(bound)),
              setting(&Filter::confidence, Range{bound}));
    QMenu* lengths = addMenu(tr("Number of words"));
    for (const Range words : {Range{1, 2}, Range{2, 4}, Range{4, 8}, Range{8, 32}, Range{32}})
        offer(lengths, qs(words.ofCounts()), setting(&Filter::length, words));
}

void FilterMenu::addMetadata() {
    if (metadata_.empty()) return;
    QMenu* columns = addMenu(tr("Other columns"));
    for (const auto& [name, values] : metadata_) {
        const auto equalTo = [column = name](const std::string& value) {
            return [=](Filter& filter) {
                std::erase_if(filter.metadata,
                              [&](const auto& condition) { return condition.first == column; });
                filter.metadata.emplace_back(column, value);
            };
        };
        QMenu* menu = columns->addMenu(literal(oneLine(name, 60)));
        for (const std::string& value : values) offer(menu, oneLine(value, 60), equalTo(value));
        menu->addSeparator();
        menu->addAction(tr("Another value…"), this, [this, equalTo, title = oneLine(name, 60)] {
            ask(title, tr("Value:"), [this, equalTo](const std::string& value) {
                Filter filter = session_.selection().filter;
                equalTo(value)(filter);
                session_.setFilter(filter);
            });
        });
    }
}

void FilterMenu::addSaved() {
    const auto saved = savedFilters(session_.project());
    for (const auto& [name, kept] : saved)
        offer(this, "★ " + oneLine(name, 60), [whole = kept](Filter& filter) { filter = whole; });
    addAction(tr("Save this filter…"), this, [this] {
        ask(tr("Save the filter"), tr("Name:"),
            [this, filter = session_.selection().filter](const std::string& name) {
                session_.edit([=](Project& project) { saveFilter(project, name, filter); });
            });
    })->setEnabled(session_.selection().filter != Filter{});
    if (saved.empty()) return;
    QMenu* forgetting = addMenu(tr("Forget a saved filter"));
    for (const std::string& name : std::views::keys(saved))
        forgetting->addAction(literal(oneLine(name, 60)), this, [this, name] {
            session_.edit([name](Project& project) { forgetFilter(project, name); });
        });
}

void FilterMenu::ask(const QString& title, const QString& label,
                     const std::function<void(const std::string&)>& take) {
    auto* dialog = new QInputDialog(parentWidget());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLabelText(label);
    connect(dialog, &QInputDialog::textValueSelected, this, [take](const QString& text) {
        if (!text.trimmed().isEmpty()) take(text.trimmed().toStdString());
    });
    dialog->open();
}

}  // namespace taxo::ui
