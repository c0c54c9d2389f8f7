#pragma once

#include "core/store/edit.h"
#include "core/transfer/import.h"

namespace taxo {

/// The corpus half of importFiles.
void importCorpus(Edit& edit, const ImportRequest& request, const Progress& progress, ImportReport& report);

}  // namespace taxo
