//! Vulnerabilities, resistances and immunities, to damage and to conditions.

use super::super::draft::Draft;
use super::Played;
use super::damage::damage_type;
use super::effects::condition;
use super::fields::Field;
use crate::content::DamageType::{self, Bludgeoning, Magic, Piercing, Silver, Slashing};
use crate::content::{Defence, Moment, Share};

pub(super) fn read(field: &Field, share: Share, draft: &mut Draft) {
    let value = field.value.to_lowercase().replace('’', "'");
    let mut played = Played::Whole;
    for part in value.split(';') {
        let mut rest = part.trim_matches([' ', '.']);
        while !rest.is_empty() {
            let (list, after) = listed(rest);
            let (unless, own, next) = proviso(after);
            played = played.and(own);
            defend(&list, unless, share, draft);
            rest = next;
        }
    }
    if played == Played::Part {
        draft.leave(Moment::Struck, &field.name, &field.value);
    }
}

/// The damage types and conditions that the text begins with, and what follows them.
fn listed(text: &str) -> (Vec<&str>, &str) {
    let mut list = Vec::new();
    let mut rest = text;
    loop {
        let (word, after) = rest.split_at(rest.find([' ', ',']).unwrap_or(rest.len()));
        if damage_type(word).is_some() || condition(word).is_some() {
            list.push(word);
        } else if !["and", "or", "damage"].contains(&word) || list.is_empty() {
            return (list, rest);
        }
        rest = after.trim_start_matches([' ', ',']);
    }
}

enum Proviso {
    None,
    Unless(Vec<DamageType>),
    Unknown,
}

/// Also gives whatever may be read after it.
fn proviso(text: &str) -> (Proviso, Played, &str) {
    let mundane = pattern!(
        r"^(?:from|by|that is) non-?magical(?: weapons| attacks| weapon attacks)?(?: (?:that (?:aren't|are not|isn't)|not)(?: made (?:with|of))? (silver|adamantine)(?:ed)?(?: weapons)?)?(?:$|, )"
    );
    let Some(found) = mundane.captures(text) else {
        let is_bare = text.is_empty();
        return (
            if is_bare { Proviso::None } else { Proviso::Unknown },
            Played::whole_if(is_bare),
            "",
        );
    };
    let (unless, played) = match found.get(1).map(|it| it.as_str()) {
        None => (vec![Magic], Played::Whole),
        Some("silver") => (vec![Magic, Silver], Played::Whole),
        // No weapon here is known to be of adamantine.
        Some(_) => (vec![Magic], Played::Part),
    };
    (Proviso::Unless(unless), played, &text[found[0].len()..])
}

/// A proviso is about the weapon types at the end of the list, or else about its last word.
fn defend(list: &[&str], proviso: Proviso, share: Share, draft: &mut Draft) {
    let is_of_weapons =
        |word: &&&str| matches!(damage_type(word), Some(Bludgeoning | Piercing | Slashing));
    let limited = match proviso {
        Proviso::None => 0,
        _ => list.iter().rev().take_while(is_of_weapons).count().max(1),
    };
    let (plain, limited) = list.split_at(list.len().saturating_sub(limited));
    let mut takes = |words: &[&str], unless: Vec<DamageType>| {
        let types: Vec<_> = words.iter().filter_map(|word| damage_type(word)).collect();
        if !types.is_empty() {
            draft.defend(Defence::Takes(share, types, unless));
        }
    };
    takes(plain, Vec::new());
    if let Proviso::Unless(unless) = proviso {
        takes(limited, unless);
    }
    let conditions: Vec<_> = plain.iter().filter_map(|word| condition(word)).collect();
    match share {
        _ if conditions.is_empty() => {}
        Share::None => draft.defend(Defence::ProofAgainst(conditions)),
        Share::Half | Share::Double => {
            let name = if share == Share::Half { "Resists" } else { "Vulnerable to" };
            let names: Vec<_> = conditions.iter().map(|it| &**it).collect();
            draft.leave(Moment::Struck, name, &names.join(", "));
        }
    }
}
