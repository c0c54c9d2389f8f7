find_package(Qt6 REQUIRED COMPONENTS DBus)

taxo_library(KIND qt LINK core_taxonomy)
# Without its definitions, which would spoil the shared precompiled header.
target_link_libraries(ui_theme INTERFACE $<LINK_ONLY:Qt6::DBus>)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(ui_theme theme BASE ${PROJECT_SOURCE_DIR}/resources PREFIX /
    FILES ${icons} ${PROJECT_SOURCE_DIR}/resources/style.qss)
