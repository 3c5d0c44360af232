import pytest

from app.courses.lists import ListMerge, Person, match_hand_ins, merge

STUDENTS = {
    0: Person("Ada Núñez", "00123", "ada@example.edu", canvas_id="11"),
    1: Person("王伟", "s1", username="wei_a"),
    2: Person("王伟", "s2", "weib@example.edu"),
    3: Person("Jo O'Neil-Ray"),
}


def test_the_same_list_changes_nothing():
    assert merge(STUDENTS, [*STUDENTS.values()]) == ListMerge([], {}, [0, 1, 2, 3], [], [])


def test_a_second_list_adds_and_updates_and_drops_nobody():
    listed = [
        Person("Ada King", "００１２３"),
        Person("王伟", "s9", "WeiB@example.edu"),
        Person("Cy"),
    ]
    result = merge(STUDENTS, listed)
    assert (result.added, result.absent, result.unclear) == ([Person("Cy")], [1, 3], [])
    assert (result.updated[0].name, result.updated[0].email) == ("Ada King", "ada@example.edu")
    assert result.updated[2].number == "s9"


def test_a_name_matches_only_where_it_fits_one_student():
    result = merge(STUDENTS, [Person("王伟"), Person("O'Neil-Ray, Jo", "7")])
    assert result.unclear == [(Person("王伟"), [1, 2])]
    assert (result.updated[3].number, result.added, result.absent) == ("7", [], [0])
    namesakes = [Person("Jo O'Neil-Ray", "7"), Person("Jo O'Neil-Ray", "8")]
    assert merge(STUDENTS, namesakes).unclear == [(each, [3]) for each in namesakes]


def test_a_namesake_with_another_number_is_another_student():
    assert merge(STUDENTS, [Person("Ada Núñez", "9")]).added == [Person("Ada Núñez", "9")]


def test_zeros_that_a_spreadsheet_dropped_are_kept():
    assert merge(STUDENTS, [Person("Ada Núñez", "123")]).unchanged == [0]


@pytest.mark.parametrize(
    ("path", "student", "candidates"),
    [
        ("Ada Núñez_5_assignsubmission_file/my_1.py", 0, []),
        ("week/Nu\u0301n\u0303ez Ada_5_assignsubmission_file_/my_1.py", 0, []),
        ("Jo ONeil-Ray_5_assignsubmission_file_my_1.py", 3, []),
        ("jo7 Jo ONeil-Ray_5_assignsubmission_file/my_1.py", 3, []),
        ("伟 王_5_assignsubmission_file/my_1.py", None, [1, 2]),
        ("wei a 王伟_5_assignsubmission_file/my_1.py", 1, []),
        ("weib_王伟_5_assignsubmission_file/my_1.py", 2, []),
        ("s2 Wei Wang_5_assignsubmission_file/my_1.py", 2, []),
        ("Ada Smith_11_assignsubmission_file/my_1.py", None, []),
        ("Mary Jo ONeil-Ray_5_assignsubmission_file/my_1.py", None, []),
        ("kingada_11_900_my_1.py", 0, []),
        ("núñezada_77_900_my_1.py", None, []),
        ("oneilrayjo_LATE_14_900_my_1.py", 3, []),
        ("王伟_15_900_my_1.py", None, [1, 2]),
        ("my_1.py", None, []),
    ],
)
def test_whose_a_hand_in_is(path, student, candidates):
    owner = match_hand_ins([path], STUDENTS)[path]
    assert (owner.student, owner.candidates) == (student, candidates)


def test_two_senders_are_not_one_student():
    paths = [f"Ada Núñez_{each}_assignsubmission_file/{n}.py" for n, each in enumerate((5, 5, 6))]
    assert [each.student for each in match_hand_ins(paths[:2], STUDENTS).values()] == [0, 0]
    owners = match_hand_ins(paths, STUDENTS).values()
    assert [(each.student, each.candidates) for each in owners] == [(None, [0])] * 3
