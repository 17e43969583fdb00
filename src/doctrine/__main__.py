from doctrine.cli import main

main()
