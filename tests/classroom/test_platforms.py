"""One row for each learner, under their name, however the work was collected. Nothing is run here."""

import io
import zipfile

import pytest
from handed_in import RIGHT, WRONG, notebook, write, zipped

from hearts.classroom.reading import read_work
from hearts.classroom.submissions import open_submissions
from hearts.coach.course.catalogue import OURS
from hearts.coach.workspace import handin
from hearts.coach.workspace.folder import Attempt, Workspace
from hearts.coach.workspace.restore import restore

YES, NO = RIGHT["card_points"], WRONG["card_points"]
GOOD, BAD = notebook([YES]), notebook([NO])
FORM = "TP cartes (File responses)"
NOON, NIGHT = "2027-01-08-12-00-41", "2027-01-08-23-59-02"


def signed(name, source, *attempts):
    """A hand-in, with the ids of the attempts in its history."""
    history = {f".hearts/history/deal/{id}.json": "{}" for id in attempts}
    return zipped({"my_hearts/points/card_points.py": source, handin.LEARNER: name, **history})


def teams(submitted, working):
    return {
        f"{submitted}/Zoé Roux/Cartes/Version 2/a.py": NO,
        f"{submitted}/Zoé Roux/Cartes/Version 11/b.py": YES,
        f"{submitted}/Malo Kerr/Cartes/Version 1/a.py": NO,
        f"{working}/Malo Kerr/Cartes/a.py": YES,
        f"{working}/Zoé Roux/Cartes/a.py": NO,
    }


def each(*names):
    """Files that must stay apart, and keep their names."""
    return {f"{name}.py": YES for name in names}, dict.fromkeys(names, YES)


