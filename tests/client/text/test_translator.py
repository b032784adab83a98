"""Phrases in each language: their grammar, their way over the wire, and the catalogues."""

import datetime
import pickle
import re
import subprocess
import sys

import pytest
from markupsafe import Markup, escape

from clue_client import Refusal
from clue_client.actions.catalogue import ACTIONS, find_action
from clue_client.actions.dispatch import Dispatcher
from clue_client.actions.options import VALUES
from clue_client.detective import narrow_percent, percent
from clue_client.environment import default_profile
from clue_client.table.lobby import language_row
from clue_client.table.options import BOT_LEVELS
from clue_client.table.ways_to_play import WAYS
from clue_client.text import story
from clue_client.text.catalogues import best_language, languages
from clue_client.text.keywords import keywords
from clue_client.text.translator import translator_for
from clue_protocol.cards import label, the
from clue_protocol.errors import Unreadable
from clue_protocol.phrases import joined, msg, plural
from clue_protocol.spelling import plain
from clue_protocol.text import clean_name, listed
from clue_protocol.wire import codec
from clue_protocol.wire.intents import HandOver
from clue_protocol.wire.messages import Error
from scripts import translations

es, fr, de = map(translator_for, ("es", "fr", "de"))
each_language = pytest.mark.parametrize("language", languages()[1:])


@pytest.fixture(scope="module")
def template():
    return translations.extract()


@each_language
def test_no_translation_is_missing_or_stale(template, language):
    catalogue = translations.read(language)
    assert translations.missing(catalogue, template) == []
    assert translations.stale(catalogue, template) == []


@each_language
def test_every_translation_fits_its_values(language):
    assert translations.mismatches(translations.read(language)) == []


def test_a_percentage_is_written_as_each_language_writes_it_except_in_a_cell():
    assert [percent(0.25), percent(0.001), percent(0.999)] == ["25%", "<1%", ">99%"]
    assert {" ".join(t(percent(0.25)).split()) for t in (es, fr, de)} == {"25 %"}
    assert (de(percent(0.999)), de(narrow_percent(0.999))) == (">99\xa0%", ">99%")


def test_french_needs_no_elision_before_a_name():
    """A name may begin with a vowel, and "de Ann" would then have to be "d’Ann"."""
    before_a_name = re.compile(r"\b(de|\w*que) \{(names?|owner|to|who|other|character)\}")
    assert [it.id for it in translations.read("fr") if before_a_name.search(str(it.string))] == []


def test_the_checks_find_each_kind_of_fault(template):
    catalogue = translations.read("de")
    catalogue["You won!"].string = ""
    catalogue.add("Gone.", "Weg.")
    assert "You won!" in translations.missing(catalogue, template)
    assert "Gone." in translations.stale(catalogue, template)
    for wrong in ("Niemand.", "{card} {name}", "{card:genitive}", "{card"):
        catalogue["Nobody holds {card}."].string = wrong
        assert len(translations.mismatches(catalogue)) == 1


def test_the_translation_chooses_each_cards_form():
    crime = story.crime(("plum", "rope", "conservatory"))
    assert crime == "Plum with the Rope in the Conservatory"
    assert es(crime) == "Mora con la Cuerda en el Invernadero"
    assert de(crime) == "Bloom mit dem Seil im Wintergarten"
    assert de(pickle.loads(pickle.dumps(crime))) == de(crime)
    rooms = listed([the("kitchen"), the("lounge")])
    assert (
        de(msg("Passage to {rooms}.", rooms=rooms)) == "Geheimgang in die Küche und in den Salon."
    )


def test_a_list_after_a_not_denies_every_card():
    lacks = msg("you do not hold {cards}", cards=listed([the("rope"), the("dagger")], "nor"))
    assert lacks == "you do not hold the Rope or the Dagger"
    assert es(lacks) == "tú no tienes la Cuerda ni el Puñal"
    assert fr(lacks) == "tu n’as pas la Corde ni le Poignard"
    assert de(lacks) == "du hast das Seil und den Dolch nicht"


def test_verbs_plurals_numbers_and_dates_follow_the_language():
    assert es(msg("{name} won!", name="Mia")) == "¡Mia ha ganado!"
    assert es(msg("{name} won!", name=joined(["Mum", "Mia"], " & "))) == "¡Mum & Mia han ganado!"
    no_wins = plural("{count} win", "{count} wins", 0)
    assert (no_wins, fr(no_wins), de(no_wins)) == ("0 wins", "0 victoire", "0 Siege")
    assert es(plural("{count} win", "{count} wins", 2)) == "2 victorias"
    when = msg("{size:,.1f} {day:day}", size=1234.5, day=datetime.date(2026, 3, 1))
    assert (when, de(when)) == ("1,234.5 1 March", "1.234,5 1. März")


