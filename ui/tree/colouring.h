#pragma once

#include <QString>

#include <functional>

#include "core/taxonomy/taxonomy.h"
#include "ui/theme/theme.h"

namespace taxo::ui {

class Session;

struct NodeValue {
    double position = 0;     ///< On the scale, from 0 to 1.
    QString text;            ///< As the node shows it.
    bool uncertain = false;  ///< Too few texts to tell: hatched, and neither good nor bad.
};

/// Any figure of the nodes, as colours with a legend.
struct Colouring {
    QString name;
    Scale scale = Scale::Amount;
    QString low;  ///< The ends of the legend.
    QString high;
    /// Asked only for the nodes in sight. Whoever sets a colouring sets another when the tree changes.
    std::function<std::optional<NodeValue>(NodeIndex)> value = [](NodeIndex) { return std::nullopt; };
    bool mayBeUncertain = false;
};

/// Probability is that of the focused text, and falls back to Documents without one.
enum class Measure { Probability, Documents, F1, Precision, Recall, Support, Errors, LostTraffic, Custom };

QString measureName(Measure measure);
/// From the session's figures as they are now. Not for Custom.
Colouring colouringOf(Session& session, Measure measure);

}  // namespace taxo::ui