BOTH = {"Zoé Roux": YES, "Malo Kerr": NO}
PLATFORMS = {
    "Forms": (
        {"01_points - Zoé Roux.ipynb": BAD, "01_points (1) - Zoé Roux.ipynb": GOOD, "le mien - Malo Kerr.py": NO},
        BOTH,
    ),
    "Forms, with hand-ins": (
        {"Zoé - Zoé Roux.zip": signed("Zoé", YES), "Kerr Malo - Malo Kerr.zip": signed("Kerr Malo", NO)},
        BOTH,
    ),
    "Forms, with the teacher's file name": ({"TP2 - Zoé Roux.py": YES, "TP2 - Malo Kerr.py": NO}, BOTH),
    "Forms, with a file named as Moodle would": (
        {"01_points - Zoé Roux.py": YES, "mien - Malo Kerr.py": NO, "Zoé Roux_assignsubmission_a - Malo Kerr.py": NO},
        BOTH,
    ),
    "Forms, with two questions": (
        {
            f"{FORM}/Code (File responses)/un - deux - Zoé Roux.py": YES,
            f"{FORM}/Code (File responses)/trois - Malo Kerr(1).py": NO,
            f"{FORM}/Photo (File responses)/IMG_4 - Zoé Roux.png": "",
        },
        BOTH,
    ),
    "Canvas": (
        {
            "rouxzoé_4410_882001_05_leading-1.ipynb": GOOD,
            "rouxzoé_4410_882002_photo.png": "",
            "kerrmalo_LATE_4411_882007_me.zip": zipped({"a.py": NO}),
            "kerrmalo_4412_882009_a.py": YES,
            "li_4413_text.html": "<p>Sorry</p>",
        },
        {"rouxzoé 4410": YES, "kerrmalo 4411": NO, "kerrmalo 4412": YES, "li 4413": None},
    ),
    "Canvas, anonymous": (
        {"anon_x7Gq2_882001_a.py": YES, "LATE_anon_Bn4Ta_882002_a.py": NO},
        {"anon anon_x7Gq2": YES, "anon anon_Bn4Ta": NO},
    ),
    "Canvas, beside late work": (
        {"got/rouxzoe_10_801_a.py": YES, "got/kerrmalo_11_802_a.py": NO, "got/Ida.py": NO, "Noa/a.py": YES},
        {"rouxzoe 10": YES, "kerrmalo 11": NO, "Ida": NO, "Noa": YES},
    ),
    "Blackboard": (
        {
            f"Lab_2_z_roux_attempt_{NOON}.txt": "Name: Zoé Roux (z_roux)\r\nAssignment: Lab_2\r\n",
            f"Lab_2_z_roux_attempt_{NOON}_z.py": NO,
            f"Lab_2_z_roux_attempt_{NIGHT}_a.py": YES,
            f"Lab_2_m_roux_attempt_{NOON}_a.py": NO,
            f"Lab_2_ida_attempt_{NOON}.txt": "Name: Ida Berg (ida)\nSubmission Field:\nI was ill.",
        },
        {"Zoé Roux z_roux": YES, "m_roux": NO, "Ida Berg ida": None},
    ),
    "Blackboard, in French": (
        {
            f"TP 2_zr1_Tentative_{NOON}.txt": "Nom\xa0: Zoé\xa0Roux (zr1)\n",
            f"TP 2_zr1_Tentative_{NOON}_a.py": YES,
            f"TP 2_zr2_Tentative_{NOON}.txt": "Nom\xa0: Zoé Roux (zr2)\n".encode("cp1252"),
            f"TP 2_zr2_Tentative_{NOON}_a.py": NO,
        },
        {"Zoé Roux zr1": YES, "Zoé Roux zr2": NO},
    ),
    "Teams": (teams("Submitted files", "Working files"), BOTH),
    "Teams, in French": (teams("Fichiers envoyés", "Fichiers de travail"), BOTH),
    "Teams, in another language": (teams("Skickade", "Arbetsfiler"), BOTH),
}
LOOSE = {
    "downloaded again": (
        {"Zoé Roux.zip": zipped({"z.py": NO}), "Zoé Roux (1).zip": zipped({"a.py": YES}), "Malo Kerr (1).py": NO},
        BOTH,
    ),
    "downloaded many times": (
        {f"Zoé Roux{end}.zip": signed("Zoé Roux", NO, "a1") for end in ("", " (1)", " (2)", " (3)", " (9)")}
        | {"Zoé Roux (10).zip": signed("Zoé Roux", YES, "a1", "b2")},
        {"Zoé Roux": YES},
    ),
    "nameless hand-ins": (
        {
            "download.zip": signed("Zoé Roux", NO, "a1"),
            "download (1).zip": signed("Malo Kerr", NO, "c3"),
            "download (2).zip": signed("Zoé Roux", YES, "a1", "b2"),
            "3f9c01ab-77e2.zip": signed("Ida", YES),
            "Noa.zip": signed("Ida", NO),
            "17.zip": signed("eleve", NO),
        },
        BOTH | {"Ida": YES, "Noa": NO, "17": NO},
    ),
    "namesakes, by their histories": (
        {"Léo.zip": signed("Léo", YES, "a1"), "Léo (1).zip": signed("Léo", NO, "b2")},
        {"Léo": YES, "Léo (1)": NO},
    ),
    "nameless namesakes": (
        {"tp1.zip": signed("Léo", YES, "a1"), "tp1 (1).zip": signed("Léo", NO, "b2")},
        {"Léo (tp1)": YES, "Léo (tp1 (1))": NO},
    ),
    "a checkpoint": ({"Zoé Roux.ipynb": GOOD, "Zoé Roux-checkpoint.ipynb": BAD, "Malo Kerr.py": NO}, BOTH),
    "a lone learner's scratch": ({"Ida/01_points.ipynb": GOOD, "Ida/Untitled1.ipynb": BAD}, {"Ida": YES}),
    "a lone learner's versions": ({"Ida/Version 9/a.py": NO, "Ida/Version 10/a.py": YES}, {"Ida": YES}),
    "unzipped twice": ({"2B/2B/Zoé Roux.py": YES, "2B/2B/Malo Kerr.py": NO}, BOTH),
    "documents": (
        {"Zoé.md": YES, "Malo Kerr.ods": "", "Ida.py": YES, "README.md": "", "liste des élèves.xlsx": ""},
        {"Zoé": None, "Malo Kerr": None, "Ida": YES},
    ),
}
LOOK_ALIKES = {
    "one file name for all": each("devoir", "devoir (1)", "devoir (2)"),
    "an unusual file name for all": each("atout", *(f"atout ({number})" for number in range(1, 6))),
    "numbered namesakes": each("Petit (1)", "Petit (2)", "Roy", "Roy (2)"),
    "hyphens and numbers": each("Anne-Lise Roy", "Anne-Lise Roy 2", "Louis_14", "Jean - Luc"),
    "name, then title": each("Zoé Roux - Dame de pique", "Malo Kerr - Dame de pique", "Ida - TP1"),
    "family name, then first name": each("ROUX - Zoé", "ROUX - Malo", "KERR - Zoé"),
    "number, then name": each("04 - Zoé", "19 - Zoé", "19 - Malo"),
    "a prescribed prefix": each("tp_1_101_zoe", "tp_1_102_malo"),
    "a date": each("lycee_2027_0108_zoe", "lycee_2027_0109_malo"),
    "a class and a date": each("roux_2_0108_tp", "kerr_2_0108_tp"),
    "inside learners' folders": (
        {
            "Zoé Roux/01_points - mien.py": YES,
            "Zoé Roux/01_points - sien.py": YES,
            "Malo Kerr/Fichiers remis/tp1/code/a.py": NO,
            "Malo Kerr/Fichiers remis/tp2/code/a.py": NO,
            "Ida/berg_12_801_a.py": YES,
        },
        BOTH | {"Ida": YES},
    ),
}


