taxo_library(LINK core_jobs core_store)
