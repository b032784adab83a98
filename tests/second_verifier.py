"""A verifier that follows docs/programmers/proof.md to the letter, with none of our code."""

import base64
import hashlib
import hmac
import itertools
import json
import re

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from tests.command import ROOT

PAGE = (ROOT / "docs/programmers/proof.md").read_text("utf-8")
_RULES = (ROOT / "docs/players/rules.md").read_text("utf-8")
SUSPECTS, WEAPONS, ROOMS = KINDS = [
    re.findall("`(.*?)`", row)
    for row in re.findall(r"^\| (?:suspect|weapon|room)s \|.*", _RULES, re.M)
]
CARDS = [*itertools.chain(*KINDS)]
CARDS_OF = dict(zip(["suspect", "weapon", "room"], KINDS, strict=True))
STARTERS = ["scarlett", "mustard", "white", "green", "peacock", "plum"]
CORNERS = ["conservatory", "kitchen", "lounge", "study"]
TERMS = ["rules_version", "table", "attempt", "seats", "options", "referee_key", "rigged"]
BOARD = re.search("```text\n(.*?)```", PAGE, re.S)[1]
CELLS = {(r, c): mark for r, row in enumerate(BOARD.split()) for c, mark in enumerate(row)}
ARROWS = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}
TEXTS = dict(re.findall(r"^\| `(\w+)`[^|]*\| `([A-Z].*?\.)` \|", PAGE, re.M))
DECK = [
    *(("reveal_card", card, None) for card in CARDS),
    *(("name_card", None, kind) for kind in CARDS_OF),
    *((effect, None, None) for effect in [*TEXTS][2:]),
]


def h(value):
    plain = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256((value if isinstance(value, str) else plain).encode()).digest()


def d(key, label):
    return hmac.digest(key, label.encode(), "sha256")


def below_in(key, label):
    stream = (byte for n in itertools.count() for byte in d(key, f"{label}:{n}"))
    return lambda n: next(byte for byte in stream if byte < 256 - 256 % n) % n


def shuffled(key, label, items):
    below, items = below_in(key, label), list(items)
    return [items.pop(below(len(items))) for _ in range(len(items))]


class Deal:
    """All that the seed decides."""

    def __init__(self, terms, shares, rig=None):
        self.options, self.rig = options, rig = terms["options"], rig or {}
        extracted = hmac.digest(h(terms), bytes.fromhex("".join(shares)), "sha256")
        seed = h(f"clue-rigged:{rig['seed']}") if "seed" in rig else d(extracted, "clue-seed\1")
        self.seed, seats, below = seed, len(terms["seats"]), below_in(seed, "envelope")
        given = [*itertools.chain(*rig.get("hands", []))]
        free = [[card for card in kind if card not in given] for kind in KINDS]
        self.envelope = rig.get("envelope") or [kind[below(len(kind))] for kind in free]
        pack = shuffled(seed, "cards", (c for c in CARDS if c not in self.envelope + given))
        hiding = CORNERS if options["room_cards"] == "corners" else ROOMS
        rooms = sorted(shuffled(seed, "card_rooms", hiding)[: 4 * (seats == 2)])
        self.room_cards = {room: pack.pop(0) for room in rooms}
        spare = (18 - len(rooms)) % seats if "spare_cards" in options else 0
        self.face_up = sorted((pack.pop() for _ in range(spare)), key=CARDS.index)
        hands = [pack[place::seats] for place in shuffled(seed, "dealing", range(seats))]
        self.hands = [sorted(hand, key=CARDS.index) for hand in rig.get("hands", hands)]
        self.weapon_rooms = shuffled(seed, "weapons", ROOMS)[:6]
        self.deck = shuffled(seed, "deck", DECK)
        tied, below = range(seats), below_in(seed, "first")
        while len(tied) > 1:
            dice = {seat: below(6) for seat in tied}
            tied = [seat for seat in tied if dice[seat] == max(dice.values())]
        if options.get("first_turn") == "scarlett":
            played = [seat["character"] for seat in terms["seats"]]
            tied = [played.index(name) for name in STARTERS if name in played]
        self.first = rig.get("first", tied[0])

    def roll(self, n):
        if n < len(self.rig.get("dice", [])):
            return self.rig["dice"][n]
        below = below_in(d(self.seed, "dice"), f"roll:{n}")
        return [1 + below(6) for _ in range(self.options.get("dice", 2))]

    def salt(self, name):
        return d(d(self.seed, "salts"), name).hex()

    def sealed(self, name, cards):
        """Returns the hash of the secret whose salt has this name."""
        kind, *which = name.split(":")
        return h(":".join([f"clue-{kind}", self.salt(name), *which, *cards])).hex()


def steps_on_the_board():
    for (row, column), mark in CELLS.items():
        for arrow, (down, right) in ARROWS.items():
            ahead = row + down, column + right
            if mark in ".123456" and CELLS.get(ahead, "#") in ".123456":
                yield (row, column), ahead
            elif mark == arrow:
                room = ROOMS["abcdhklos".index(CELLS[row - down, column - right])]
                yield from [(room, ahead), (ahead, room)]


