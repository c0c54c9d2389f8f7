taxo_library(LINK core_formats core_store)
