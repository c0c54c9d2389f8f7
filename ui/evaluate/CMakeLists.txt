taxo_library(KIND qt LINK core_report ui_plots ui_session ui_tree)
