//! The prose of a stat block. What the rules know is made to act, and all of it is kept.

use super::Assumption;
use super::blocks::Block;
use super::draft::{Draft, add_once};
use super::labels::Label;
use crate::content::{
    Condition, DamageType, Defence, Duration, Kind, Moment, Outcome, SaveKind, Special,
};
use crate::names::{Keyword, Name, fold};

const UNTITLED: &str = "Note";
/// In bytes. Longer prose is background, and is not put before the referee at each meeting.
const LONGEST_REMINDER: usize = 240;

struct Note {
    title: String,
    text: String,
    /// The text, folded.
    plain: String,
}

impl Note {
    fn new(title: &str, text: &str) -> Self {
        Self {
            title: title.trim().into(),
            text: text.trim().into(),
            plain: fold(text).replace("vs.", "vs"),
        }
    }

    fn sentences(&self) -> impl Iterator<Item = &str> {
        self.plain.split(['.', ';']).map(str::trim).filter(|sentence| !sentence.is_empty())
    }
}

pub(super) fn read(block: &Block, draft: &mut Draft) {
    let listed = block.fields.iter().filter(|field| field.label == Label::Special);
    let mut notes: Vec<_> = listed.map(|field| Note::new(&field.name, &field.value)).collect();
    notes.retain(|note| !["none", "nil", "-", ""].contains(&&*note.plain));
    notes.extend(block.notes.iter().flat_map(|paragraph| notes_of(paragraph)));
    let about = Note::new(UNTITLED, &block.about.join(" "));
    let all: Vec<_> = notes.iter().chain([&about]).collect();
    if !act(&about, &all, draft) && !about.text.is_empty() {
        draft.list_as_kept(&about.text);
    }
    draft.monster.about = about.text.clone();
    let riders = resolve_riders(&notes, &all, draft);
    for note in &notes {
        let is_rider =
            riders.iter().any(|rider| rider.is(&note.title)) && note.sentences().count() == 1;
        let acts = act(note, &all, draft) || is_rider;
        let is_background = acts || note.text.len() > LONGEST_REMINDER;
        let moment = if is_background { Moment::Lore } else { Moment::Meeting };
        draft.monster.specials.push(Special(moment, (&note.title).into(), note.text.clone()));
        if !acts && note.title == UNTITLED {
            draft.list_as_kept(&note.text);
        } else if !acts {
            draft.list_as_kept(&format!("{}: {}", note.title, note.text));
        }
    }
}

/// Turns the words beside each attack into riders, and returns those that the rules know.
fn resolve_riders(notes: &[Note], all: &[&Note], draft: &mut Draft) -> Vec<Name> {
    let mut known = Vec::new();
    let mut attacks = std::mem::take(&mut draft.monster.attacks);
    for blow in attacks.iter_mut().flatten() {
        for rider in std::mem::take(&mut blow.riders) {
            let Outcome::See(words) = rider else { continue };
            let rider = known_rider(&words, all, draft);
            known.extend(rider.is_some().then(|| words.clone()));
            let rider = rider.unwrap_or_else(|| reminder(&words, notes, draft));
            // The attacks and the damage may each name the same drain.
            let is_drain = |rider: &Outcome| matches!(rider, Outcome::Drain { .. });
            if !(is_drain(&rider) && blow.riders.iter().any(is_drain)) {
                add_once(&mut blow.riders, rider);
            }
        }
    }
    draft.monster.attacks = attacks;
    known
}

/// Cuts a paragraph at each run-in title: `Undead: …`, or `Keen Senses. …` at its start.
fn notes_of(paragraph: &str) -> Vec<Note> {
    let titles = pattern!(
        r"^((?:[A-Z][\w'’-]+ ?){1,3}(?:\([^)]*\))?)\. +\b|(?:^|[.!)] )(?:- )?([A-Z][\w'’;, -]{1,40}): "
    );
    let mut notes = Vec::new();
    let mut title = UNTITLED;
    let mut from = 0;
    for found in titles.captures_iter(paragraph) {
        let Some(next) = found.get(1).or(found.get(2)) else { continue };
        notes.push(Note::new(title, paragraph[from..next.start()].trim_end_matches([' ', '-'])));
        title = next.as_str();
        from = next.start() + title.len() + 1;
    }
    notes.push(Note::new(title, &paragraph[from..]));
    notes.retain(|note| note.title != UNTITLED || !note.text.is_empty());
    notes
}

