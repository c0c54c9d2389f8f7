#pragma once

#include "ui/session/session.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

/// A section of the inspector about the focused text or node. It hides while it has nothing to show.
class FocusSection : public Section {
    Q_OBJECT
public:
    FocusSection(Session& session, const QString& title);

protected:
    /// Brings the content up to date, and returns whether there is any.
    virtual bool refresh() = 0;
    void follow();

    Session& session() const { return session_; }
    const Focus& focus() const { return session_.focus(); }
    /// Of the focused node.
    const NodeExplanation* explained() const;
    /// Whether the model's answer for the focused node is on its way. What a section shows then stays.
    bool awaited() const;

private:
    Session& session_;
};

/// Attention where the model has it, and else evidence.
struct TokenWeights {
    static TokenWeights of(const NodeExplanation& node, bool wantAttention = true);
    /// For a token of this weight, among others that reach `largest` in size.
    QColor colourOf(double weight, double largest) const;
    double largest() const;

    const std::vector<float>& values;
    bool isAttention;
};

}  // namespace taxo::ui
