find_package(reproc++ REQUIRED)

taxo_library(LINK core_prediction PRIVATE reproc++)
