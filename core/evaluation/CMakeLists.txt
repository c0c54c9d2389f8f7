taxo_library(LINK core_store)
