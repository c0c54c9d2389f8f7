#include "ui/explore/lookup_sections.h"

#include "core/similar/similar_texts.h"
#include "ui/theme/offer.h"

namespace taxo::ui {
namespace {

constexpr std::size_t kSimilarTexts = 6;
constexpr int kWords = 8;

}  // namespace

SimilarSection::SimilarSection(Session& session)
    : FocusSection(session, tr("Similar training texts")),
      list_(new BarList(tr("Similar texts"), BarList::Bars::None)),
      reader_(session) {
    body()->addWidget(list_);
    connect(list_, &BarList::opened, this,
            [this, &session](int row) { session.selectDocument(documents_[row]); });
}

bool SimilarSection::refresh() {
    const auto own = session().selection().document;
    const std::tuple wanted(focus().text(), own, session().state().position);
    if (std::exchange(listedFor_, wanted) == wanted) return !focus().empty() && !documents_.empty();
    reader_.cancel();
    if (focus().empty()) return false;
    const auto work = [text = focus().text(), own](const Project& project) {
        return similarTrainingTexts(project, text, kSimilarTexts, own);
    };
    reader_.read(work, [this](const std::vector<SimilarText>& similar) {
        const Taxonomy& taxonomy = session().taxonomy();
        std::vector<BarList::Row> rows;
        documents_.clear();
        for (const auto& [document, similarity] : similar) {
            const NodeSet labels =
                taxonomy.indices(document.annotation.labels.value_or(std::vector<NodeId>{}));
            QStringList tip{oneLine(document.text)};
            for (const NodeIndex label : labels) tip << pathText(taxonomy, label);
            documents_.push_back(document.id);
            rows.push_back({oneLine(document.text, 120), similarity,
                            labels.empty() ? tr("(nowhere)") : namesText(taxonomy, labels), tip.join('\n')});
        }
        list_->setRows(std::move(rows));
        setHidden(documents_.empty());
    });
    return !isHidden();
}

WordsSection::WordsSection(Session& session)
    : FocusSection(session, {}), list_(new BarList(tr("Strongest words"))) {
    body()->addWidget(list_);
    Offer::picture(list_, tr("Strongest words"));
    connect(list_, &BarList::opened, this, [this, &session](int row) {
        session.showDocuments({.words = list_->rows()[row].name.toStdString()});
    });
}

bool WordsSection::refresh() {
    const auto node = focus().node();
    const auto& run = session().state().run;
    const auto wanted =
        node && run ? std::pair(run->id, session().taxonomy().id(*node)) : std::pair<RunId, NodeId>{};
    if (node) setTitle(tr("Strongest words of %1").arg(oneLine(session().taxonomy().name(*node))));
    if (std::exchange(listedFor_, wanted) == wanted) return !isHidden();
    session().inference().forget(this);
    if (!node || !run) return false;
    Json request = session().request("words");
    request.update({{"node", wanted.second}, {"count", kWords}});
    const auto show = [this](const Json& result) {
        std::vector<BarList::Row> rows;
        for (const Json& entry : result.at("words")) {
            const QString word = oneLine(entry.at("word").get<std::string>());
            const double weight = entry.at("weight");
            rows.push_back({word, weight, signedText(weight), tr("List the texts with “%1”").arg(word)});
        }
        setHidden(rows.empty());
        list_->setRows(std::move(rows));
    };
    session().inference().ask(this, std::move(request), show, [this](const QString&) { hide(); });
    return !isHidden();
}

}  // namespace taxo::ui
