taxo_library(KIND qt LINK
    core_classifier
    core_transfer
    ui_evaluate
    ui_explore
    ui_review
    ui_runs
    ui_transfer
)

qt_add_resources(ui_shell demo BASE ${PROJECT_SOURCE_DIR}/datasets/groceries PREFIX /demo FILES
    ${PROJECT_SOURCE_DIR}/datasets/groceries/queries.jsonl ${PROJECT_SOURCE_DIR}/datasets/groceries/taxonomy.txt)

# Without its definitions, which would spoil the shared precompiled header.
target_link_libraries(ui_shell INTERFACE $<LINK_ONLY:Qt6::Svg>)
