#pragma once

#include "ui/session/session.h"

namespace taxo::ui {

/// Saves these documents in full, beside the predictions that the filter means, as a job.
void exportList(Session& session, std::vector<DocumentId> documents, const DocumentFilter& filter,
                const QString& file);

}  // namespace taxo::ui
