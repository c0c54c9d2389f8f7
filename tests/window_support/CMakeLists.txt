taxo_library(KIND test LINK test_support ui_shell)