def test_a_name_stays_text():
    assert de("You won!") == "You won!"
    assert de(msg("{name} won!", name="{name}")) == "{name} hat gewonnen!"
    shown = msg("{name} picked {other}.", name=Markup("<b>A</b>"), other="<i>")
    assert de.escaped(shown, escape) == "<b>A</b> hat &lt;i&gt; gewählt."


def over_the_wire(error):
    [received] = codec.read_frame(codec.frame([codec.pack(error)]))
    return received


def test_a_refusal_crosses_the_wire_as_english_and_as_a_reason():
    with pytest.raises(Refusal) as raised:
        clean_name("x" * 21, 20)
    error = over_the_wire(codec.error_for(raised.value))
    assert error.message == "A name can have at most 20 characters. Shorten it."
    assert error.values == {"most": 20}
    assert de(error.text) == "Ein Name darf höchstens 20 Zeichen haben. Kürze ihn."
    nested = joined([story.your_hand(["rope", "hall"]), plural("{count} win", "{count} wins", 2)])
    assert de(over_the_wire(Error("illegal", nested)).text) == "Deine Karten: Seil, Halle. 2 Siege"


def test_a_refusal_is_translated_even_if_its_frame_reads_the_same_as_in_english():
    cannot, because = msg("You cannot suggest now"), msg("show a card first")
    refusal = msg("{cannot}: {because}.", cannot=cannot, because=because)
    assert es(over_the_wire(Error("illegal", refusal)).text).startswith("Ahora no puedes sugerir: ")


@pytest.mark.parametrize("reason", ["{x:>999999999}", "{name} won!", "{"])
def test_a_reason_that_is_unknown_or_lacks_its_values_is_shown_in_english(reason):
    error = over_the_wire(Error("illegal", "No.", reason=reason, values={"x": 1}))
    assert de(error.text) == "No."


def test_an_error_keeps_its_phrase():
    assert de(str(Unreadable(label("rope")))) == "Seil"


def test_the_system_chooses_until_the_person_does(monkeypatch, clue_home):
    assert best_language(["pt-BR", "fr-CA;q=0.8", "en"]) == "fr"
    monkeypatch.setenv("LANGUAGE", "de_AT.UTF-8")
    assert default_profile().language == "de"
    assert not clue_home.exists()
    language_row(default_profile().settings).cycle(1)
    assert default_profile().language == "es"


@each_language
def test_no_two_commands_are_typed_alike(language):
    words = {plain(translator_for(language)(it.word_to_type)): it for it in ACTIONS.values()}
    assert len(words) == len(ACTIONS)
    assert [word for word, it in words.items() if find_action(word) not in (None, it)] == []


async def test_commands_and_cards_are_read_in_the_language_and_in_english(known_game):
    ann, *_ = await known_game(options={"rules": "speed"})
    run = Dispatcher(ann.model).run
    await run("language español")
    english = await run("suggest plum rope hall")
    assert english.intent.weapon == "rope"
    for line in ("sugerir Mora con la cuerda en el vestibulo", "sugerir mor, soga, hall"):
        assert (await run(line)).intent == english.intent
    [unclear] = (await run("sugerir mora cuerda sal")).lines
    assert es(unclear) == "«sal» puede ser Sala de baile, Sala de billar o Salón."
    assert (await run("decir la cuerda")).intent.text == "la cuerda"


@each_language
async def test_every_keyword_is_read_in_the_language_and_in_english(known_game, language):
    ann, *_ = await known_game()
    run, translate = Dispatcher(ann.model).run, translator_for(language)
    await run(f"language {language}")
    lines = [("set", name, value) for name, values in VALUES.items() for value in values]
    lines += [("bot", level) for level in BOT_LEVELS] + [("way", way) for way in WAYS]
    for word, *arguments in lines:
        english = await run(" ".join([word, *arguments]))
        typed = [ACTIONS[word].word_to_type, *keywords(arguments)]
        assert english.intent
        assert (await run(" ".join(map(translate, typed)))).intent == english.intent
        if word == "set":
            line = "{} {}={}".format(*map(translate, typed))
            assert (await run(line)).intent == english.intent


async def test_the_sheet_and_people_take_keywords_in_the_language(known_game):
    ann, *_ = await known_game(options={"rules": "speed"})
    run, notepad = Dispatcher(ann.model).run, ann.model.notepad
    for line in ("language de", "notieren seil umschlag vielleicht", "stufe fakten"):
        await run(line)
    assert (notepad.marks["rope", "envelope"], notepad.level) == ("?", "facts")
    assert (await run("übergeben Bob an Cat")).intent == HandOver("Bob", "Cat")


def test_english_imports_no_babel():
    code = "import sys, clue_client.cli, clue_client.ui.screen.app; print('babel' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
