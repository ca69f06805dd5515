"""What a phrase leaves unsaid because an earlier one said it, which therefore has to stay."""

import re
from collections.abc import Sequence

from curator.reduction.grammar.links import SUBJECTS, Link
from curator.reduction.grammar.modifiers import is_ornament
from curator.reduction.grammar.moods import Mood, is_adverbial, mood_of
from curator.reduction.grammar.phrases import Phrase

_LIGHT = re.compile(
    "(?:対応|対処|検討|実施|誘導|利用|活用|推進|促進|支援|協力|導入|展開|拡[大充]|強化|後押し|"
    "努力|邁進|着手|判断)[しすさで]|取り組|進め|行[いうっ]|臨[むみん]|努め|図[りるっ]|[応こ]た?え"
)
_WITHOUT_OBJECT = re.compile(
    "取り組|努め|つなが|繋が|な[っりるら]|応[じえ]|こたえ|基づ|向け|資す|沿|至|当た|伴|加え|働きかけ|"
    "臨|.*(?:連携|協力|協働|対応|寄与|貢献|着手|参加|参画|配慮|対処|邁進|尽力|され|られ|われ)"
)
_TRANSITIVE = (
    "(?:導入|改[定正訂善]|策定|実[施現]|設置|整備|普及|拡[大充]|充実|強化|"
    "活用|利用|見直し|促進|推進|向上|確保|創設|作成|周知|延長|継続|廃止|解[消決]|検[討証]|再編|"
    "啓発|徹底|締結|具体化|事業化|撤[廃回]|完成|盛り上げ|引き[上下]げ)"
)
_DONE_TO_SOMETHING = re.compile(
    f"(?:早期|本格)?{_TRANSITIVE}+(?:作業|状況|方法)?(?:など|等)?[をにがのはも]"
)
_DOES_TO_SOMETHING = re.compile(f"{_TRANSITIVE}[しす]")
_COUNT = re.compile("[一二三四五六七八九十百千万〇0-9０-９]+(?:[カかヶ箇]所|[件校棟台基])")
_ATTITUDE = re.compile("(?:関心|理解|期待|不安|信頼|意識|.{0,2}関係)[をにがのはも]")
_TOWARDS = re.compile("(?:に対する|への|との|についての)$")
_OWN_DEED = re.compile("まい[りる]|参[りる]|いたし|たい|てい[きく]")
AGENT = re.compile(
    "(?:[国府省庁区市町村県者社会党長]|自治体|企業|団体|機関)等?(?:は|では|においては|も)$"
)
_FRAME = re.compile("(?<!的)(?<!場合)には$|に[当あ]たっては$")
_TARGET = re.compile("(?:に対して?[はも]?|(?<!の)ように?|か|(?<![るす])など)$")
_SUPPOSING = re.compile("(?:場合(?:に?は)?|ば|たら)$")


def keep_antecedents(phrases: Sequence[Phrase]) -> None:
    for phrase in phrases:
        if phrase.link is Link.SPEAKER and phrase.head:
            _keep_new_subject(phrase, phrase.head, phrases)
        if _DONE_TO_SOMETHING.match(phrase.plain):
            _keep_last([p for p in phrase.children if _is_patient(p)], phrase)
        if _ATTITUDE.match(phrase.plain):
            _keep_last([p for p in phrase.subtree()[1:] if _TOWARDS.search(p.plain)], phrase)
        if _is_unspecified(phrase):
            _keep_last(*_subject_matter(phrase))
        if phrase.link is Link.CONDITION and phrase.comma and _SUPPOSING.search(phrase.plain):
            _keep_condition(phrase)
        if "ものであ" in phrase.plain and not phrase.has(*SUBJECTS):
            _keep_last([p for p in phrase.subtree() if p.link is Link.TOPIC and p.comma], phrase)
        if not phrase.verb or mood_of(phrase) is Mood.ASK:
            continue
        if not phrase.has(Link.OBJECT) and "を" not in phrase.plain:
            _complete(phrase)
        if not phrase.has(*SUBJECTS) and _is_report(phrase):
            _keep_agent(phrase)


def is_dangling(phrase: Phrase) -> bool:
    """Whether it needs something that its sentence does not supply."""
    if _is_unspecified(phrase):
        return not _subject_matter(phrase)[0]
    if _DOES_TO_SOMETHING.search(phrase.plain) and not _names_a_thing(phrase):
        return True
    governs = any(child.required and child.link not in SUBJECTS for child in phrase.children)
    return bool(_LIGHT.match(phrase.plain)) and phrase.verb is not None and not governs


def _names_a_thing(verb: Phrase) -> bool:
    """Whether its sentence has anything that could be its object."""
    things = (Link.OBJECT, Link.ABOUT, Link.TOPIC, Link.SUBJECT)
    above = [verb, *verb.ancestors()]
    near = [*verb.subtree(), *(child for head in above for child in head.children)]
    modifies = verb.link is Link.RELATIVE and verb.head is not None
    return modifies or "を" in verb.plain or any(p.link in things for p in near)


def _complete(verb: Phrase) -> None:
    """A verb without an object shares an earlier one, and a light verb also needs its means."""
    light = _LIGHT.match(verb.plain) and not re.search("[さらわ]れ", verb.plain)
    intransitive = _WITHOUT_OBJECT.match(verb.plain)
    if not light:
        governs = any(child.required for child in verb.children)
        if not verb.has(Link.SUBJECT) and not (governs and intransitive):
            _keep_last(_matters(verb), verb)
        return
    if any(_is_target(child, bool(intransitive)) for child in verb.children):
        return
    for means in (child for child in verb.children if child.link is Link.ADJUNCT):
        for phrase in (means, *(p for p in means.children if p.link is Link.POINTER)):
            phrase.required = True
    earlier = [p for p in verb.subtree() if p.link in (Link.OBJECT, Link.ABOUT)]
    _keep_last(_topics(verb) or _matters(verb) or _purposes(verb) or earlier, verb)


