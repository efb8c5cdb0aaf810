"""Playing at a table without a browser: the same messages in, the same pictures out."""

import json

from hearts import parse_cards


class Sitter:
    def __init__(self, table):
        self.table = table

    @property
    def picture(self):
        return json.loads(json.dumps(self.table.picture, allow_nan=False))

    @property
    def phase(self):
        return self.table.picture["phase"]

    @property
    def round(self):
        return self.table.game.round

    def do(self, action, **details):
        self.table._handle_custom_msg({"do": action, "move": self.table.picture["move"], **details}, [])
        assert not self.table.picture.get("failed"), self.table.picture["notice"]
        return self

    def play(self, text):
        return self.do("play", card=list(*parse_cards(text)))

    def move(self):
        """Make the first move that the table offers."""
        cards = [[card["rank"], card["suit"]] for card in self.table.picture["hand"] if card["playable"]]
        if self.phase == "pass":
            return self.do("pass", cards=cards[:3])
        if self.phase == "play":
            return self.do("play", card=cards[0])
        return self.do({"bots": "step", "round_over": "next_round"}[self.phase])

    def play_on(self, until="game_over"):
        for _ in range(5000):
            if self.phase in (until, "game_over", "paused"):
                return self
            self.move()
        raise AssertionError("The game does not end.")

    def owners(self):
        rules = self.do("panel", name="rules").picture["panel"]["rules"]
        self.do("panel", name=None)
        return {rule["name"]: rule["owner"] for rule in rules}
