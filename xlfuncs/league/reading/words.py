"""What the single words of a league's labels suggest.

`tournament_words` knows whole headers. Its words count here too, wherever they stand in a label,
with those that only leagues use. They break ties; sums and shapes decide.
"""

import re
import unicodedata
from functools import cache, lru_cache

from xlfuncs.formats.sheet import Cell
from xlfuncs.tables import dates
from xlfuncs.tournaments.tournament_words import ROLES

# Without accents. A * stands for any letters, as in German compounds; a space may be missing.
_IDEAS = {
    "player": "player*, name, names, nickname*, who, member, participant*, jogador*, nome, quem, "
    "jugador*, nombre, quien, joueur*, nom, pseudo, spieler*, teilnehmer, wer, giocator*, "
    "partecipante",
    "first_name": "first name, given name, forename, prenom, vorname",
    "surname": "surname, last name, family name, sobrenome, apellido*, nom de famille, nachname, "
    "familienname, cognome",
    "night": "tour, wk, rd, leg, heat, sessao, sesion, seance, journee, *turnier, turniernr, kw, "
    "*abend, termin, turno, sng, encontro, encuentro, treffen",
    "special": "final, finale, finals, special, especial, speciale, main, turbo, deepstack, "
    "freezeout, xmas, christmas, natal, natale, navidad, noel, weihnacht*, halloween, easter, cup",
    "date": "day, when, dia, jour, tag, giorno",
    "group": "club, clube, league, season, division, series, year, liga, temporada, divisao, ano, "
    "ligue, saison, annee, verein, jahr, staffel, lega, stagione, circolo, girone, serie, anno, "
    "group, grupo, groupe, gruppe, gruppo, campeonato, championnat, campionato",
    "table": "table, mesa, tisch, tavolo",
    "place": "pl, col, placed, placing*, placement*, finish*, position*, result, colocac*, "
    "posic*, lugar*, puesto*, platz*, platze, posizion*, piazzament*",
    "standing": "standing*, tete de serie, testa di serie, setzliste, overall, ranking, "
    "leaderboard, seed, seeding, last season, previous, prev, classificac*, clasificac*, "
    "classifica, rangliste, tabelle, vorjahr, vorsaison, anterior, precedent*, league position, "
    "summary, overview, ubersicht, resumo, resumen, riepilogo, geral, general, generale, *stand, "
    "scorso, scorsa, passad*, pasad*, dernier*, letzte*, last year",
    "exit_order": "order out, order of elim*, out order, bust order, elimination order, "
    "exit order, ordem de elim*, ordem de saida, orden de elim*, ordre d elim*, ordre de sortie, "
    "ordine di elim*, ordine di uscita, ausscheidereihenfolge",
    "points": "point, pt, score*, ponto*, pontuacao, punto*, puntuacion, puntaje, ptos, *punkte, "
    "punktzahl, pkt, wertung, punteggi*",
    "bonus": "bonus*, extra*, attendance, participation, bonificac*, presenca, asistencia, "
    "presence, teilnahme*, zusatz*, presenza, partecipazione",
    "absent": "did not play, not there, away, nao jogou, no jugo, pas joue, absente, "
    "nicht gespielt, nicht da, non ha giocato",
    "penalty": "penal*, malus, deduct*, desconto, multa, strafe*, strafpunkte, abzug",
    "present": "played, present, attended, here, jogou, presente, jugo, joue, anwesend, dabei, "
    "giocato",
    "knockout": "ko, kos, k o, knock out*, elim*, kill, kills, hits, busts, scalps, rauswurf*, "
    "rauswurfe",
    "bounty": "bount*, recompensa*, prime, primes, kopfgeld*, taglia, taglie, cabeca*",
    "rebuy": "re buy*, re bought, re entr*, top up*, reload*, recompra*, reentrada*, recave*, "
    "nachkauf*, rientr*, ricaric*",
    "add_on": "add on*, added on, adicional",
    "buy_in": "buy in*, bought in, entries, stake, stakes, costs, costo, coste, spending, "
    "invest*, paid in, inscri*, entrada*, compra*, custo*, gasto*, gastado, aporte, pago, pagado, "
    "caves, mises, cout, couts, depens*, entree*, einsatze, *kosten, eingezahlt, einzahlung*, "
    "ausgaben, iscrizion*, spesa, spese, speso, versato, ingress*, entrata",
    "fee": "fee, fees, rake, dues, house, kitty, taxa, caixinha, comision, cuota, frais, "
    "*gebuhr*, *kasse, tassa, cassa",
    "prize": "prize*, win, winning*, earned, payout*, paid out, cash out*, cashed*, premiac*, "
    "ganho*, recebido, ganancia*, ganado, cobrado, gagne, preis*, *gewinn*, gewonnen, "
    "auszahlung*, ausgezahlt, vincit*, incass*, took, take home, lleva, levou, saida, salida, "
    "uscita, retir*, sortie",
    "profit": "profit*, net, pnl, win loss, balance, lucro*, saldo, liquido, benefici*, neto, "
    "balanco, benefice*, bilan*, solde, netto, verlust, utile, guadagno",
    "pool": "pool, pot, pote, bolsa, bote, pozo, cagnotte, *topf, preispool, montepremi, pott",
    "field": "field, entrants, runners, players, attendees, jogadores, inscritos, jugadores, "
    "participantes, participants, joueurs, inscrits, teilnehmer*, spielerzahl, giocatori, "
    "iscritti, partecipanti",
    "total": "tot, ges, total*, totais, totaux, sum, soma, suma, somme, somma, summe, *gesamt*",
    "count": "number, num, no, nr, n, nb, count, qty, times, qtd*, quantidade, numero, cantidad, "
    "cant, anzahl, anz",
    "money": "amount, money, cash, value, usd, eur, gbp, brl, chf, euro*, dollars, cents, valor, "
    "dinheiro, reais, importe, monto, dinero, montant, argent, betrag, *geld, importo, soldi",
    # Worked out from the results, so never a result itself.
    "statistic": "avg, average, mean, best, worst, wins, cashes, games, played, nights, itm, roi, "
    "icm, ev, cumul*, running, ytd, so far, to date, behind, gap, change, media, promedio, "
    "moyenne, *schnitt, acumul*, kumul*, progressivo, vitorias, victorias, victoires, siege, "
    "vittorie, jogos, partidas, parties, spiele, partite, pj, gp, presenze, presencas, "
    "teilnahmen, dif, diff*",
    "aside": "id, seat, phone, tel, mobile, age, time, level, hand, hands, minutes, hours, "
    "duration, note*, comment*, remark*, bemerkung*, email, blind*, index, unnamed, assento, "
    "telefone, hora, nivel, obs*, asiento, telefono, heure, niveau, sitz*, telefon, *zeit, ora, "
    "livello, fichas, jetons, fiches",
    "in": "in",
    "out": "out",
    "chips": "chip*",
    "settled": "paid, settled, pago, pagou, pagado, paye, regle, bezahlt, pagato",
    "winner": "winner, champion, champ, first, gold, vencedor, campeao, primeiro, ganador, "
    "campeon, primero, vainqueur, gagnant, premier, sieger, gewinner, erster, vincitore, primo",
    # What a tournament clock logs.
    "exit": "elimin*, rausgeflogen, bust*, knocked out, knock out, ko, out, caiu, saiu, fuera, "
    "sorti*, ausgeschieden, raus, uscit*, fuori",
    "entry": "buy in*, bought in, buys in, regist*, entry, enter*, joined, check in, inscri*, "
    "entrada, entrou, cave, anmeldung, angemeldet, einkauf, iscri*",
    "undo": "undo*, undid, cancel*, unregist*, removed, refund*, desfe*, desfaz*, anul*, annul*, "
    "deshac*, storn*, ruckgangig",
    "by": "by, gegner, hitman, killer, eliminator, por, par, von, durch, da",
}
# Idea -> the role whose headers also suggest it.
_SHARED = {"night": "event"} | {
    role: role for role in ("date", "place", "points", "prize", "buy_in", "rebuy", "chips")
}
# From 1st place down.
_PLACES = (
    _IDEAS["winner"],
    "runner up, second, silver, vice, vice campe*, segundo, subcampeon, deuxieme, finaliste, "
    "zweiter, secondo",
    "third, bronze, terceiro, tercero, troisieme, dritter, terzo",
    "fourth, quarto, cuarto, quatrieme, vierter",
    "fifth, quinto, cinquieme, funfter",
    "sixth, sexto, sixieme, sechster, sesto",
    "seventh, setimo, septimo, septieme, siebter, settimo",
    "eighth, oitavo, octavo, huitieme, achter, ottavo",
    "ninth, nono, noveno, neuvieme, neunter",
    "tenth, decimo, dixieme, zehnter",
)
_SIGNS = {"money": "$€£", "count": "#", "statistic": "%", "profit": ("+/-", "±", "P/L", "P&L")}
_MONTHS = re.compile(
    r"jan(uary?|eiro|vier)?|enero?|gen(naio)?|fe[bv](ruary?|ereiro|rero|rier|braio)?"
    r"|mar(ch|co|zo|s|z)|mar|a[pbv]r(ile?)?|ma[iy]o?|mag(gio)?|ju[nl](e|y|i|ho)|ju[nl]|juin"
    r"|juil(let)?|giu(gno)?|lug(lio)?|aug(ust)?|ago(sto)?|aout|sept?|set|se(p|t)?t\w+b(er|re|ro)"
    r"|o[ckut]t(\w+b(er|re|ro))?|nov(\w+b(er|re|ro))?|d[ei][cz](\w+b(er|re|ro))?"
)


