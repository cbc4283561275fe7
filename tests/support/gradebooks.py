"""Synthetic gradebooks, and exporting a `Classroom` into them."""

from click.testing import CliRunner

from tarea.cli.classroom import export

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Sample moments (73),Final Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Ríos, Synthetic",5012,0041,rios@uni.example,A,4.00,,80
"Vega, Synthetic",5013,0042,vega1@uni.example,A,,11.00,55
"Vega, Synthetic",5014,0043,vega2@uni.example,A,,7.00,35
"Sol, Synthetic",5015,0044,sol@uni.example,A,,EX,
"Student, Test",5099,,abc,A,,,
"""
MOODLE = """\
\ufeffIdentificador,Nombre completo,Grupo,Calificación,Calificación máxima,\
La calificación puede ser cambiada,Última modificación (calificación),Texto en línea,\
Comentarios de retroalimentación
Participante37,Synthetic Ríos,Rojo,,"7,00",Sí,-,=1+1,
Participante38,Synthetic Vega,Azul,"2,00","7,00",Sí,-,,"- Bien
hecho"
Participante39,Synthetic Sol,Azul,"1,00","7,00",No,-,,
Participante40,Synthetic Paz,Azul,,"7,00",Sí,-,,
"""


def grade_and_mark(room, *files, **cells):
    for file in files:
        room.hand_in(file)
    room.grade()
    room.save("marks.csv", [{**row, "points": "1.5", **cells} for row in room.rows("marks.csv")])


def run(room, system, text, *options):
    path = room.root / "download.csv"
    path.write_bytes(text.encode())
    arguments = [str(room.out), f"--{system}", str(path), *options]
    return CliRunner().invoke(export, arguments)


def canvas_grades(room):
    return {row["ID"]: row["Sample moments (73)"] for row in room.rows("canvas.csv") if row["ID"]}


def moodle_grades(room):
    return {row["Identificador"][-2:]: row["Calificación"] for row in room.rows("moodle.csv")}
