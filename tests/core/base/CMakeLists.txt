taxo_test(LINK core_base)