/// As a fact about the monster, and not about its prey or its allies.
pub(super) fn says_undead(text: &str) -> bool {
    pattern!(r"(?i)(^|[(,;])\s*undead\s*($|[,;).])|\bundead (immunities|traits)").is_match(text)
}

pub(super) fn make_undead(draft: &mut Draft) {
    add_once(&mut draft.monster.kinds, Kind::Undead);
    draft.assume(Assumption::UndeadImmunities);
    unaffected(
        &[Condition::Poisoned, Condition::Charmed, Condition::Asleep, Condition::Paralysed],
        draft,
    );
}

/// Gives the monster what a note says. True if no part of it is left to the referee.
fn act(note: &Note, all: &[&Note], draft: &mut Draft) -> bool {
    let is_undead = fold(&note.title) == "undead" || note.sentences().any(says_undead);
    if is_undead {
        make_undead(draft);
    }
    let mut is_whole = true;
    for sentence in note.sentences() {
        let outcomes = [
            only_harmed(sentence, draft),
            immune(sentence, draft),
            regenerates(sentence, note, all, draft),
            surprises(sentence, draft),
            halves(sentence, draft),
        ];
        is_whole &= sentence == "undead" || outcomes.contains(&Some(Understood::Wholly));
    }
    is_whole
}

#[derive(PartialEq)]
enum Understood {
    Wholly,
    Partly,
}

impl Understood {
    /// `before` and `after` are the words of the sentence around what was read.
    fn given(before: &str, after: &str) -> Self {
        let has_more = before.contains(',') || after.contains(char::is_alphanumeric);
        if has_more { Self::Partly } else { Self::Wholly }
    }
}

/// Whether the words before a phrase make it true of this monster, always. `Elves are immune…` is not.
fn is_about_itself(before: &str, sentence: &str, draft: &Draft) -> bool {
    let name = fold(&draft.monster.name);
    let is_own = |word: &str| {
        let stem = word.get(..word.len().saturating_sub(3).max(3)).unwrap_or(word);
        pattern!(r"^(it|they|he|she|is|are|can|may|be|also|and|but|these|this|creatures?|monsters?|an?|the|thus|completely|totally|entirely|undead|so|therefore)$").is_match(word)
            || name.split([' ', ',']).any(|own| own.starts_with(stem))
    };
    let clause = before.rsplit([',', ':']).next().unwrap_or_default();
    let clause = clause
        .rsplit_once(" and ")
        .filter(|(first, _)| first.split(' ').next().is_some_and(is_own))
        .map_or(clause, |(_, last)| last);
    clause.split_whitespace().all(is_own)
        && !pattern!(r"\b(if|while|when|unless|until|during)\b").is_match(sentence)
}

pub(super) fn damage_type(word: &str) -> Option<DamageType> {
    match word {
        "heat" | "flame" | "flames" => Some(DamageType::Fire),
        "frost" | "ice" => Some(DamageType::Cold),
        "electricity" | "electrical" | "electric" | "shock" => Some(DamageType::Lightning),
        "silvered" => Some(DamageType::Silver),
        "magical" | "enchanted" | "spells" => Some(DamageType::Magic),
        "holy water" => Some(DamageType::Holy),
        "poisons" => Some(DamageType::Poison),
        word => DamageType::from_word(word),
    }
}

/// The items of `fire, cold-based attacks or silver weapons`, each as its bare word.
fn items(list: &str) -> Vec<String> {
    let filler = pattern!(
        r"-based|\b(weapons?|attacks?|damage|effects?|sources?|all|forms of|by|to|from|an?|or better)\b|[()]"
    );
    let bare =
        |item: &str| filler.replace_all(item, "").split_whitespace().collect::<Vec<_>>().join(" ");
    pattern!(r",|/| or | and ").split(list).map(bare).filter(|item| !item.is_empty()).collect()
}