STEPS = [*steps_on_the_board()]


class GameOver(Exception):
    """Carries the winner out of the replay."""


class Replay:
    """Plays a game's moves, asserts that each is legal, and gathers the events."""

    def __init__(self, terms, deal, moves):
        self.terms, self.options, self.deal = terms, terms["options"], deal
        self.moves, self.events, self.out, self.called = iter(moves), [], set(), set()
        self.rolls, self.draws = map(deal.roll, itertools.count()), itertools.cycle(deal.deck)
        self.characters = [seat["character"] for seat in terms["seats"]]
        starts = {STARTERS[int(mark) - 1]: cell for cell, mark in CELLS.items() if mark.isdigit()}
        weapons = dict(zip(WEAPONS, deal.weapon_rooms, strict=True))
        self.at = {} if self.options["rules"] == "speed" else starts | weapons
        self.passages = {("study", "kitchen"), ("lounge", "conservatory")}

    def tell(self, kind, /, **fields):
        self.events.append({"type": kind, **fields})

    def round_from(self, seat):
        return [*range(seat, len(self.characters)), *range(seat)]

    def play(self):
        """Returns the winner."""
        for seat, cards in enumerate(self.deal.hands):
            self.tell("hand", seat=seat, cards=cards, salt=self.deal.salt(f"hand:{seat}"))
        try:
            for seat in itertools.cycle(self.round_from(self.deal.first)):
                if seat not in self.out:
                    self.tell("turn", seat=seat)
                    if (last := self.turn(seat)) and last["type"] == "accuse":
                        self.accuse(seat, last)
                    self.called.discard(self.characters[seat])
        except GameOver as over:
            assert next(self.moves, None) is None
            return over.args[0]

    def take(self, seat, *legal):
        while (entry := next(self.moves))["type"] != "played":
            self.events.append(entry)
            if entry["type"] == "abandoned":
                raise GameOver(None)
        assert entry["seat"] == seat and entry["intent"]["type"] in legal
        return entry["intent"]

    def turn(self, seat):
        """Plays a turn, and returns the move that ended it, if one did."""
        token = self.characters[seat]
        if not self.at:
            return self.suggest(seat, self.take(seat, "suggest"), ROOMS)
        if (move := self.take(seat, "roll", self.accusing(token)))["type"] == "accuse":
            return move
        self.tell("rolled", seat=seat, dice=(dice := next(self.rolls)))
        move = self.take(seat, "move", "passage", "stay", self.accusing(token))
        if move["type"] == "accuse":
            return move
        since = len(self.events)
        self.move_or_stay(seat, move, sum(dice))
        if self.options["clue_cards"] and 1 in dice:
            self.draw(seat)
        has_moved = any(event.get("piece") == token for event in self.events[since:])
        is_free = has_moved or token in self.called or "suggest_on_stay" not in self.options
        if self.at[token] in ROOMS and is_free:
            move = self.take(seat, "suggest", "accuse", "end_turn")
            is_suggestion = move["type"] == "suggest"
            return self.suggest(seat, move, [self.at[token]]) if is_suggestion else move
        return self.accusing(token) and self.take(seat, "accuse", "end_turn")

    def accusing(self, token):
        return (self.at[token] in ROOMS or "accuse_from" in self.options) and "accuse"

    def move_or_stay(self, seat, move, steps):
        start, to = self.at[self.characters[seat]], move.get("to")
        if move["type"] == "stay":
            self.tell("stayed", seat=seat)
            self.peek(seat)
        elif move["type"] == "passage":
            assert {(start, to), (to, start)} & self.passages
            self.go(seat, to, "passage")
        else:
            shut, reach, edge = {start, *self.at.values()} - ({*ROOMS} - {start}), set(), {start}
            for _ in range(steps):
                reach |= {there for here, there in STEPS if here in edge} - shut
                edge = reach - {*ROOMS}
            assert (to if to in ROOMS else tuple(to)) in reach
            self.go(seat, to, "walk")

    def go(self, seat, to, how):
        token = self.characters[seat]
        if to != self.at[token]:
            self.called.discard(token)
        self.at[token] = to if to in ROOMS else tuple(to)
        self.tell("moved", piece=token, to=to, how=how)
        self.peek(seat)

    def peek(self, seat):
        if card := self.deal.room_cards.get(room := self.at[self.characters[seat]]):
            salt = self.deal.salt(f"room:{room}")
            self.tell("peeked", seat=seat, room=room, card=card, salt=salt)

    def suggest(self, seat, move, rooms):
        cards = suspect, weapon, room = move["suspect"], move["weapon"], move.get("room", rooms[0])
        assert room in rooms
        self.tell("suggested", seat=seat, suspect=suspect, weapon=weapon, room=room)
        for piece in (suspect, weapon):
            if self.at and self.at[piece] != room:
                self.at[piece] = room
                self.called.add(piece)
                self.tell("moved", piece=piece, to=room, how="suggestion")
        for other in self.round_from(seat)[1:]:
            if held := {*cards} & {*self.deal.hands[other]}:
                self.tell("shown", seat=other, to=seat, card=self.choose(other, held, "show"))
                if "answers" not in self.options:
                    break
            else:
                self.tell("passed", seat=other)
        return self.take(seat, "accuse", "end_turn")

    def accuse(self, seat, move):
        named = {kind: move[kind] for kind in CARDS_OF}
        right = [*named.values()] == self.deal.envelope
        self.tell("accused", seat=seat, **named, right=right)
        if right:
            raise GameOver(seat)
        self.tell("envelope", seat=seat, cards=self.deal.envelope, salt=self.deal.salt("envelope"))
        self.out.add(seat)
        if len(self.out) == len(self.characters):
            raise GameOver(None)

    def choose(self, seat, values, kind="choose"):
        value = self.take(seat, kind)["card" if kind == "show" else "value"]
        assert value in values
        return value

    def reveal(self, card):
        holders = [seat for seat, hand in enumerate(self.deal.hands) if card in hand]
        self.tell("revealed", seat=holders[0] if holders else None, card=card)

    def draw(self, drawer):
        effect, card, kind = next(self.draws)
        name = ("" if card in SUSPECTS else "the ") + str(card).replace("_", " ").title()
        text = TEXTS[effect].replace("NAME", name).replace("KIND", str(kind))
        text = text if self.terms["rules_version"] == 1 else ""
        self.tell("clue_drawn", seat=drawer, effect=effect, text=text, card=card, kind=kind)
        hands, everyone = self.deal.hands, self.round_from(drawer)
        match effect:
            case "reveal_card" | "name_card":
                self.reveal(card or self.choose(drawer, CARDS_OF[kind]))
            case "all_reveal":
                for seat in everyone:
                    self.reveal(self.choose(seat, hands[seat]))
            case "all_show_left":
                for seat, to in itertools.pairwise([*everyone, drawer]):
                    self.tell("shown", seat=seat, to=to, card=self.choose(seat, hands[seat]))
            case "one_reveals":
                self.tell("challenged", seat=drawer, to=(to := self.choose(drawer, everyone[1:])))
                self.reveal(self.choose(to, hands[to]))
            case "all_move":
                for seat in everyone:
                    if seat not in self.out:
                        self.go(seat, self.choose(seat, ROOMS), "clue_card")
            case "new_passage":
                room = self.choose(drawer, ROOMS)
                rooms = sorted({*itertools.chain(*self.passages)} - {room})
                self.passages |= {(room, other) for other in rooms}
                self.tell("passage_opened", seat=drawer, room=room, rooms=rooms)