@cache
def _pattern(phrases: str) -> re.Pattern[str]:
    options = (p.strip().replace(" ", " ?").replace("*", "[a-z]*") for p in phrases.split(","))
    return re.compile(rf"\b(?:{'|'.join(options)})\b")


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """The words alone, in lower case: `BuyIn_Nº2` is `buy in no 2`."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\d)(?i:st|nd|rd|th)\b", " ", text[:120])
    letters = unicodedata.normalize("NFKD", text.casefold())
    letters = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W\d_]+|\d+", letters))


def _phrases(idea: str) -> str:
    headers = ROLES.roles[_SHARED[idea]].split(",") if idea in _SHARED else []
    return ",".join([_IDEAS[idea], *map(plain, headers)])


_PATTERNS = {idea: _pattern(_phrases(idea)) for idea in _IDEAS}


@lru_cache(maxsize=4096)
def ideas(text: str) -> frozenset[str]:
    """Every idea that some word or sign of the text suggests."""
    words = plain(text)
    found = {idea for idea, pattern in _PATTERNS.items() if pattern.search(words)}
    found |= {idea for idea, signs in _SIGNS.items() if any(sign in text for sign in signs)}
    return frozenset(found)


def named_place(text: str) -> int:
    """2 for `Runner-up`, and 0 for a text that names no place."""
    places = (n for n, names in enumerate(_PLACES, 1) if _pattern(names).search(plain(text)))
    return max(places, default=0)


def is_only(idea: str, text: str) -> bool:
    """Whether the text says this and nothing more."""
    return _PATTERNS[idea].fullmatch(plain(text)) is not None


# A header's role is that of the first line whose ideas it has, one from each group.
_ROLE_RULES = (
    ("statistic", "statistic standing"),
    ("bonus", "points", "knockout bounty bonus penalty"),
    ("points", "points"),
    ("profit", "profit"),
    ("exit_order", "exit_order"),
    ("bounty", "knockout", "money"),
    ("bounty", "bounty"),
    ("knockouts", "knockout"),
    ("rebuy", "rebuy"),
    ("add_on", "add_on"),
    ("pool", "pool"),
    ("prize", "prize"),
    ("buy_in", "buy_in"),
    ("statistic", "in out", "aside night"),
    ("prize", "out"),
    ("buy_in", "in"),
    ("fee", "fee"),
    ("bonus", "bonus penalty"),
    ("place", "place"),
    ("field", "field"),
    ("field", "player", "count total"),
)


def suggested_role(header: str) -> str:
    """What a column of numbers with this header is likely to hold, or nothing."""
    found = ideas(header)
    for role, *groups in _ROLE_RULES:
        if all(not found.isdisjoint(group.split()) for group in groups):
            return role
    return ""


@lru_cache(maxsize=4096, typed=True)
def is_date(cell: Cell) -> bool:
    """Also a day without its year, such as `13 Jan` or `13/1`."""
    if not isinstance(cell, str):
        return not isinstance(cell, float) and any(dates.parse(cell))
    if re.fullmatch(r"\d\d?[-/.]\d\d?\.?|\d{4}-\d\d", cell):
        return True
    return not cell.isdigit() and any(dates.parse(cell) + dates.parse(f"{cell} 2000"))


def names_month(text: str) -> bool:
    words = [word for word in plain(text).split() if not word.isdigit()]
    return len(words) == 1 and _MONTHS.fullmatch(words[0]) is not None


def is_numbered_night(text: str) -> bool:
    """`Week 2` or `Game_1_Standings`, but not `Standings after week 2`."""
    words = plain(text)
    is_so_far = re.search(r"\b(after|through|apos|ate|tras|apres|nach|dopo)\b", words)
    return (
        bool(ideas(text) & {"night", "date"})
        and re.search(r"\d", words) is not None
        and not is_so_far
    )


def may_be_name(label: str) -> bool:
    """A word for a figure that is also what somebody may be called."""
    return plain(label) in (
        "kitty",
        "champ",
        "ko",
        "ev",
        "won",
        "best",
        "house",
        "gold",
        "tel",
        "primo",
        "cash",
    )
