find_package(Qt6 REQUIRED COMPONENTS PrintSupport)
find_library(QCUSTOMPLOT_LIBRARY QCustomPlotQt6 REQUIRED)

taxo_library(KIND qt LINK core_store ui_theme PRIVATE ${QCUSTOMPLOT_LIBRARY})
# Without its definitions, which would spoil the shared precompiled header.
target_link_libraries(ui_plots INTERFACE $<LINK_ONLY:Qt6::PrintSupport>)
