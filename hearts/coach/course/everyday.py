"""What an answer may take from a library and raise no doubt: none of it reads or runs code that is given as a text."""

import hearts.rules

PLAIN_MODULES = {"math", "random", "itertools"}
WHOLE_MODULES = PLAIN_MODULES | {"__future__", "bisect", "heapq"}
NUMBER_LIBRARIES = {"matplotlib", "numpy", "pandas"}  # They can call a method that is named by a text.
PLAYS = {"Game", "Round", "Robots", "compare", "make", "play_game", "play_round", "round_at", "simulate"}
PLAYS |= {"Rules", "house_rules"}
IN_THE_LESSONS = " ".join([*PLAYS, "by_suit card_label Trick View borrow"])
NAMES = {
    "abc": "ABC abstractmethod",
    "collections": "Counter OrderedDict defaultdict deque namedtuple Callable Iterable Iterator Mapping Sequence",
    "copy": "copy deepcopy",
    "dataclasses": "dataclass field",
    "datetime": "date datetime time timedelta",
    "decimal": "Decimal",
    "enum": "Enum IntEnum auto",
    "fractions": "Fraction",
    "functools": "cache cmp_to_key lru_cache partial reduce total_ordering",
    "operator": "add eq ge gt itemgetter le lt mul ne neg sub truediv",
    "re": "I IGNORECASE compile escape findall finditer fullmatch match search split sub",
    "statistics": "fmean mean median mode multimode pstdev pvariance stdev variance",
    "string": "ascii_letters ascii_lowercase ascii_uppercase digits punctuation whitespace",
    "time": "perf_counter sleep time",
    "typing": "Any Callable Dict Iterable Iterator List Optional Self Sequence Set Tuple Union",
    # The kit's other names may do an exercise's work, or lead to code that imports or runs anything.
    "hearts": " ".join([*hearts.__all__, *hearts.rules.__all__, IN_THE_LESSONS, "* is_card"]),
}


def is_everyday(path: str) -> bool:
    """Whether a module's name, such as `collections.deque`, is of those. A module by itself could give any."""
    package, *inside = path.split(".")
    if package in WHOLE_MODULES | NUMBER_LIBRARIES:
        return True
    return bool(inside) and inside[-1] in NAMES.get(package, "").split()
