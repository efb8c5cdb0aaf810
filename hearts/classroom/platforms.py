"""How Moodle, Canvas, Blackboard, Teams and Google Forms name the files of a download. Only paths are looked at."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from hearts.classroom.file_names import COPY, MOMENT, is_full_name, is_lesson, says_nothing, stem
from hearts.classroom.roster.names import plain_name, words_of

Parts = tuple[str, ...]

MAX_DEPTH = 4  # Of the folders in which a download is looked for.
MOODLE = re.compile(r"(?P<learner>[^/]*?)_(?P<id>[0-9]+)_assignsubmission_[a-z]+_?(?P<file>.*)")
NO_GROUP = re.compile(r"(?P<learner>[^/_]+)(?P<id>)_assignsubmission_[a-z]+_?(?P<file>.*)")  # Moodle's default group.
CANVAS = re.compile(
    r"(?:(?P<learner>[\w-]+?)_)??(?P<late>LATE_|late_)?(?P<id>[0-9]+|anon_[^\W_]{5})_"
    r"(?:(?P<upload>[0-9]{3,})_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
)
DATE = re.compile(r"20[0-9]{2}([0-9]{4})?")
BLACKBOARD = re.compile(rf"(?i)(?P<who>.+?)_(?:attempt|tentative)_(?P<moment>{MOMENT.pattern})(?:\.txt|_(?P<file>.+))")
SUBMITTED = ("submitted files", "fichiers envoyes", "fichiers remis", "fichiers soumis")
WORKING = ("working files", "fichiers de travail")
FORMS_FOLDER = "(File responses)"  # In French too.


class Owner(NamedTuple):
    """Whose a file is. `key` tells learners apart, and `parts` is the file's path in their submission."""

    key: str
    learner: str
    id: str
    parts: Parts
    is_late: bool = False
    is_draft: bool = False  # The learner worked on it, and did not hand it in.
    is_receipt: bool = False  # The platform wrote it.
    folder: Parts = ()  # Where the download is.


Owners = dict[Parts, Owner]


def owners(paths: Sequence[Parts], title: str = "", guess: bool = True) -> Owners:
    """The owner of each path that a platform named. `title` is the name of the folder or the zip that holds them.

    Without `guess`, names that a learner could have given to their own files are left alone.
    """
    moodle, found = _moodle(paths), Owners()
    for depth in range(MAX_DEPTH):
        folders = defaultdict[Parts, list[Parts]](list)
        for path in paths:
            if len(path) > depth and path not in found and "/" not in path[0]:
                folders[path[:depth]].append(path[depth:])
        for folder, inside in folders.items():
            is_forms = FORMS_FOLDER in (folder[-1] if folder else title)
            may_be_forms = is_forms or (guess and (not folder or len(inside) == len(paths)))
            here = _likeliest(inside, folder, is_forms, may_be_forms)
            # One learner may name a file as Moodle would, to pass for a classmate. If most do, it is Moodle's work.
            marked = {path: owner for path, owner in here.items() if (*folder, *path) in moodle}
            if 2 * _count(marked) > _count(here):
                rest = [path for path in inside if (*folder, *path) not in moodle]
                here = _likeliest(rest, folder, is_forms, may_be_forms)
            # One learner's files in a folder of their own keep that folder's name.
            if not folder or is_forms or _count(here) > 1:
                found |= {(*folder, *path): owner._replace(folder=folder) for path, owner in here.items()}
    return _but_for_impostors(moodle | found, paths)


def _but_for_impostors(found: Owners, paths: Sequence[Parts]) -> Owners:
    """Among plain folders, what one holds is its learner's, even under names that a platform could have given."""
    depth = len(os.path.commonprefix([path[:-1] for path in paths]))
    inside = defaultdict[str, Owners](dict)
    for path, owner in found.items():
        inside[path[depth]][path] = owner
    plain = {path[depth] for path in paths if len(path) > depth + 1 and not says_nothing(path[depth])} - inside.keys()
    for folder, here in inside.items():
        is_like_the_rest = is_full_name(folder) and any(map(is_full_name, plain))
        is_download = all(len(owner.folder) > depth for owner in here.values())
        names_one = not set(map(plain_name, plain)).isdisjoint(plain_name(owner.learner) for owner in here.values())
        if is_download and len(plain) >= len(inside) and (is_like_the_rest or names_one and _count(here) <= len(plain)):
            found = {path: owner for path, owner in found.items() if path not in here}
    return found


def is_a_class(paths: Sequence[Parts]) -> bool:
    return _count(owners(paths, guess=False)) > 1


def _count(found: Owners) -> int:
    return len({owner.key for owner in found.values()})


def _likeliest(paths: Sequence[Parts], folder: Parts, is_forms: bool, may_be_forms: bool) -> Owners:
    """The platform that accounts for most files, so that one learner's odd name does not decide for the class."""
    readings = [_blackboard(paths), _canvas(paths), _teams(paths, folder)]
    if may_be_forms:
        readings.insert(0 if is_forms else len(readings), _google_forms(paths, folder, is_forms))
    return max(readings, key=len)


