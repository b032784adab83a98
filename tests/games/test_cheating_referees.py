"""The real server, altered to cheat, against the real client."""

import pytest
from msgspec.structs import astuple, replace

from clue_client import Abandon, Accuse, Audit, Notice, Prompt, Rig, Roll, Start, Stay, Suggest
from clue_client.connection.table import seat_of
from clue_client.storage.memos import Drew
from clue_client.text.story import proof_details, sentences
from clue_protocol.cards import SUSPECTS
from clue_protocol.fairness.audit import audit_record
from clue_protocol.fairness.record import write_record
from clue_protocol.match import Match, Outcome
from clue_protocol.rules import begin
from clue_protocol.rules.game import Answering, Closing, Rolling
from clue_protocol.rules.legal import may
from clue_protocol.wire import codec
from clue_protocol.wire import events as e
from clue_protocol.wire.messages import Committed
from clue_server.referee import seed_exchange, state
from tests.live import move, play_out, refused
from tests.offline import new_match, played_out

SEEDED = Rig(seed=1)


def altering(game, **fields):
    game = replace(game, **fields)
    return replace(game, may=may(game))


def other_envelope(setup):
    suspect, weapon, room = setup.envelope
    return next(s for s in SUSPECTS if s != suspect), weapon, room


class Stacked(Match):
    """Deals as it likes, and commits to that."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        characters = self.game.characters
        self.game, opening = begin(self.stack(self.game.setup), characters, self.terms.options)
        self.events = [self._started(), *opening]


class StackedDeal(Stacked):
    def stack(self, setup):
        return replace(setup, hands=setup.hands[::-1])


class StackedDeck(Stacked):
    def stack(self, setup):
        return replace(setup, deck=setup.deck[1:] + setup.deck[:1])


class OneLoadedRoll(Stacked):
    def stack(self, setup):
        rolls = [setup.dice(roll) for roll in range(4)]
        return replace(setup, loaded_dice=(*rolls[:3], (rolls[3][0] % 6 + 1, 6)))


class SwappedEnvelope(Match):
    def _ended(self, winner):
        setup = self.game.setup
        self.game = replace(self.game, setup=replace(setup, envelope=other_envelope(setup)))
        return super()._ended(winner)


class Once(Match):
    """Tells one lie, at its first chance."""

    lied = False

    def judge(self, entry):
        outcome = super().judge(entry)
        if not self.lied and isinstance(entry, e.Played) and (lie := self.lie(*astuple(outcome))):
            self.lied = True
            return lie if isinstance(lie, Outcome) else Outcome(*lie)
        return outcome


class FalsePass(Once):
    def lie(self, entry, game, events):
        if isinstance(game.step, Answering):
            return entry, altering(game, step=Closing()), [*events, e.Passed(game.waiting)]
        return None


class ShownButNotHeld(Once):
    def lie(self, entry, game, events):
        if isinstance(events[-1], e.Shown):
            hand = game.setup.hands[entry.seat]
            card = next(card for card in game.setup.hands[game.turn] if card not in hand)
            played = replace(entry, intent=replace(entry.intent, card=card))
            return played, game, [e.Shown(entry.seat, game.turn, card)]
        return None


class RightCalledWrong(Once):
    def lie(self, entry, game, events):
        if isinstance(entry.intent, Accuse):
            turn = (entry.seat + 1) % len(game.characters)
            game = altering(game, step=Rolling(), turn=turn, out=frozenset({entry.seat}))
            return entry, game, [replace(events[0], right=False), e.Turn(turn)]
        return None


class MoveNeverSent(Once):
    def lie(self, entry, game, events):
        if entry.by == "Bob" and isinstance(entry.intent, Suggest):
            suspect = next(s for s in SUSPECTS if s != entry.intent.suspect)
            return Match.judge(self, replace(entry, intent=replace(entry.intent, suspect=suspect)))
        return None


class RashStandIn(Once):
    def lie(self, entry, game, events):
        if self.game.may.accuse:
            wrong = Accuse(*other_envelope(game.setup))
            return Match.judge(self, replace(entry, agent="stand_in", intent=wrong))
        return None


class FewerChoices(Match):
    @property
    def prompt(self):
        honest = super().prompt
        return replace(honest, may=replace(honest.may, move=honest.may.move[1:]))


@pytest.fixture
async def short(live):
    """A lie can leave a game that nobody can solve, so these are cut short."""
    await live.start(limits={"game_moves": 400})
    return live


@pytest.mark.parametrize(
    ("cheat", "named"),
    [
        (SwappedEnvelope, "The envelope was swapped"),
        (StackedDeal, "The deal was stacked"),
        (OneLoadedRoll, "A roll was loaded. On turn 4"),
        (StackedDeck, "The Clue deck was stacked"),
        (FalsePass, "A pass was false"),
        (ShownButNotHeld, "A card was shown that was not held"),
        (RightCalledWrong, "A right accusation was called wrong"),
        (RashStandIn, "A stand-in accused wrongly"),
    ],
)
async def test_a_cheat_is_caught_and_named(short, monkeypatch, cheat, named):
    monkeypatch.setattr(state, "Match", cheat)
    tables = await short.lobby(2, bots=1, clue_cards=cheat is StackedDeck, rig=SEEDED)
    await tables[0].send(Start())
    for audit in await play_out(tables):
        assert (audit.ok, audit.verdict) == (False, "false")
        assert named in audit.problems[0] and named in audit.summary
        with open(audit.record, "rb") as record:
            assert not audit_record(record.read())[0].ok


async def test_a_move_that_the_player_never_sent(short, monkeypatch):
    monkeypatch.setattr(state, "Match", MoveNeverSent)
    _, bobs = await play_out(await short.game(2, bots=1, rig=SEEDED, rules="speed"))
    assert '"suggest" in your name that you never sent' in bobs.summary


async def test_a_prompt_that_hides_a_move(short, monkeypatch):
    monkeypatch.setattr(state, "Match", FewerChoices)
    for audit in await play_out(await short.game(2, rig=SEEDED)):
        assert "offered other moves than the rules allow" in audit.summary


async def test_a_share_that_is_ignored_once_it_is_opened(short, monkeypatch):
    def without_bobs(terms, shares, *rest):
        return Match(terms, [*shares[:2], "0" * 64], *rest)

    monkeypatch.setattr(state, "Match", without_bobs)
    ann, bob = await short.lobby(2)
    await ann.send(Start())
    notice, audit = await bob.next(Notice), (await play_out([ann, bob]))[1]
    assert "share of the seed was ignored" in notice.message
    assert "share of the seed was ignored" in audit.summary
    plain = "The referee ignored your part in the shuffle."
    assert sentences(notice, bob.view) == [f"Warning: {plain}"]
    assert sentences(audit, bob.view) == [f"NOT FAIR: {plain}"]
    assert audit.summary in proof_details(audit)


async def test_a_share_is_not_opened_unless_its_commitment_is_listed(short, monkeypatch):
    honest = seed_exchange.request

    def request(deal):
        asked = honest(deal)
        if isinstance(asked, Committed):
            return replace(asked, commitments=(*asked.commitments[:2], "0" * 64))
        return asked

    monkeypatch.setattr(seed_exchange, "request", request)
    ann, bob = await short.lobby(2)
    await ann.send(Start())
    assert "ignored your part" in (await bob.next(Notice)).message


async def test_a_deal_thrown_away_and_retried(short, monkeypatch):
    honest = seed_exchange.contribute

    def contribute(state, guest, given):
        state = honest(state, guest, given)
        thrown_away = state.phase == "playing" and state.attempts == 1
        return replace(state, phase="lobby", game=None) if thrown_away else state

    monkeypatch.setattr(seed_exchange, "contribute", contribute)
    ann, bob = await short.lobby(2)
    await ann.send(Start())
    await ann.settled()
    await ann.send(Start())
    assert "1 deal at this table never finished" in (await bob.next(Notice)).message
    for audit in await play_out([ann, bob]):
        assert audit.discarded == 1 and "after 1 discarded deal" in audit.summary
    assert len({memo.share for memo in seat_of(bob).memos if isinstance(memo, Drew)}) == 2


async def test_a_hand_that_is_not_the_committed_one_is_noticed_at_once(short, monkeypatch):
    class WrongHand(Match):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            self.events[1] = replace(self.events[1], cards=self.events[2].cards)

    monkeypatch.setattr(state, "Match", WrongHand)
    ann, _ = await short.lobby(2)
    await ann.send(Start())
    assert "Your hand is not the one" in (await ann.next(Notice)).message


async def test_a_game_that_is_never_opened_is_not_verified(short):
    ann, _ = await short.game(2)
    await short.stop()
    (short.settings.data / "tables.sqlite3").unlink()
    await short.start()
    audit = await ann.next(Audit)
    assert (audit.ok, audit.verdict) == (False, "not_verified")
    assert "fair" not in audit.summary.lower()


async def test_a_story_that_changes_when_the_client_comes_back(short):
    """The client forgot nothing by restarting, though the second story is a true one."""
    ann, bob = await short.game(2, rig=replace(SEEDED, first=0))
    await move(ann, Roll())
    await move(ann, Stay())
    await bob.next(Prompt)
    await short.drop(bob), await short.drop(ann)
    await short.server.context.store.commit([("DELETE FROM moves WHERE number = 1", ())])
    await short.restart()
    tables = [await short.join(ann, name) for name in ("Ann", "Bob")]
    assert "told this game differently" in (await play_out(tables))[1].summary


def test_different_stories_give_different_codes():
    """Each story is true to the same deal, so each audit passes: only the codes tell."""
    stories = [played_out(new_match(), seed, moves=20).events for seed in (1, 2)]
    audits = [audit_record(write_record(story))[0] for story in stories]
    assert stories[0][0] == stories[1][0] and all(audit.ok for audit in audits)
    assert audits[0].code != audits[1].code
    assert len(audits[0].code.replace("-", "")) * 5 >= 120


def told_again(server, invite, guest, events):
    table = server.tables._loaded[invite[-12:]]
    table._here[guest].tell([codec.pack(event) for event in events])


@pytest.mark.parametrize("as_seat", [0, None])
@pytest.mark.parametrize("tellings", [1, 2])
async def test_a_lie_is_not_undone_by_telling_the_true_game_afterwards(short, as_seat, tellings):
    ann, bob = await short.game(2, rig=replace(SEEDED, first=1))
    true = short.server.tables._loaded[ann.invite[-12:]].referee.game.events
    lie = [*e.seen_by(0, true), e.Revealed(1, true[1].cards[0])]
    told_again(short.server, ann.invite, 1, [*lie * tellings, *e.seen_by(as_seat, true)])
    await bob.send(Roll())
    await ann.send(Abandon())
    assert not (await ann.next(Audit)).ok
    assert not (await (await short.join(ann, "Ann")).next(Audit)).ok, "nor by a restart"


async def test_a_refused_move_cannot_be_played_later_in_your_name(short):
    ann, bob = await short.game(2, rig=replace(SEEDED, first=0))
    with refused("not_your_turn"):
        await bob.send(Roll())
    await move(ann, Roll()), await move(ann, Stay())
    table = short.server.tables._loaded[ann.invite[-12:]]
    await table.handle(2, table._here[2], Roll())
    await ann.send(Abandon())
    assert "never sent" in (await bob.next(Audit)).summary
