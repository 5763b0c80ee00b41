from daily.cli import main

main(prog_name="daily")
