from amrnlg.cli.main import main

main(prog_name="amrnlg")
