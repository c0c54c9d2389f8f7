taxo_library(LINK core_base)
