"""The cards of each box and language, by every name that is printed or commonly typed.

The facts are from public solvers and pages of rules. No box but the classic one was seen.
"""

from typing import NamedTuple

from clue_protocol.cards import CARDS, KIND_OF, KINDS, SUSPECTS, Card, Kind, full_name, label


class BoxCard(NamedTuple):
    """One card of a box. A classic card has the same id in every box and language."""

    id: str
    label: str
    other_names: tuple[str, ...] = ()


class Box(NamedTuple):
    """A box's cards, and the rules that it is played by unless a table says otherwise."""

    cards: dict[Kind, tuple[BoxCard, ...]]
    everyone_answers: bool = False
    spare_face_down: bool = False


_OLDER_NAMES: dict[Card, str] = {
    "scarlett": "Scarlet, Miss Scarlet, Ms Scarlet, Ms Scarlett",
    "mustard": "Col Mustard",
    "peacock": "Mrs Peacock, Ms Peacock",
    "plum": "Prof Plum",
    "green": "Mr Green, Rev Green, Reverend Green",
    "white": "Mrs White, Ms White, Dr Orchid, Doctor Orchid, Orchid",
    "candlestick": "Candle, Candle Stick",
    "dagger": "Knife",
    "lead_pipe": "Pipe, Lead Piping, Leadpipe",
    "revolver": "Pistol, Gun",
    "wrench": "Spanner",
    "ballroom": "Ball Room",
    "billiard_room": "Billiards, Billiards Room, Billiardroom",
    "dining_room": "Dining, Diningroom",
}
CLASSIC_CARDS: dict[str, BoxCard] = {
    card: BoxCard(
        card, label(card), (full_name(card), *filter(None, _OLDER_NAMES.get(card, "").split(", ")))
    )
    for card in CARDS
}


def id_for(name: str) -> str:
    return name.lower().replace(" ", "_")


def _names(cards: str) -> list[list[str]]:
    """Splits a list in which commas separate cards, and slashes the names of one card."""
    return [names.split("/") for names in cards.split(", ")]


def _english(*of_each_kind: str) -> dict[Kind, tuple[BoxCard, ...]]:
    def card(name: str, *others: str) -> BoxCard:
        found = CLASSIC_CARDS.get(id_for(name)) or BoxCard(id_for(name), name)
        return found._replace(other_names=found.other_names + others)

    return {
        kind: tuple(card(*names) for names in _names(cards))
        for kind, cards in zip(KINDS, of_each_kind, strict=True)
    }


def _translated(cards: str) -> Box:
    """Returns the classic cards under these names, which are in the order of `CARDS`."""
    named = dict(zip(CARDS, _names(cards), strict=True))
    return Box(
        {
            kind: tuple(
                BoxCard(c, named[c][0], (*named[c][1:],)) for c in CARDS if KIND_OF[c] == kind
            )
            for kind in KINDS
        }
    )


_CLASSIC_SUSPECTS = ", ".join(map(label, SUSPECTS))

BOXES: dict[str, Box] = {
    "classic": Box({kind: tuple(CLASSIC_CARDS[c] for c in of) for kind, of in KINDS.items()}),
    "2008": Box(
        _english(
            _CLASSIC_SUSPECTS,
            "Knife, Candlestick, Pistol, Poison, Trophy, Rope, Bat, Axe/Ax, Dumbbell",
            "Hall, Dining Room, Kitchen, Patio, Observatory, Theater/Theatre, Living Room, Spa,"
            " Guest House",
        ),
        spare_face_down=True,
    ),
    "garage": Box(
        _english(
            _CLASSIC_SUSPECTS,
            "Candlestick, Dagger, Lead Pipe, Pistol, Rope, Wrench",
            "Bathroom, Study/Office, Dining Room, Game Room, Garage, Bedroom, Living Room, Kitchen,"
            " Courtyard",
        )
    ),
    "master detective": Box(
        _english(
            f"{_CLASSIC_SUSPECTS}, Miss Peach, Monsieur Brunette, Madame Rose,"
            " Sergeant Gray/Sergeant Grey",
            "Candlestick, Knife, Lead Pipe, Revolver, Rope, Wrench, Poison, Horseshoe",
            "Billiard Room, Carriage House, Conservatory, Courtyard, Dining Room, Drawing Room,"
            " Fountain, Gazebo, Kitchen, Library, Studio, Trophy Room",
        ),
        everyone_answers=True,
    ),
    # Guessed pairings: Frl. Ming with Scarlett; and Grand Salon, Studio and Petit Salon.
    "de": _translated(
        "Fräulein Gloria/Frl. Ming, Oberst von Gatow, Baronin von Porz, Professor Bloom,"
        " Reverend Grün/Direktor Grün, Frau Weiß,"
        " Leuchter, Dolch, Heizungsrohr, Pistole, Seil, Rohrzange,"
        " Musikzimmer, Billardzimmer, Wintergarten/Veranda, Speisezimmer, Eingangshalle/Halle,"
        " Küche, Bibliothek, Salon, Arbeitszimmer"
    ),
    "fr": _translated(
        "Mademoiselle Rose, Colonel Moutarde, Madame Pervenche, Professeur Violet,"
        " Docteur Olive/Révérend Olive, Madame Leblanc,"
        " Chandelier, Poignard, Matraque/Barre de fer, Revolver, Corde, Clef anglaise,"
        " Grand Salon, Studio, Véranda, Salle à manger, Hall,"
        " Cuisine, Bibliothèque, Petit Salon, Bureau"
    ),
    "es": _translated(
        "Señorita Amapola, Coronel Rubio, Señora Celeste, Profesor Mora,"
        " Padre Prado, Señora Blanco/Doctora Orquídea,"
        " Candelabro, Puñal, Tubería, Pistola, Cuerda/Soga, Llave inglesa/Herramienta,"
        " Sala de baile, Sala de billar, Invernadero, Comedor, Vestíbulo,"
        " Cocina, Biblioteca, Salón, Estudio"
    ),
    "it": _translated(
        "Miss Scarlett, Colonnello Mustard, Contessa Peacock, Professor Plum,"
        " Reverendo Green, White/Dottoressa Orchid,"
        " Candeliere, Pugnale, Tubo di piombo, Pistola/Rivoltella, Corda, Chiave inglese,"
        " Sala da ballo, Sala da biliardo, Serra/Veranda, Sala da pranzo, Ingresso/Anticamera,"
        " Cucina, Biblioteca, Soggiorno/Salotto, Studio"
    ),
    "nl": _translated(
        "Rosa Roodhart, Kolonel van Geelen, Mevrouw Blaauw van Draet, Professor Pimpel,"
        " Dominee Groenewoud, Mevrouw de Wit/Dokter Li-La,"
        " Kandelaar, Dolk, Loden pijp, Revolver, Touw, Engelse sleutel,"
        " Balzaal, Biljartkamer, Serre, Eetkamer, Hal,"
        " Keuken, Bibliotheek, Zitkamer, Studeerkamer"
    ),
}
