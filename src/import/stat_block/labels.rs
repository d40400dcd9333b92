//! The words that name the fields of a stat block.

use crate::names::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    Ac,
    /// An armour class that is ascending by its name, such as Knave's armour defence.
    AscendingAc,
    Hd,
    Level,
    Hp,
    Attacks,
    Damage,
    Thac0,
    AttackBonus,
    Moves,
    Saves,
    Morale,
    Alignment,
    Xp,
    /// Swords & Wizardry's challenge level, and then the XP.
    ChallengeAndXp,
    Appearing,
    Treasure,
    Special,
    /// A row of ability modifiers.
    Scores,
    /// A field that no rule here uses.
    Other,
}

/// Each label's abbreviations, then its spellings that are also ordinary words. `|` parts them.
const SPELLINGS: [(Label, &str, &str); 20] = [
    (Label::Ac, "ac|dac|armour class|armor class", "armour|armor"),
    (Label::AscendingAc, "aac|ad|armour defence|armor defense|ascending ac", "defence|defense"),
    (Label::Hd, "hd|hit dice|hit die", ""),
    (Label::Level, "lv|lvl", "level"),
    (Label::Hp, "hp|hit points", ""),
    (
        Label::Attacks,
        "#attacks|# attacks|# of attacks|#att|#atk|#at|# at|att|atts|atk|atks|no. of attacks|no of attacks|\
         no. attacks|number of attacks",
        "attacks|attack|attack(s)|at",
    ),
    (Label::Damage, "dmg|dam|damage/attack|damage per attack", "damage|d|dg"),
    (Label::Thac0, "thac0|thaco|thac0 [ab]", ""),
    (Label::AttackBonus, "ab|bab|bhb|attack bonus|atk bonus|to-hit", "to hit"),
    (Label::Moves, "mv|mov|movement rate", "movement|move|speed"),
    (Label::Saves, "sv|saving throws|saving throw|save as|saves as", "saves|save|st"),
    (Label::Morale, "ml|mrl", "morale|mor"),
    (Label::Alignment, "al", "alignment|align"),
    (Label::Xp, "xp|x.p.|xp value|exp|experience points", "experience"),
    (
        Label::ChallengeAndXp,
        "cl/xp|cl / xp|challenge level/xp|challenge level / xp|hde/xp|level/xp",
        "",
    ),
    (
        Label::Appearing,
        "na|#app|number appearing|no. appearing|no appearing|no. enc.|no. enc|no. encountered|number encountered",
        "",
    ),
    (Label::Treasure, "tt|treasure type", "treasure"),
    (
        Label::Special,
        "sa|sd|sp",
        "special|specials|special attacks|special defenses|special defences|special abilities",
    ),
    (Label::Scores, "", "s|str"),
    (
        Label::Other,
        "hoard class|hc|thc|cl|mr|sz|init|act",
        "frequency|size|intelligence|magic resistance|% in lair|psionic ability|challenge level|initiative|\
         organization|activity cycle|diet|climate/terrain",
    ),
];

/// A label where it stands in a text.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub label: Label,
    pub start: usize,
    pub word_end: usize,
    pub value_start: usize,
    /// Whether it could hardly be prose, and so may begin a stat block.
    pub may_begin: bool,
}

/// The longest spelling that the text begins with, and whether it is an ordinary word.
fn spelling(text: &str) -> Option<(Label, &'static str, Wording)> {
    static ALL: std::sync::LazyLock<Vec<(Label, &str, Wording)>> = std::sync::LazyLock::new(|| {
        let mut all = Vec::new();
        for (label, short, ordinary) in SPELLINGS {
            all.extend(short.split('|').map(|word| (label, word, Wording::Technical)));
            all.extend(ordinary.split('|').map(|word| (label, word, Wording::Ordinary)));
        }
        all.retain(|(_, word, _)| !word.is_empty());
        all.sort_by_key(|(_, word, _)| (word.as_bytes()[0], std::cmp::Reverse(word.len())));
        all
    });
    let first = text.bytes().next()?.to_ascii_lowercase();
    let from = ALL.partition_point(|(_, word, _)| word.as_bytes()[0] < first);
    let mut candidates = ALL[from..].iter().take_while(|(_, word, _)| word.as_bytes()[0] == first);
    let is_there = |word: &str| {
        // A line may have been wrapped between two words of the label.
        let same = |(there, own): (u8, u8)| {
            there.eq_ignore_ascii_case(&own) || (own == b' ' && there == b'\n')
        };
        text.get(..word.len()).is_some_and(|there| there.bytes().zip(word.bytes()).all(same))
            && !text[word.len()..].starts_with(char::is_alphabetic)
    };
    candidates.find(|(_, word, _)| is_there(word)).copied()
}

