#include "ui/explore/focus_section.h"

namespace taxo::ui {

FocusSection::FocusSection(Session& session, const QString& title) : Section(title), session_(session) {
    hide();
    connect(&session.focus(), &Focus::changed, this, &FocusSection::follow);
    connect(&session, &Session::selectionChanged, this, [this](const Selection& before) {
        if (before.node != session_.selection().node || before.token != session_.selection().token) follow();
    });
    connect(&Theme::instance(), &Theme::changed, this, &FocusSection::follow);
}

void FocusSection::follow() {
    setVisible(refresh());
}

const NodeExplanation* FocusSection::explained() const {
    const auto node = focus().node();
    return node ? focus().explanationOf(*node) : nullptr;
}

bool FocusSection::awaited() const {
    return !isHidden() && !explained() && focus().waiting();
}

TokenWeights TokenWeights::of(const NodeExplanation& node, bool wantAttention) {
    const bool attention = wantAttention && !node.attention.empty();
    return {attention ? node.attention : node.evidence, attention};
}

double TokenWeights::largest() const {
    double most = 1e-6;
    for (const double value : values) most = std::max(most, std::abs(value));
    return most;
}

QColor TokenWeights::colourOf(double weight, double largest) const {
    if (isAttention) return blend(colours().panel, colours().highlight, weight / largest);
    // Half strength, so that the text on top stays easy to read.
    return blend(colours().panel, weight < 0 ? colours().warning : colours().accent,
                 0.5 * std::abs(weight) / largest);
}

}  // namespace taxo::ui
