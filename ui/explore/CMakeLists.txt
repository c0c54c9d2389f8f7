taxo_library(KIND qt LINK core_similar ui_documents ui_tree)