#[derive(Clone, Copy, PartialEq)]
enum Wording {
    Technical,
    Ordinary,
}

/// The label that a table's cell holds, with nothing else.
pub(super) fn of_cell(cell: &str) -> Option<Label> {
    let cell = cell.trim().trim_end_matches([':', '.']);
    spelling(&format!("{cell}."))
        .filter(|(_, word, _)| word.len() >= cell.len())
        .map(|(label, ..)| label)
}

/// The label that begins at a byte of the text, if what follows could be its value.
pub(super) fn at(text: &str, start: usize) -> Option<Mark> {
    let before = &text[..start];
    if before.ends_with(|c: char| c.is_alphanumeric() || matches!(c, '\'' | '’' | '#')) {
        return None;
    }
    let (label, word, wording) = spelling(&text[start..])?;
    let word_end = start + word.len();
    let after = &text[word_end..];
    let after = after.strip_prefix('.').filter(|_| word.len() <= 4).unwrap_or(after);
    let value = after.trim_start_matches([' ', '\t', '\u{a0}', ':', '=', '*', '|']);
    let has_colon = after[..after.len() - value.len()].contains([':', '=']);
    let value_start = text.len() - value.len();
    // Only a colon lets the value wait beyond a blank line.
    let value =
        if has_colon { value.trim_start() } else { value.strip_prefix('\n').unwrap_or(value) };
    let sample = fold(&value.chars().take(24).collect::<String>().replace('\n', " "));
    let sample = sample.trim_start();
    let is_number =
        sample.trim_start_matches(['-', '+', '<', ' ']).starts_with(|c: char| c.is_ascii_digit());
    let is_joined = value_start == word_end && !after.starts_with('\n');
    let previous = before.trim_end_matches([' ', '*']).chars().next_back();
    let is_set_off = previous.is_none_or(|c| "\n,;(:".contains(c));
    let is_capital = !text[start..].starts_with(char::is_lowercase);
    let is_technical = wording == Wording::Technical;
    let fits = match (label, word) {
        // `d6` is a die and `D12` a save, but `D1-6` is damage.
        (_, "d") if is_joined => {
            is_capital
                && is_set_off
                && previous != Some('(')
                && pattern!(r"^\d+[-d]\d").is_match(sample)
        }
        (_, "d" | "s" | "at" | "st") if is_joined || !is_capital => false,
        _ if is_joined => is_technical && is_number,
        (_, "d") => (is_number && !sample.starts_with(['+', '-'])) || sample.starts_with("by w"),
        (_, "at" | "st") => text[start..word_end].chars().all(char::is_uppercase) && is_number,
        (Label::Scores, _) => is_set_off && is_number,
        (_, "armour" | "armor" | "defence" | "defense") => is_number && (has_colon || is_set_off),
        (Label::Level, _) => is_number && (is_technical || has_colon || is_set_off),
        _ if has_colon => true,
        (Label::Special | Label::Other, _) => is_set_off && is_capital,
        (Label::Attacks, _) => {
            is_technical || is_number || sample.starts_with(|c: char| c.is_alphabetic() || c == '[')
        }
        (Label::Ac | Label::Hd, _) if is_set_off && is_capital => {
            sample.starts_with(char::is_alphanumeric) || is_number || sample.starts_with(['[', '?'])
        }
        _ => is_number || suits(label, sample) || (is_set_off && is_capital && is_technical),
    };
    let may_begin = (has_colon || is_technical || (is_number && is_capital))
        && !matches!(label, Label::Special | Label::Scores)
        && (label != Label::Level || is_technical || has_colon);
    fits.then_some(Mark { label, start, word_end, value_start, may_begin })
}

/// Whether a value that is no number is one that this label can have.
fn suits(label: Label, value: &str) -> bool {
    let words = match label {
        Label::Damage => pattern!(r"^(d\d|(by|as) weapon|weapon|special|none|poison|paraly|see )"),
        Label::Hd | Label::Appearing => pattern!(r"^(d\d|wild|lair)"),
        Label::Moves => pattern!(r"^(near|close|far|double|fly|swim|climb|burrow|none)"),
        Label::Saves => pattern!(
            r"^([a-z]{1,2}[ :]*\d|n[mh]\b|normal|fighter|cleric|thief|magic|dwarf|elf|halfling)"
        ),
        Label::Alignment => pattern!(r"^([lnc][gen]?\b|law|neutral|chao|any)"),
        Label::Treasure => pattern!(r"^([a-v]\b|none|nil)"),
        _ => return false,
    };
    words.is_match(value)
}
