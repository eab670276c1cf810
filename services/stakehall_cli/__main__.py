from stakehall_cli.main import main

main()
