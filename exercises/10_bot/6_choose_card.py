from hearts import QUEEN_OF_SPADES
from hearts.coach.authoring import Text, bots, earlier
from hearts.game.positions import round_at

danger = earlier("danger")
choose_lead = earlier("choose_lead")
choose_follow = earlier("choose_follow")
choose_discard = earlier("choose_discard")


def choose_card(view):
    if not view.trick:
        return choose_lead(view)
    if view.legal[0].suit == view.trick[0].suit:
        return choose_follow(view)
    return choose_discard(view)


exercise = bots.exercise(
    choose_card,
    matches=["lead", "follow", "discard"],
    share=0.6,
    task=Text(
        "It is your turn. Return one card of view.legal. Do clearly better than chance when you lead, when you "
        "follow suit and when you discard. The check may take 10 seconds.",
        "C'est ton tour. Renvoie une carte de view.legal. Fais nettement mieux que le hasard quand tu entames, quand "
        "tu fournis et quand tu te défausses. La vérification peut durer 10 secondes.",
    ),
    built=[
        round_at("3♥ 5♥ 9♥ K♥", broken=False, seed=0),
        round_at("2♦ 4♦ 6♦ 8♦ 10♦ 3♥ 5♥ 7♥ K♥ A♥ 2♠ 5♠ Q♠", "2♣", leader=3, seed=0),
    ],
    seconds=10,
    hints=[
        Text(
            "You have a function for each of the three situations. All that is left is to find out which one this is.",
            "Tu as une fonction pour chacune des trois situations. Il ne reste qu'à reconnaître celle où tu es.",
        ),
        Text(
            "You lead when `view.trick` is empty. Test that first: an empty trick has no first card.",
            "Tu entames quand `view.trick` est vide. Teste-le en premier : un pli vide n'a pas de première carte.",
        ),
        Text(
            "If you can follow, every legal card is of the suit led. So comparing `view.legal[0]` with "
            "`view.trick[0]`, by suit, is enough.",
            "Si tu peux fournir, toutes les cartes permises sont de la couleur demandée. Il suffit donc de comparer "
            "la couleur de `view.legal[0]` à celle de `view.trick[0]`.",
        ),
    ],
)


@exercise.mistake(
    "weak_leads",
    Text(
        "Your leads cost too much: a high lead takes the trick. Does an empty trick reach `choose_lead`?",
        "Tes entames coûtent trop cher : une entame haute prend le pli. Un pli vide mène-t-il à `choose_lead` ?",
    ),
    sign=exercise.drill.habit(lambda view, card, better: bots.kind_of(view) == "lead"),
)
def leads_like_a_discard(view):
    if view.trick and view.legal[0].suit == view.trick[0].suit:
        return choose_follow(view)
    return choose_discard(view)


@exercise.mistake(
    "weak_discards",
    Text(
        "You cannot follow here, and you keep a dangerous card that you could throw away. "
        "Does this situation reach `choose_discard`?",
        "Ici tu ne peux pas fournir, et tu gardes une carte dangereuse que tu pouvais jeter. "
        "Cette situation mène-t-elle à `choose_discard` ?",
    ),
    sign=exercise.drill.habit(lambda view, card, better: bots.kind_of(view) == "discard"),
)
def never_discards(view):
    return choose_follow(view) if view.trick else choose_lead(view)


@exercise.mistake(
    "takes_tricks",
    Text(
        "You follow suit with a card that is likely to take the trick. Does this situation reach `choose_follow`? "
        "Compare a suit with a suit.",
        "Tu fournis une carte qui risque fort de prendre le pli. Cette situation mène-t-elle à `choose_follow` ? "
        "Compare une couleur à une couleur.",
    ),
    sign=exercise.drill.habit(lambda view, card, better: bots.takes_the_trick(view, card)),
)
def card_against_suit(view):
    if not view.trick:
        return choose_lead(view)
    if view.trick[0].suit in view.hand:
        return choose_follow(view)
    return choose_discard(view)


@exercise.mistake(
    "wastes_low_cards",
    Text(
        "When you follow suit you spend a low card, although a more dangerous one would lose the trick too. "
        "Does this situation reach `choose_follow`?",
        "Quand tu fournis, tu dépenses une petite carte alors qu'une plus dangereuse ne prendrait pas non plus. "
        "Cette situation mène-t-elle à `choose_follow` ?",
    ),
    sign=exercise.drill.habit(lambda view, card, better: True),
)
def follows_like_a_lead(view):
    if view.trick and view.legal[0].suit != view.trick[0].suit:
        return choose_discard(view)
    return choose_lead(view)


@exercise.mistake(
    "illegal_card",
    Text(
        "The rules do not allow this card here. Whatever the situation, choose in `view.legal`.",
        "Les règles ne permettent pas cette carte ici. Dans toutes les situations, choisis dans `view.legal`.",
    ),
    sign=exercise.drill.illegal,
)
def from_the_hand(view):
    return min(view.hand, key=danger)


@exercise.also_right
def picks_a_function(view):
    suits = {card.suit for card in view.hand}
    choose = choose_lead if view.trick == [] else choose_follow if view.trick[0].suit in suits else choose_discard
    return choose(view)


@exercise.also_right
def all_in_one(view):
    def is_safe(card):
        return any(other.suit == view.trick[0].suit and other > card for other in view.trick)

    if view.trick and view.trick[0].suit != view.legal[-1].suit:
        return QUEEN_OF_SPADES if QUEEN_OF_SPADES in view.legal else max(view.legal)
    return max(filter(is_safe, view.legal), default=min(view.legal))
