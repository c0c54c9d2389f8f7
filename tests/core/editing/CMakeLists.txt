taxo_test(LINK core_editing)