fn only_harmed(sentence: &str, draft: &mut Draft) -> Option<Understood> {
    let phrases = pattern!(r"(?:only (?:be )?VERB (?:by|with)|VERB only (?:by|with)|only takes? damage from|(?:unharmed by|immune to) all (?:attacks|damage),? (?:except|but)) (.*)|(?:requires? )?((?:\+\d|silver|magic)[\w +]*?) weapons? (?:is |are )?(?:needed |required )?to (?:hit|harm)(?: it| them)?|(?:immune to|unharmed by) MUNDANE(?:,? (?:except|but) (.*))?"
        .replace("VERB", "(?:harmed|hit|hurt|damaged|injured|wounded|struck|affected)")
        .replace("MUNDANE", "(?:all )?(?:non-? ?magic(?:al)?|normal|mundane|ordinary) (?:weapons|attacks|damage)")
        .as_str());
    let found = phrases.captures(sentence)?;
    let whole = found.get(0)?;
    let before = &sentence[..whole.start()];
    if !is_about_itself(before, sentence, draft) {
        return None;
    }
    let listed = found.get(1).or(found.get(2)).or(found.get(3)).map_or("", |list| list.as_str());
    let listed =
        pattern!(r"\+\d(?: or better| or greater)?(?: magic(?:al)?)?").replace_all(listed, "magic");
    // What follows a comma may be the next special. Within the list, an unknown way to harm it must not be shut out.
    let mut types = Vec::new();
    let mut is_whole = !listed.contains(" (");
    let listed = pattern!(r" \([^)]*\)?").replace_all(&listed, "");
    for (index, part) in listed.split(',').enumerate() {
        match items(part).iter().map(|item| damage_type(item)).collect::<Option<Vec<_>>>() {
            Some(known) => known.into_iter().for_each(|kind| add_once(&mut types, kind)),
            None if index == 0
                || listed
                    .split(',')
                    .skip(index)
                    .any(|part| part.trim_start().starts_with("or ") || part.contains(" or ")) =>
            {
                return None;
            }
            None => {
                is_whole = false;
                break;
            }
        }
    }
    if found.get(1).or(found.get(2)).is_none() {
        add_once(&mut types, DamageType::Magic);
    }
    if types.is_empty() {
        return None;
    }
    // The prose is more exact than a mark beside the AC.
    draft.monster.defences.retain(|defence| !matches!(defence, Defence::OnlyHarmedBy(_)));
    draft.defend(Defence::OnlyHarmedBy(types));
    let is_exact = is_whole && !pattern!(r"\+[2-9]").is_match(sentence);
    Some(if is_exact {
        Understood::given(before, &sentence[whole.end()..])
    } else {
        Understood::Partly
    })
}

fn immune(sentence: &str, draft: &mut Draft) -> Option<Understood> {
    let found = pattern!(r"\b(?:immune to|immunity to|unharmed by|unaffected by|not affected by|takes? no damage from) (.*)").captures(sentence)?;
    let before = &sentence[..found.get(0)?.start()];
    if !is_about_itself(before, sentence, draft)
        || pattern!(r"\b(except|but)\b").is_match(&found[1])
    {
        return None;
    }
    let mut understood = Understood::given(before, "");
    let list = pattern!(r"\b(?:immune to|unharmed by|unaffected by) ").replace_all(&found[1], "");
    for item in items(&list) {
        let condition = match item
            .trim_end_matches(" spells")
            .trim_end_matches(" spell")
            .trim_end_matches(" magic")
            .trim_end_matches(" magics")
        {
            "sleep" => Some(Condition::Asleep),
            "charm" => Some(Condition::Charmed),
            "hold" | "paralysis" | "paralyzation" => Some(Condition::Paralysed),
            "poison" | "poisons" => Some(Condition::Poisoned),
            "disease" => Some(Condition::Diseased),
            "fear" => Some(Condition::Afraid),
            "petrification" => Some(Condition::Petrified),
            _ => None,
        };
        // Immunity to magic is to spells, and would stop magic swords too.
        match (condition, damage_type(&item).filter(|&kind| kind != DamageType::Magic)) {
            (Some(condition), _) => unaffected(&[condition], draft),
            (None, Some(kind)) => draft.defend(Defence::Immune(kind)),
            // What follows may be qualified by it, as in `normal fire and cold`.
            (None, None) => {
                understood = Understood::Partly;
                break;
            }
        }
    }
    Some(understood)
}

