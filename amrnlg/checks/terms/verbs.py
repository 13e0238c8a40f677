"""What each verb does with its numbered arguments, after PropBank's conventions."""

from functools import lru_cache

from amrnlg.graph.roles import role_of
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.wordlists import word_set

# With no :ARG0, the :ARG1 of these is the subject of an active verb: "the ferry arrives".
INTRANSITIVE = word_set("""abound accrue accumulate ache advance age appear apply arise arrive
    ascend awake awaken bark beep begin belong bend bleed blink bloom blossom blow blush boil bounce
    break brighten bubble burn burst buzz capsize cease change circulate climb close coincide
    collapse collide come commence condense conflict consist continue converge cool correspond
    corrode cost cough crack crash crawl creak creep crumble cry dance dangle darken dawn decay
    decline decrease deepen depart depend derail descend deteriorate develop die differ dim diminish
    disappear dissolve diverge double drain drift drip drop drown dry dwindle ease echo elapse
    emerge end equal erode erupt escalate escape evaporate evolve exist expand expire explode extend
    fade fail faint fall ferment finish fit flash flicker float flood flourish flow flower fluctuate
    fly freeze function gather germinate gleam glide glitter glow go graduate grow halt hang happen
    harden hatch heal hesitate hover hum hurry hurt ignite improve increase intensify itch jam jump
    kneel lag land lapse last laugh leak lean lengthen lie linger live loom malfunction matter
    mature measure melt merge migrate move multiply occur open operate originate overflow overheat
    pass pause peak perish persist plummet plunge pop prevail proceed progress prosper qualify quit
    rain range rattle reappear rebound reboot recede recover recur relax remain reopen reside rest
    restart result resume retire retreat return ring ripen rise roll rot rotate run rust sail scream
    seem settle shake shatter shift shine shiver shrink sink sit skid sleep slide slip slow smell
    smile snap sneeze snow soar soften sound sparkle spill spin split spoil spread spring sprout
    stabilize stall stand start starve stay stop stretch stumble subside succeed suffer suffice
    surge survive sway sweat swell swim swing taste terminate thaw thrive tick tilt total travel
    tremble triple tumble turn twinkle vanish vary vibrate wait wake walk wander wane warm weaken
    weigh widen wilt wither wobble work worsen become resemble exceed lack surpass outnumber precede
    tend drive_off get_up give_out take_off take_place show_up wear_out wear_off set_off shut_down
    power_up time_out heat_up fill_up light_up blow_up marry""")
# Of these, a sentence may make the :ARG1 its subject, though the passive is the safer choice.
ERGATIVE = word_set("""accelerate adjust assemble bake bind board charge clear clog combine connect
    cook crush delay disconnect divide download empty feel fill fold form heat hold improve install
    launch load lock look loosen lower mix park play point pour print reflect register renew repeat
    reset reverse roast rush scatter sell separate set ship show shut simmer stick switch sync tear
    tighten tip tire transfer twist unfold unlock update wash wear worry""")
# How a clause that has no subject of its own follows the verb.
TAKES_GERUND = word_set("""admit avoid consider delay deny discuss dislike enjoy finish give_up
    imagine involve keep keep_on mind miss postpone practice quit recall recommend regret resist
    resume risk stop suggest""")
TAKES_BARE_VERB = word_set("feel have hear let make notice see watch")
TAKES_OBJECT_AND_INFINITIVE = word_set("""advise allow ask authorize beg cause command enable
    encourage expect forbid force get hate help instruct intend invite like love need oblige
    obligate order permit persuade prefer remind request require teach tell urge want""")
TAKES_THAT = word_set("""admit announce answer argue assume believe check claim complain conclude
    confirm discover doubt ensure explain fear feel find guess hear imply indicate insist know mean
    mention note notice observe predict prove read realize recall reckon reply report reveal say see
    show state suggest suppose suspect think understand verify warn write""")
SPEECH = word_set("""add announce answer ask call continue cry declare demand exclaim explain
    inquire insist murmur mutter question remark repeat reply respond retort say scream shout sigh
    tell whisper write""")
HINDERING = word_set("ban block discourage prevent prohibit stop")
# These may report a question: "knows where he lives".
INQUIRING = word_set("""ask check decide explain forget know learn remember understand wonder""")
PLACING = word_set("hang lay live place put set sit stand stay store")
WEATHER = word_set("drizzle hail rain snow thunder")
# Their object is usually new to the hearer: "needs a visa".
TAKES_INDEFINITE = word_set("become contain have include lack need offer require serve want wear")

