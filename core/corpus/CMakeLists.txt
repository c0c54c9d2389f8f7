taxo_library(LINK core_taxonomy)