fn unaffected(conditions: &[Condition], draft: &mut Draft) {
    let defences = &mut draft.monster.defences;
    let known = defences.iter_mut().find_map(|defence| {
        if let Defence::Unaffected(known) = defence { Some(known) } else { None }
    });
    match known {
        Some(known) => conditions.iter().for_each(|&condition| add_once(known, condition)),
        None => defences.push(Defence::Unaffected(conditions.to_vec())),
    }
}

fn regenerates(
    sentence: &str,
    note: &Note,
    all: &[&Note],
    draft: &mut Draft,
) -> Option<Understood> {
    let rate = pattern!(
        r"\b(?:regenerat\w+|regain\w*|heals?) \(?(\d+) ?(?:hp|hit points?|points?)?(?: of damage)? ?(?:/|per|a|each|every) ?(?:round|rd)\b\)?"
    );
    let titled = format!("{} {sentence}", fold(&note.title));
    let found = rate.captures(sentence).or_else(|| rate.captures(&titled))?;
    let each_round = found[1].parse().ok()?;
    if draft.monster.kinds.contains(&Kind::Regenerating) {
        return None;
    }
    let delay =
        pattern!(r"(\d+) rounds after").captures(sentence).and_then(|found| found[1].parse().ok());
    let limits: Vec<_> = all
        .iter()
        .filter(|note| note.plain.contains("regenerat") || fold(&note.title).contains("regenerat"))
        .collect();
    let is_mentioned = |kind: &DamageType| {
        limits
            .iter()
            .any(|note| note.plain.contains(kind.word()) || fold(&note.title).contains(kind.word()))
    };
    let except = [DamageType::Fire, DamageType::Acid].into_iter().filter(is_mentioned).collect();
    draft.defend(Defence::Regenerates {
        each_round,
        delay: delay.unwrap_or(0),
        except,
        rises: None,
    });
    draft.monster.kinds.push(Kind::Regenerating);
    Some(if found[0].len() >= sentence.len() { Understood::Wholly } else { Understood::Partly })
}

fn surprises(sentence: &str, draft: &mut Draft) -> Option<Understood> {
    let found = pattern!(
        r"\bsurprises? (?:opponents |others |foes )?on (?:a )?(?:roll of )?1-([3-5])(?: on 1?d6)?"
    )
    .captures(sentence)?;
    let whole = found.get(0)?;
    let before = &sentence[..whole.start()];
    let after = &sentence[whole.end()..];
    let is_always = after.is_empty() || after.starts_with(',');
    draft.monster.surprises = Some(
        found[1].parse().ok().filter(|_| is_always && is_about_itself(before, sentence, draft))?,
    );
    Some(Understood::given(before, after))
}

fn halves(sentence: &str, draft: &mut Draft) -> Option<Understood> {
    pattern!(r"^(all damage (is )?(reduced by half|halved)|(takes? )?half damage from all (attacks|sources))$").find(sentence)?;
    draft.defend(Defence::Halves(Vec::new()));
    Some(Understood::Wholly)
}

/// What the block says about a subject: the note with that title, or else the sentences that mention it.
fn account(stems: &[&str], all: &[&Note]) -> String {
    let mentions =
        |text: &str| stems.iter().any(|stem| text.contains(stem)) && !text.contains("immun");
    match all.iter().find(|note| mentions(&fold(&note.title))) {
        Some(note) => note.plain.clone(),
        None => all
            .iter()
            .flat_map(|note| note.sentences())
            .filter(|sentence| mentions(sentence))
            .collect::<Vec<_>>()
            .join(". "),
    }
}

