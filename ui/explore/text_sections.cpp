#include "ui/explore/text_sections.h"

#include "ui/explore/text_reader.h"
#include "ui/theme/offer.h"

namespace taxo::ui {
namespace {

constexpr std::size_t kBytesAtFirst = 360;
constexpr std::size_t kMostBytes = 3000;
constexpr std::size_t kEvidenceRows = 6;
constexpr std::size_t kMostFacts = 30;

}  // namespace

std::vector<int> strongestTokens(const std::vector<double>& weights, std::size_t count) {
    std::vector<int> tokens(weights.size());
    std::iota(tokens.begin(), tokens.end(), 0);
    count = std::min(count, tokens.size());
    std::ranges::partial_sort(tokens, tokens.begin() + count, {},
                              [&](int token) { return std::pair(-std::abs(weights[token]), token); });
    tokens.resize(count);
    return tokens;
}

TextSection::TextSection(Session& session)
    : FocusSection(session, tr("Text")),
      tokens_(new TokenView),
      shading_(new Segments({tr("Attention"), tr("Evidence")})),
      more_(makeButton(tr("Show more"), Look::Link)),
      note_(makeParagraph({}, Type::Small, Tone::Muted)) {
    body()->addWidget(tokens_);
    body()->addWidget(more_, 0, Qt::AlignLeft);
    body()->addWidget(shading_);
    body()->addWidget(note_);
    shading_->hide();
    Offer::picture(tokens_, tr("Shaded text"));
    connect(tokens_, &TokenView::chosen, &session, &Session::selectToken);
    connect(shading_, &Segments::changed, this, &TextSection::follow);
    connect(more_, &QPushButton::clicked, this, [this] {
        const DocumentId shown = focus().document() ? focus().document()->id : DocumentId{};
        std::exchange(widened_, shown) == shown ? openTextReader(this, focus().text()) : follow();
    });
}

QString TextSection::note() const {
    if (!focus().problem().isEmpty()) return focus().problem();
    if (!session().state().run) return tr("Train a model to see what it makes of this text.");
    if (focus().crossValidated())
        return tr(
            "The tree shows a model that didn't train on this text. The evidence is that of the current "
            "model.");
    if (focus().explanation() && focus().explanation()->pinned)
        return tr("The answer for this text is pinned.");
    return {};
}

bool TextSection::refresh() {
    if (focus().empty()) return false;
    const auto& explanation = focus().explanation();
    const std::string& text = explanation ? focus().explainedText() : focus().text();
    const bool wide = widened_ == (focus().document() ? focus().document()->id : DocumentId{});
    tokens_->setText(text, explanation ? explanation->tokens : std::vector<Token>{},
                     wide ? kMostBytes : kBytesAtFirst);
    tokens_->setChosen(session().selection().token);
    more_->setText(wide ? tr("Read the whole text") : tr("Show more"));
    more_->setVisible(text.size() > (wide ? kMostBytes : kBytesAtFirst));
    note_->setText(note());
    note_->setHidden(note_->text().isEmpty());

    std::vector<TokenView::Shade> shades;
    if (const NodeExplanation* node = explained()) {
        const auto weights = TokenWeights::of(*node, shading_->current() == 0);
        const double largest = weights.largest();
        for (const double weight : weights.values)
            shades.push_back({weight, weights.colourOf(weight, largest)});
        setTitle((weights.isAttention ? tr("Text · attention for %1") : tr("Text · evidence for %1"))
                     .arg(oneLine(session().taxonomy().name(node->node))));
        shading_->setHidden(node->attention.empty());
    } else if (!focus().waiting()) {
        setTitle(tr("Text"));
        shading_->hide();
    }
    tokens_->setShades(std::move(shades));
    return true;
}

EvidenceSection::EvidenceSection(Session& session)
    : FocusSection(session, tr("Evidence")), bars_(new BarList(tr("Evidence"))) {
    body()->addWidget(bars_);
    Offer::picture(bars_, tr("Evidence"));
    connect(bars_, &BarList::opened, this, [this, &session](int row) {
        session.selectToken(session.selection().token == tokens_[row] ? std::nullopt
                                                                      : std::optional(tokens_[row]));
    });
}

bool EvidenceSection::refresh() {
    const NodeExplanation* node = explained();
    if (!node) return awaited();
    tokens_ = strongestTokens({node->evidence.begin(), node->evidence.end()}, kEvidenceRows);
    std::ranges::stable_sort(tokens_, std::greater(), [node](int token) { return node->evidence[token]; });
    std::vector<BarList::Row> rows;
    bars_->setChosen(-1);
    const int decimals = TokenWeights::of(*node, false).largest() < 0.5 ? 3 : 1;
    for (const int token : tokens_) {
        if (token == session().selection().token) bars_->setChosen(static_cast<int>(rows.size()));
        const QString word = oneLine(focus().explanation()->tokens[token].text, 60);
        rows.push_back({word, node->evidence[token], signedText(node->evidence[token], decimals),
                        tr("What “%1” adds to the node's score. Click to see it on the tree.").arg(word)});
    }
    bars_->setRows(std::move(rows));
    return !tokens_.empty();
}

PathSection::PathSection(Session& session)
    : FocusSection(session, tr("Down the path · probability | prior")),
      steps_(new BarList(tr("Down the path"), BarList::Bars::Meter)),
      messages_(new BarList(tr("Added by the tree"), BarList::Bars::None)),
      structure_(new Section(tr("Added by the tree"), {messages_})) {
    body()->addWidget(steps_);
    body()->addWidget(structure_);
    structure_->setContentsMargins(0, 8, 0, 0);
    messages_->unsetCursor();
    Offer::picture(steps_, tr("Down the path"));
    connect(steps_, &BarList::opened, this, [this, &session](int row) { session.selectNode(nodes_[row]); });
}

bool PathSection::refresh() {
    const NodeExplanation* last = explained();
    if (!last) return awaited();
    const Taxonomy& taxonomy = session().taxonomy();
    std::vector<BarList::Row> rows;
    nodes_.clear();
    for (const NodeIndex index : taxonomy.lineage(last->node)) {
        const NodeExplanation* node = focus().explanationOf(index);
        if (!node) continue;
        const QString name = oneLine(taxonomy.name(index));
        const QString probability = probabilityText(node->probability);
        const QString prior = probabilityText(node->prior);
        nodes_.push_back(taxonomy.id(index));
        rows.push_back({name, node->probability, probability + " | " + prior,
                        tr("%1\nProbability for this text: %2\nPrior, given the parent: %3")
                            .arg(name, probability, prior),
                        node->prior});
    }
    steps_->setRows(std::move(rows));
    const QString meaning = tr("What the structure encoder's messages add to the node's score");
    messages_->setRows(
        {{tr("From the parent"), last->fromParent, signedText(last->fromParent, 2), meaning},
         {tr("From the children"), last->fromChildren, signedText(last->fromChildren, 2), meaning}});
    structure_->setVisible(last->fromParent != 0 || last->fromChildren != 0);
    return true;
}

FactsSection::FactsSection(Session& session)
    : FocusSection(session, tr("Document")), facts_(new BarList(tr("Document"), BarList::Bars::None)) {
    body()->addWidget(facts_);
    facts_->unsetCursor();
}

bool FactsSection::refresh() {
    const auto& document = focus().document();
    if (!document) return false;
    std::vector<BarList::Row> rows;
    const auto add = [&rows](const QString& name, const QString& value) {
        rows.push_back({name, 0, value, name + ": " + value});
    };
    add(tr("Id"), oneLine(document->key));
    add(tr("Split"), qs(splitName(document->split)));
    add(tr("Weight"), countText(document->weight));
    const Json metadata = Json::parse(document->metadata, nullptr, false);
    if (metadata.is_object())
        for (const auto& [name, value] : metadata.items())
            if (rows.size() < kMostFacts)
                add(oneLine(name), oneLine(value.is_string() ? value.get<std::string>() : toLine(value)));
    facts_->setRows(std::move(rows));
    return true;
}

}  // namespace taxo::ui
