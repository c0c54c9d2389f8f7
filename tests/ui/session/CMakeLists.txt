taxo_test(LINK ui_session)
