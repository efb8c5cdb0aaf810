from hearts.coach.authoring import Exercise


def binary_search(ranks, rank):
    start, end = 0, len(ranks) - 1
    while start <= end:
        middle = (start + end) // 2
        if ranks[middle] == rank:
            return True
        if ranks[middle] < rank:
            start = middle + 1
        else:
            end = middle - 1
    return False


exercise = Exercise(
    binary_search,
    task="`ranks` is sorted from low to high. Fill in the blanks, so that this binary search says whether it "
    "holds `rank`.",
    starter="""\
def binary_search(ranks, rank):
    start, end = 0, len(ranks) - 1
    while ...:
        middle = ...
        if ranks[middle] == rank:
            return ...
        if ranks[middle] < rank:
            start = ...
        else:
            end = ...
    return False
""",
    examples=[([2, 5, 9, 12], 9), ([2, 5, 9, 12], 7)],
    cases=[
        ([], 8),
        ([8], 8),
        *[([3, 4, 6, 10, 11, 13], rank) for rank in range(2, 15)],
        # Too long for a search that does not halve.
        *[f">>> binary_search(range(3, 10**7, 7), {n})" for n in (1_000_002, 9_000_001)],
        ">>> sum(binary_search(range(3, 10**9, 7), n) for n in range(0, 10**9, 1_999_999))",
        ">>> ranks = sorted(n**3 % 400_009 for n in range(30_000)) + [10**18]\n"
        ">>> sum(binary_search(ranks, n) for n in range(0, 400_000, 997))",
    ],
    forbid=["in", "index", "count"],
    hints=["The rank can only be between the indexes `start` and `end`, both included."],
    points=4,
)


@exercise.mistake("last_card", "When `start` equals `end`, one card is still to be looked at.")
def stops_too_soon(ranks, rank):
    start, end = 0, len(ranks) - 1
    while start < end:
        middle = (start + end) // 2
        if ranks[middle] == rank:
            return True
        if ranks[middle] < rank:
            start = middle + 1
        else:
            end = middle - 1
    return False


@exercise.also_right
def with_the_width(ranks, rank):
    start, end = 0, len(ranks) - 1
    while end - start >= 0:
        middle = start + (end - start) // 2
        if ranks[middle] == rank:
            return True
        if ranks[middle] < rank:
            start = middle + 1
        else:
            end = middle - 1
    return False
