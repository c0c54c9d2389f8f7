taxo_program(taxoscope KIND qt LINK ui_shell)
