from hearts.coach.authoring import Exercise


class Node:
    def __init__(self, rank, left=None, right=None):
        self.rank = rank
        self.left = left
        self.right = right


def tree_holds(tree, rank):
    if tree is None:
        return False
    if rank == tree.rank:
        return True
    if rank < tree.rank:
        return tree_holds(tree.left, rank)
    return tree_holds(tree.right, rank)


HAND = Node(8, Node(4, Node(2), Node(6)), Node(13, Node(10)))

exercise = Exercise(
    tree_holds,
    task="In a binary search tree, a node has the lower ranks on its left and the higher ones on its right. Say "
    "whether this one holds `rank`, with a recursive function. The empty tree is `None`.",
    given=[Node],
    examples=[">>> tree = Node(9, Node(5), Node(12))\n>>> tree_holds(tree, 12), tree_holds(tree, 7)\n(True, False)"],
    cases=[
        (None, 5),
        (HAND, 6),
        (HAND, 11),
        ">>> [rank for rank in range(2, 15) if tree_holds(HAND, rank)]",
        *[(Node(3, None, Node(14, Node(7, Node(5), Node(11, Node(9))))), rank) for rank in range(2, 15)],
        ">>> tree = None\n>>> for rank in range(60): tree = Node(rank, tree)\n>>> tree_holds(tree, 0)",
    ],
    forbid=["for", "while"],
    hints=["Compare `rank` with the root's: only one subtree can hold it."],
    points=3,
)


@exercise.mistake("wrong_side", "The lower ranks are on the left.")
def swaps_sides(tree, rank):
    if tree is None:
        return False
    if rank == tree.rank:
        return True
    return swaps_sides(tree.right if rank < tree.rank else tree.left, rank)


@exercise.also_right
def one_call(tree, rank):
    if tree is None:
        return False
    child = tree.left if rank < tree.rank else tree.right
    return rank == tree.rank or one_call(child, rank)
