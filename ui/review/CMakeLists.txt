taxo_library(KIND qt LINK core_review ui_curation ui_explore)