# Both verb and adjective. With sense 01 these are still adjectives, and with others still verbs.
_ADJECTIVES = word_set("""absent blind brave busy content dirty faint fast fit frequent full good
    hot idle low pale poor present quiet ready safe sick slack smart sour still true wet""")
_VERBS = word_set("""advance approximate average break direct double elaborate express fake fit
    forward go last lay lead level like live long lower mean model open own pat select separate set
    shut sound square suspect trim utter wound welcome""")

_DIRECT = "-"  # no preposition
_FRAMES = {
    "arg2=from": """ban borrow buy collect conceal delete derive detach differ disconnect discourage
        distinguish download earn emerge erase evacuate exclude exempt expel extract get hear hide
        import inherit isolate keep learn obtain order originate prevent prohibit protect purchase
        receive recover release remove rescue result retrieve save separate steal stem stop subtract
        suffer take unload unplug withdraw""",
    "arg2=with": """acquaint agree argue associate attack beat brush burden clean coat collide
        combine compare compete confront confuse consult cooperate correspond cover credit cut
        decorate disagree discuss entrust equip exchange fasten fight fill fit fix flood furnish
        greet hit infect kill knock light load lock meet merge mix negotiate open pack paint poke
        polish quarrel repair replace rinse rub satisfy scrub seal share shoot slice soak spray
        sprinkle stab stir strike stuff swap sweep tie touch trade treat unlock wash wipe wrap""",
    "arg2=on": """base bet hang impose install lay mount pin place post print put rest set spend
        stack stick waste write""",
    "arg2=in": """dip engage enroll immerse include interest invest involve live locate park result
        sit stand stay store succeed""",
    "arg2=into": "change convert divide insert plug pour split transform translate turn",
    "arg2=for": """admire blame book commend compensate congratulate criticize excuse forgive need
        praise prepare punish qualify reimburse require reserve reward schedule scold search
        substitute sue thank train use wait""",
    "arg2=of": "accuse consist convict cure deprive die make relieve rob smell suspect taste",
    "arg2=as": "appoint classify define describe elect identify label list regard select",
    "arg2=-": """attend become contact cost equal fail last marry mean measure name remain resemble
        total""",
    "arg2=by arg3=from": """climb decline decrease drop expand fall grow improve increase lower
        raise reduce rise shrink""",
    "arg2=from arg4=to": "travel",
    "arg2=for arg3=from": "come go",
    "arg3=from": """bring carry change convert deliver return send ship transfer transform translate
        transport""",
    "arg3=-": "weigh",
    "arg3=for": "buy pay purchase rent sell",
    "arg1=at": "aim glance laugh look point shout smile stare",
    "arg1=to": "belong listen object react refer reply respond",
    "arg1=for": "account apply hope long vote wish",
    "arg1=on": "comment concentrate depend focus insist rely work",
    "arg1=about": "care complain dream speak talk wonder worry",
    "arg1=with": "comply cope deal interfere",
    "arg1=in": "participate specialize",
    "arg3=from arg4=at": "arrive",
    "arg1=from arg2=for": "depart",
    "arg1=from": "benefit emigrate escape graduate migrate refrain resign retire",
    "arg1=for arg2=to": "apologize",
    "arg2=- arg3=for": "bill charge fine",
    "arg1=- arg2=with": "answer",
    "arg1=- arg2=about": "alert inform notify",
    "arg1=about arg2=-": "remind warn",
}
# The hearer of these comes first, with no preposition: "tells the guest the price".
RECIPIENT_FIRST = word_set("""advise ask assist bill charge fine help remind tell warn""")


def preposition_for(verb: str, role: str) -> str:
    """What introduces a numbered argument that is not the subject."""
    found = own_prepositions().get((verb, role), role_of(role).preposition)
    return "" if found == _DIRECT else found


@lru_cache(maxsize=1)
def own_prepositions() -> dict[tuple[str, str], str]:
    table = {}
    for frame, verbs in _FRAMES.items():
        for role, preposition in (part.split("=") for part in frame.split()):
            table.update({(verb, role): preposition for verb in word_set(verbs)})
    return table


def is_intransitive(verb: str) -> bool:
    return verb in INTRANSITIVE or verb.split(" ")[0] in INTRANSITIVE


def is_adjective(word: str, sense: str, has_agent: bool) -> bool:
    """For a concept with a sense number: `full-09` and `clean-04`, but not `clean-01`."""
    classes = word_classes(word)
    if not classes or word.endswith("ible"):
        return word.endswith(("ible", "able", "ful", "less", "ous", "ic", "al"))
    if "ADJ" not in classes or "VERB" not in classes:
        return "ADJ" in classes
    if has_agent or word in _VERBS:
        return False
    return word in _ADJECTIVES or sense != "01"