def verify(record):
    """Asserts that a record's events follow from its shares and moves, and returns its code."""
    _, started, *events, ended = map(json.loads, record.splitlines())
    terms = {field: started[field] for field in TERMS}
    members = (member for seat in terms["seats"] for member in seat["members"])
    givers = [None, *(member["name"] for member in members if member["share"])]
    deal = Deal(terms, ended["shares"], ended["rig"])
    replay = Replay(terms, deal, ended["moves"])
    assert started == {
        **terms,
        **({"face_up": deal.face_up} if deal.face_up else {}),
        "type": "started",
        "you": None,
        "hand_sizes": [*map(len, deal.hands)],
        "tokens": {piece: [*at] for piece, at in replay.at.items() if piece in SUSPECTS},
        "weapons": {piece: at for piece, at in replay.at.items() if piece in WEAPONS},
        "card_rooms": [*deal.room_cards],
        "envelope_hash": deal.sealed("envelope", deal.envelope),
        "hand_hashes": [deal.sealed(f"hand:{seat}", it) for seat, it in enumerate(deal.hands)],
        "room_hashes": {r: deal.sealed(f"room:{r}", [it]) for r, it in deal.room_cards.items()},
        "commitments": [
            h(["clue-share", terms, giver, share]).hex()
            for giver, share in zip(givers, ended["shares"], strict=True)
        ],
        "signature": started["signature"],
    }
    assert replay.play() == ended["winner"] and replay.events == events
    opened = [ended[field] for field in ("envelope", "salt", "hands", "room_cards")]
    assert opened == [deal.envelope, deal.salt("envelope"), deal.hands, deal.room_cards]

    hidden = {"shown": {"card": None}, "peeked": {"card": None, "salt": None}}
    watched = [
        e | hidden.get(e["type"], {}) for e in events if e["type"] not in ("hand", "envelope")
    ]
    digest = h(["clue-game", [started, *watched, ended | {"game_hash": "", "signature": ""}]])
    assert digest.hex() == ended["game_hash"]
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(started["referee_key"]))
    key.verify(bytes.fromhex(started["signature"]), h(["clue-start", started | {"signature": ""}]))
    key.verify(bytes.fromhex(ended["signature"]), digest)
    return "-".join(re.findall("....", base64.b32encode(digest[:15]).decode()))
