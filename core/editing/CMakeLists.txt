taxo_library(LINK core_similar)
