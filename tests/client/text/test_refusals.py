"""Refusals and verdicts are English for a script, and translated for a person."""

import json

import pytest

from clue_client import Abandon, Audit, Pick, Refusal, Start
from clue_client.text.story import proof, proof_details
from clue_client.text.translator import translator_for
from clue_client.ui.pipe import as_line
from tests.live import until


async def test_a_refusal_is_translated_after_it_has_crossed_the_wire(live):
    ann = await live.open()
    bob = await live.join(ann, "Bob")
    await ann.send(Pick("plum"))
    with pytest.raises(Refusal) as refused:
        await bob.send(Pick("plum"))
    assert str(refused.value) == "Ann has picked Professor Plum. Pick another."
    assert "Ann ya ha elegido a Mora." in translator_for("es")(str(refused.value))


async def test_a_verdict_is_one_plain_line_with_the_rest_in_its_proof(live):
    ann = await live.open()
    await live.join(ann, "Bob")
    await ann.send(Start())
    await until(ann, lambda view: view.started)
    await ann.send(Abandon())
    audit = await ann.next(Audit)
    german = translator_for("de")
    assert german(proof(audit)) == "Faires Spiel: Die Verteilung und jeder Zug wurden geprüft."
    assert german(proof_details(audit)[0]).startswith("Faires Spiel, vorzeitig beendet: Umschlag")
    piped = json.loads(as_line(audit))
    assert piped["summary"] == "Fair game, ended early: envelope, deal and 0 answers check out."
    assert piped["reason"] == "{verdict}: {checked} check out."
    assert piped["values"].keys() == {"verdict", "checked"}
