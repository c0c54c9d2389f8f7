taxo_library(KIND qt LINK core_jobs core_listing ui_theme)