def answers(path):
    with open_submissions(path) as handed_in:
        works = [(f"{one.learner} {one.id}".strip(), read_work(one.files, OURS)) for one in handed_in.submissions]
    assert len(dict(works)) == len(works)
    return {name: work.attempts["card_points"].answer.code if work.attempts else None for name, work in works}


@pytest.mark.parametrize("as_zip", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize("layout", PLATFORMS | LOOSE | LOOK_ALIKES)
def test_each_learner_has_one_row_and_their_latest_answer(tmp_path, layout, as_zip):
    files, expected = (PLATFORMS | LOOSE | LOOK_ALIKES)[layout]
    path = write(tmp_path, {"2B.zip": zipped(files)}) / "2B.zip" if as_zip else write(tmp_path / "2B", files)
    assert answers(path) == expected


@pytest.mark.parametrize("layout", PLATFORMS)
def test_a_download_is_found_inside_other_folders(tmp_path, layout):
    files, expected = PLATFORMS[layout]
    assert answers(write(tmp_path, {f"Student Work/{name}": data for name, data in files.items()})) == expected


@pytest.mark.parametrize("layout", ["Forms, with two questions", "Canvas", "Blackboard", "Teams"])
def test_a_whole_download_is_never_one_learners_zip(tmp_path, layout):
    with open_submissions(write(tmp_path, {"all.zip": zipped(PLATFORMS[layout][0]), "Ida.py": YES})) as handed_in:
        work = read_work(handed_in.submissions[0].files, OURS)
    assert not work.attempts and "it holds a whole class" in work.problems[0]


@pytest.mark.parametrize(
    "file",
    [
        "Zoé Roux_assignsubmission_file_Version 99",
        "Zoé Roux_4410_assignsubmission_file_a (9)",
        f"Lab_2_z_roux_attempt_{NIGHT}_b",
        "rouxzoé_4410_882099_a",
    ],
)
@pytest.mark.parametrize(
    ("layout", "place"),
    [
        ("Teams", "Submitted files/Malo Kerr/Cartes/Version 1/{}.py"),
        ("Teams", "Submitted files/Malo Kerr/Cartes/Version 1/{}/Submitted files/Cartes/Version 99/a.py"),
        ("Forms, with the teacher's file name", "{} - Malo Kerr.py"),
        ("Forms, with two questions", FORM + "/Code (File responses)/{} - Malo Kerr.py"),
        ("Canvas", "kerrmalo_LATE_4411_882008_{}.py"),
    ],
)
def test_a_file_named_as_another_platform_would_stays_its_senders(tmp_path, layout, place, file):
    files, expected = PLATFORMS[layout]
    assert answers(write(tmp_path, files | {place.format(file): NO})) == expected


@pytest.mark.parametrize("around", ["", "Seconde B/"])
@pytest.mark.parametrize(
    "files",
    [
        ["Zoé Roux_4410_assignsubmission_file/a.py"],
        [f"{name}_assignsubmission_file_a.py" for name in ("Zoé Roux_1", "Lou Vidal_2", "Noa Kim_3")],
        ["rouxzoé_4410_882099_a.py", "vidallou_4411_882100_a.py"],
    ],
)
def test_among_plain_folders_a_platforms_names_give_no_row_to_a_classmate(tmp_path, around, files):
    work = {"Zoé Roux/a.py": YES, "Lou Vidal/a.py": YES} | {f"Malo Kerr/{file}": NO for file in files}
    found = answers(write(tmp_path, {around + path: text for path, text in work.items()}))
    assert found == {"Zoé Roux": YES, "Lou Vidal": YES, "Malo Kerr": NO}


def test_late_folders_beside_a_download_leave_it_a_class(tmp_path):
    work = {f"TP 1-77/Pupil {name}_{n}_assignsubmission_file/a.py": YES for n, name in enumerate("ABC")}
    found = answers(write(tmp_path, work | {"Zoé Roux/a.py": NO, "Lou Vidal/a.py": NO}))
    assert sorted(found) == ["Lou Vidal", "Pupil A 0", "Pupil B 1", "Pupil C 2", "Zoé Roux"]


def test_a_download_unzipped_into_a_workspace_is_still_a_class(tmp_path):
    files, expected = PLATFORMS["Canvas"]
    assert answers(write(tmp_path, files | {".hearts/workspace.json": "{}"})) == expected


def test_the_teacher_is_told_what_was_joined_kept_apart_or_left_out(tmp_path):
    names = ["Ida.py", "Ida (1).py", "Roy.py", "Roy (2).py", "notes.ods", "README.md"]
    write(tmp_path, {f"2B/{name}": YES for name in names} | {"marks.csv": ""})
    with open_submissions(tmp_path) as handed_in:
        ida, roy, _other_roy = (" ".join(one.notes()) for one in handed_in.submissions)
        assert ida.startswith("Ida.py, Ida (1).py were graded as one learner's work.")
        assert roy.startswith("Roy.py, Roy (2).py bear the same name")
        assert handed_in.warnings()[0].endswith("no learner's: README.md, notes.ods, marks.csv.")


def test_a_hand_in_keeps_its_name_when_the_file_loses_it(tmp_path):
    workspace = Workspace(tmp_path / "work")
    workspace.write(workspace.path("card_points"), YES)
    workspace.record("card_points", Attempt(YES, "passed"))
    path, _left_out = handin.hand_in(workspace.folder, "Zoé N'Diaye")
    data = path.read_bytes()
    with open_submissions(write(tmp_path / "in", {"fichier.zip": data, "fichier (1).zip": data})) as handed_in:
        (submission,) = handed_in.submissions
        assert (
            submission.learner == "Zoé N'Diaye" and len(read_work(submission.files, OURS).history["card_points"]) == 1
        )
    assert list(answers(tmp_path / "in" / "fichier.zip")) == ["Zoé N'Diaye"]

    # The name does not follow the work into a workspace, from which another learner might hand in.
    other = Workspace(tmp_path / "other")
    restore(other, data)
    assert handin.LEARNER not in zipfile.ZipFile(io.BytesIO(handin.zip_bytes(other.folder)[0])).namelist()
