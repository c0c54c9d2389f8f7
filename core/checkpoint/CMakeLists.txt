taxo_library(KIND torch LINK core_paper)