def _is_target(child: Phrase, intransitive: bool) -> bool:
    """Whether it says what a light verb is directed at."""
    if child.link is Link.TOPIC:
        bare = child.plain[:-1] == child.noun_text
        return bare and not (intransitive or AGENT.search(child.plain))
    directed = child.link is Link.COMPLEMENT and re.search("[にへ]も?$", child.plain)
    named = child.link is Link.ABOUT or _TARGET.search(child.plain)
    return child.required and bool(named or (directed and intransitive))


def _is_patient(modifier: Phrase) -> bool:
    """Whether it can name what an action is done to, which 今後の and 一層の cannot."""
    return modifier.link is Link.GENITIVE and not is_ornament(modifier)


def _is_unspecified(noun: Phrase) -> bool:
    """Whether it is an action or a count that does not say of what: 導入を, 四十五カ所すべてを."""
    if noun.has(Link.PARALLEL, Link.OBJECT) or any(p.verb or _is_patient(p) for p in noun.children):
        return False
    if _COUNT.match(noun.plain):
        return noun.link in (Link.OBJECT, Link.SUBJECT)
    governed = noun.link in (Link.OBJECT, Link.COMPLEMENT)
    done = governed and noun.action and noun.head and _LIGHT.match(noun.head.plain)
    return noun.required and bool(done or _DONE_TO_SOMETHING.match(noun.plain))


def _subject_matter(noun: Phrase) -> tuple[list[Phrase], Phrase]:
    """The earlier phrases that may say of what, and the predicate above both."""
    bound = True  # Past a phrase that may go, only a topic still reaches the noun.
    for head in noun.ancestors():
        for find in (_topics, _matters, _purposes) if bound else (_topics,):
            found = find(head)
            if earlier := [p for p in found if p.index < noun.index and noun not in p.subtree()]:
                return earlier, head
        bound &= head.required
    return [], noun


def _clauses(predicate: Phrase) -> list[Phrase]:
    """It and the clauses that lead up to it."""
    clauses = [predicate]
    for clause in clauses:
        clauses += [c for c in clause.children if c.link is Link.CLAUSE and not is_adverbial(c)]
    return clauses


def _topics(predicate: Phrase) -> list[Phrase]:
    """What it is about. The parser may hang Xについて、 on too early a verb."""
    children = [child for clause in _clauses(predicate) for child in clause.children]
    found = [p for p in children if p.link is Link.ABOUT or _FRAME.search(p.plain)]
    return found or [p for p in predicate.subtree()[1:] if p.link is Link.ABOUT and p.comma]


def _matters(predicate: Phrase) -> list[Phrase]:
    """The objects and Xについて of it and of the clauses that lead up to it."""
    children = (child for clause in _clauses(predicate) for child in clause.children)
    return [child for child in children if child.link in (Link.OBJECT, Link.ABOUT)]


def _purposes(predicate: Phrase) -> list[Phrase]:
    return [p for p in predicate.children if p.link is Link.PURPOSE or p.plain.startswith("向け")]


def _keep_condition(condition: Phrase) -> None:
    """It also holds for the clauses that follow its own, unless that one reports a state."""
    for clause in condition.ancestors()[:-1]:
        if clause.link is not Link.CLAUSE or clause.plain.endswith(("おり", "あり", "ほか")):
            break
        clause.required = True


def _is_report(verb: Phrase) -> bool:
    """Whether it tells what someone does, as against what the speaker promises or demands."""
    mood = mood_of(verb)
    planned = mood is Mood.WILL and verb.head is None and not _OWN_DEED.search(verb.text)
    return planned or mood in (Mood.DID, Mood.DOING) or verb.plain.endswith("としており")


def _keep_agent(report: Phrase) -> None:
    """In 国は…を改め、…を示している, the second action must not pass for the speaker's."""
    subjects = [p for clause in _clauses(report) for p in clause.children if p.link in SUBJECTS]
    named = [p for p in subjects if p.noun and p.plain.endswith("は") and p.link is Link.TOPIC]
    if not any(p.link is Link.SPEAKER for p in subjects):
        agents = [
            p for p in subjects if p.link is Link.SUBJECT and p.head and p.head.has(Link.OBJECT)
        ]
        _keep_last(named or agents, report)


def _keep_new_subject(speaker: Phrase, head: Phrase, phrases: Sequence[Phrase]) -> None:
    """In 国は…しており、都は…する, the second action must not pass for that of 国."""
    topics = [p for p in phrases[: speaker.index] if p.link is Link.TOPIC]
    others = [p for p in topics if AGENT.search(p.plain) or speaker.plain.endswith("としても")]
    if any(other.head and other.head.index < speaker.index for other in others):
        speaker.attach(next(p for p in speaker.ancestors() if p.link is Link.BUT or not p.head))
        speaker.required = True
    else:  # Nor may that of 都は、企業が…し、…する pass for that of 企業.
        acting = [clause for clause in _clauses(head)[1:] if clause.has(Link.OBJECT)]
        speaker.required |= any(c.has(Link.SUBJECT) and c.index > speaker.index for c in acting)


def _keep_last(found: Sequence[Phrase], head: Phrase) -> None:
    """Make the latest of the phrases found stay whenever the head does."""
    if found:
        max(found, key=lambda phrase: phrase.index).tie(head)
