from hearts.workspace.handin import hand_in

__all__ = ["hand_in"]
