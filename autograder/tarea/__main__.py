from tarea.cli import main

main(prog_name="tarea")
