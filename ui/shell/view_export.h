#pragma once

#include "ui/session/workbench.h"
#include "ui/theme/offer.h"

namespace taxo::ui {

/// Project > Export view, which lists the pictures and tables in sight.
void addViewExport(Workbench& bench);

/// In the format of the file's extension.
void exportView(Session& session, const Offer& offer, const QString& file);

}  // namespace taxo::ui
