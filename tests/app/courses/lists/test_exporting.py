import base64
import io
import zipfile

import openpyxl
import pytest

from app.courses.lists import EXCUSED, MarkColumn, Person, export_marks, without_student
from app.web.i18n import speaking
from tests.app.courses.lists.samples import (
    ADA,
    CANVAS,
    MOODLE,
    SAN,
    found,
    listed,
    people,
    registrar,
)

STUDENTS = {"san": Person(*SAN), "late": Person("=Late", "009"), "ada": Person(*ADA)}
COLUMNS = [MarkColumn("Week 1", 10), MarkColumn("=Sum", 100)]
MARKS = {"ada": [7.5, 0], "san": [EXCUSED, None], "late": [10, 66.666]}


def exported(raw, columns=COLUMNS):
    return export_marks(raw and listed(raw), STUDENTS, columns, MARKS)


def lines(file):
    return file.content.decode().splitlines()


def test_moodle_gets_only_its_own_students_and_no_old_marks():
    file = exported(MOODLE + "Dropped,Out,7,,,out@example.edu,-,1\n")
    assert lines(file) == [
        "\ufeffFirst name,Last name,ID number,Email address,Week 1,'=Sum",
        "Ada,Núñez,00123,ada@example.edu,7.5,0",
        "三,张,00456,san@example.edu,,",
    ]
    assert file.left_out == ["late"] and "=Late 009" in file.notes[0]
    assert "“ID number”" in file.notes[1] and "excused" in file.notes[2]


def test_moodle_is_never_given_a_blank_identifier():
    file = exported(MOODLE.replace("00456", ""))
    assert lines(file)[2] == "三,张,san@example.edu,," and "“Email address”" in file.notes[1]
    file = exported(MOODLE.replace("00456", "").replace(ADA[2], ""))
    assert (lines(file)[1:], file.left_out) == (["Ada,Núñez,00123,7.5,0"], ["san", "late"])


def test_an_identifier_is_kept_exactly_unless_it_could_run():
    class_list = listed(MOODLE.replace("00123", "=cmd|a1!b").replace("ada@", "+ada@"))
    students = dict(zip(("ada", "san"), people(class_list), strict=True))
    file = export_marks(class_list, students, COLUMNS, MARKS)
    assert lines(file)[1] == "Ada,Núñez,+ada@example.edu,7.5,0"


def test_canvas_gets_its_columns_in_order_and_no_old_marks():
    assert lines(exported(CANVAS)) == [
        "Student,ID,SIS User ID,SIS Login ID,Integration ID,Section,Week 1 (72),'=Sum",
        "    Points Possible,,,,,,10,100",
        '"Núñez, Ada",11,00123,ada@example.edu,,A,7.5,0',
        '"张, 三",12,00456,san@example.edu,,A and B,EX,',
    ]


@pytest.mark.parametrize(
    ("titles", "headings"),
    [(("Quiz (71)", "Final Score"), "Quiz [71],Final score"), (("ID", "ID"), "ID [2],ID [3]")],
)
def test_canvas_cannot_mistake_a_title(titles, headings):
    text = f"LastName,FirstName,ID,SIS Login ID,Section\nNúñez,Ada,11,{ADA[2]},A"
    header, _points, row = lines(exported(text, [MarkColumn(each, 1) for each in titles]))
    assert header == f"Student,ID,SIS Login ID,Section,{headings}"
    assert row == f"Ada Núñez,11,{ADA[2]},A,7.5,0"


def test_a_registrar_gets_the_same_sheet():
    file = exported(registrar())
    sheet = openpyxl.load_workbook(io.BytesIO(file.content)).active
    assert (file.extension, file.left_out) == ("xlsx", ["late"])
    assert sheet["A1"].font.bold and sheet["E5"].value == "=D5"
    assert {"A1:E1", "F3:F4"} <= {str(each) for each in sheet.merged_cells.ranges}
    added = [[cell.value for cell in row] for row in sheet["F3:G7"]]
    assert added == [["Week 1", "=Sum"], [None, None], [7.5, 0], ["Excused", None], [None, None]]
    assert sheet["G3"].data_type == "s" and sheet["G3"].font.bold
    assert sheet["F5"].border.bottom.style == "thin"
    assert found(file.content) == found(registrar())


def test_a_registrars_csv_keeps_its_rows():
    with speaking("zh"):
        file = exported("名单\n学号;姓名;备注\n00123;Ada Núñez;=1+1\n00456;张三\n")
    assert lines(file) == [
        "\ufeff名单;;;;",
        "学号;姓名;备注;Week 1;'=Sum",
        "00123;Ada Núñez;'=1+1;7,5;0",
        "00456;张三;;免交;",
    ]


@pytest.mark.parametrize("raw", [None, "Ada Núñez"])
def test_without_a_table_everyone_is_in_a_file_for_excel(raw):
    file = exported(raw)
    assert lines(file)[2] == '\'=Late,"=""009""",,10,66.67'
    assert found(file.content) == [SAN, ("=Late", "009", ""), ADA]


def test_a_deleted_student_leaves_the_stored_list():
    whole = listed(registrar())
    (san,) = (each for each in whole.students if each.person.name == SAN[0])
    class_list = without_student(whole, san)
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(class_list.table.workbook))) as parts:
        stored = b"".join(map(parts.read, parts.namelist())).decode()
    for text in (stored, str(class_list.table.rows), str(class_list.students)):
        assert "Ada" in text and "00456" not in text and "张" not in text
