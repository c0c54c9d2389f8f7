find_package(CLI11 REQUIRED)
find_package(indicators REQUIRED)

taxo_program(taxoscope-cli LINK
    CLI11::CLI11
    core_jobs
    core_report
    core_review
    core_store
    core_classifier
    core_transfer
    indicators::indicators
)
add_dependencies(taxoscope-cli converters)
