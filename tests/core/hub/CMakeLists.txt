find_package(Qt6 REQUIRED COMPONENTS Network)

taxo_test(LINK core_hub)
# Only the library: the target's definitions would spoil the shared precompiled header.
target_link_libraries(test_core_hub PRIVATE $<TARGET_FILE:Qt6::Network>)