fn save_modifier(account: &str) -> i8 {
    let found =
        pattern!(r"(?:\bat|with an?|with|\() ?([+-]\d)\b|([+-]\d) (?:to |on )?(?:the )?sav")
            .captures(account);
    found.and_then(|found| found.get(1).or(found.get(2))?.as_str().parse().ok()).unwrap_or(0)
}

fn duration(found: Option<regex_lite::Captures>) -> Option<Duration> {
    found?[1].parse().ok()
}

/// `None` leaves it to the referee, as when the block's poison does something other than kill.
fn known_rider(words: &str, all: &[&Note], draft: &mut Draft) -> Option<Outcome> {
    let inflict = |condition, account: &str, lasts| {
        let spares_elves = pattern!(r"\belves\b.*\b(unaffected|immune)").is_match(account);
        let spared = [
            spares_elves.then_some(Kind::Elf),
            account.contains("larger than ogres").then_some(Kind::Huge),
        ];
        let spares = spared.into_iter().flatten().collect();
        Outcome::Afflict {
            condition,
            save: Some(SaveKind::Paralysis),
            modifier: save_modifier(account),
            lasts,
            spares,
        }
    };
    if pattern!(r"^(lethal |deadly )?(poison|venom)$").is_match(words) {
        let account = account(&["poison", "venom"], all);
        let kills =
            pattern!(r"\b(die|dies|death|deadly|lethal|fatal|killed|slain)\b").is_match(&account);
        if !kills && pattern!(r"\b(sav|dc |non|caus)").is_match(&account)
            || account.contains("non-lethal")
        {
            return None;
        }
        if !kills {
            draft.assume(Assumption::PoisonKills);
        }
        let onset = duration(
            pattern!(r"(?:death|die) (?:in|after|within) ([\dd+]+ \w+)").captures(&account),
        );
        Some(Outcome::Poison { modifier: save_modifier(&account), onset })
    } else if pattern!(r"^paraly(sis|[sz]e|[sz]ation)$").is_match(words) {
        let account = account(&["paraly"], all);
        let lasts = duration(pattern!(r"([\dd+]+ (?:round|turn|hour|day)s?)").captures(&account));
        if lasts.is_none() {
            draft.assume(Assumption::ParalysisLasts);
        }
        Some(inflict(Condition::Paralysed, &account, lasts.or("2d4 turns".parse().ok())))
    } else if pattern!(r"^(petrif(y|ication|action)|turn to stone)$").is_match(words) {
        Some(inflict(Condition::Petrified, &account(&["petrif"], all), None))
    } else if pattern!(
        r"^(double )?(energy|level) drain$|^(drains? )?(\d|one|two) levels?( drain)?$"
    )
    .is_match(words)
    {
        let account = format!("{words} {}", account(&["drain"], all));
        let stated = pattern!(r"\b(1|2|one|two) (?:\w+ )?levels?|double").captures(&account);
        if stated.is_none() {
            draft.assume(Assumption::DrainsOneLevel);
        }
        let is_one = stated.is_none_or(|found| {
            found.get(1).is_some_and(|count| ["1", "one"].contains(&count.as_str()))
        });
        Some(Outcome::Drain {
            levels: if is_one { 1 } else { 2 },
            midway: account.contains("halfway"),
        })
    } else {
        None
    }
}

/// A rider that shows the referee the block's own note on it, or else only its words.
fn reminder(words: &Name, notes: &[Note], draft: &mut Draft) -> Outcome {
    if let Some(note) = notes.iter().find(|note| fold(&note.title) == **words) {
        return Outcome::See((&note.title).into());
    }
    add_once(
        &mut draft.monster.specials,
        Special(Moment::Lore, words.clone(), "As the adventure describes.".into()),
    );
    draft.list_as_kept(&format!("on a hit, {words}"));
    Outcome::See(words.clone())
}
