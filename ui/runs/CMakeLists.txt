taxo_library(KIND qt LINK ui_plots ui_session ui_tree)