def _moodle(paths: Sequence[Parts]) -> Owners:
    """`Full name_NUMBER_assignsubmission_file/FILE`, or the same without the folder."""
    found = {}
    for path in paths:
        for place, part in enumerate(path):
            if match := MOODLE.match(part) or NO_GROUP.match(part):
                parts = tuple(filter(None, (match["file"], *path[place + 1 :])))
                parts = parts if parts and "/" not in path[0] else path
                key = match["id"] or match["learner"]
                found[path] = Owner(key, match["learner"].strip(), match["id"], parts, folder=path[:place])
                break
    return found


def _canvas(paths: Sequence[Parts]) -> Owners:
    """`familyfirst_LATE_USER_UPLOAD_FILE`. A user's number has one name, and an upload's number one user."""
    found, uploads = {}, set()
    for path in paths:
        if match := CANVAS.fullmatch(path[0]):
            learner, number = match["learner"] or "", match["id"]
            if learner == learner.lower() and (learner or number.startswith("anon")):
                parts = (match["file"] or match["typed"], *path[1:])
                found[path] = Owner(
                    f"{learner} {number}", learner or "anon", number, parts, is_late=bool(match["late"])
                )
                uploads.add((number, match["upload"] or number))
    users = {(owner.id, owner.learner) for owner in found.values()}
    if len(dict(users)) < len(users) or len({upload for _user, upload in uploads}) < len(uploads):
        return {}
    # A class that was told how to name its files gives that shape too: "tp_1_101_zoe", "lycee_2026_1103_zoe".
    if all(says_nothing(name) for _number, name in users) or (len(users) == 1 and DATE.fullmatch(min(users)[0])):
        return {}
    return found


def _blackboard(paths: Sequence[Parts]) -> Owners:
    """`Assignment_user_attempt_MOMENT_FILE`, and a receipt `Assignment_user_attempt_MOMENT.txt` for each attempt."""
    matches = {path: match for path in paths if (match := BLACKBOARD.fullmatch(path[0]))}
    prefixes = {match["who"] for match in matches.values()}
    # An assignment's name and a user's may both hold underscores, so the user's is what the others do not share.
    shared = 0
    for words in zip(*(prefix.split("_")[:-1] for prefix in prefixes), strict=False):
        if len(set(words)) > 1:
            break
        shared += 1
    found = {}
    for path, match in matches.items():
        user = match["who"].split("_", shared)[-1]
        parts = (match["moment"], match["file"] or path[0], *path[1:])
        found[path] = Owner(match["who"], user, "", parts, is_receipt=not match["file"])
    return found


def _teams(paths: Sequence[Parts], folder: Parts) -> Owners:
    """`Submitted files/Full name/Assignment/Version N/FILE`, beside `Working files/Full name/Assignment/FILE`."""
    tops = defaultdict[str, list[Parts]](list)
    for path in paths:
        if len(path) > 3:
            tops[path[0]].append(path)
    submitted = [top for top in tops if plain_name(top) in SUBMITTED]
    working = [top for top in tops if plain_name(top) in WORKING]
    if not submitted and len({path[0] for path in paths}) == len(tops) == 2:  # In another language, the shape tells.
        submitted = [top for top, inside in tops.items() if _has_versions(inside)]
        working = [top for top in tops if top not in submitted]
        learners = [{path[1] for path in inside} for inside in tops.values()]
        if not working or len(set.intersection(*learners)) < 2:
            return {}
    if all(says_nothing(path[1]) for top in submitted for path in tops[top]):
        return {}
    return {
        path: Owner("/".join((*folder, path[1])), path[1], "", (path[0], *path[2:]), is_draft=path[0] in working)
        for path in paths
        if len(path) > 2 and path[0] in submitted + working
    }


def _has_versions(paths: Sequence[Parts]) -> bool:
    return all(len(path) > 4 and re.fullmatch(r"[^\W\d]+ [0-9]+", path[3]) for path in paths)


def _google_forms(paths: Sequence[Parts], folder: Parts, is_certain: bool) -> Owners:
    """`FILE - Full name.EXTENSION`. Learners also write "Their name - Title", so outside its folder it takes a sign."""
    halves = {}
    for path in paths:
        file, dash, name = (stem(path[0]) if len(path) == 1 else path[0]).rpartition(" - ")
        name = COPY.sub("", name).strip()
        if dash and name and (is_certain or not says_nothing(name)):
            halves[path] = (COPY.sub("", file), name)
    if not is_certain:
        plain = {(file, name) for file, name in halves.values() if _is_not_anothers(file, name)}
        senders = Counter(file for file, _name in plain)
        if not any(senders[file] > 1 or is_lesson(file) or words_of(file) & words_of(name) for file, name in plain):
            return {}
        known, uses = {name for _file, name in plain}, Counter(name for _file, name in set(halves.values()))
        known |= {name for file, name in halves.values() if _moodle([(file,)])}  # Or it would go to the name in front.
        halves = {path: (file, name) for path, (file, name) in halves.items() if name in known or uses[name] == 1}
        if 2 * len(halves) <= len({path[0] for path in paths}):
            return {}
    # Each question of a form has its own folder, inside the form's.
    return {path: Owner("/".join((*folder[:-1], name)), name, "", path) for path, (_file, name) in halves.items()}


def _is_not_anothers(file: str, name: str) -> bool:
    """Whether what stands before the dash could not be another learner's name or number."""
    return any(map(str.isalpha, file)) and says_nothing(" ".join(words_of(file) - words_of(name)))
