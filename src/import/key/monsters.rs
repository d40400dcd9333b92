//! The monsters that an area's prose counts.

use std::collections::HashSet;
use std::sync::Arc;

use super::bestiary::{self, Bestiary};
use super::paragraphs::{Form, Paragraph, Topic};
use super::remarks::Remarks;
use super::stat_blocks::Block;
use super::stat_lines;
use super::words::{self, Word, follows, has, is_at};
use crate::content::adventure::Group;
use crate::content::{Monster, Quantity};
use crate::names::{Name, stem};

/// What creatures do, and furniture does not.
pub(super) const DOINGS: &str = "lurk attack guard sleep nest lair dwell live appear patrol prowl ambush feed roost wait hide crouch haunt fight reside";
/// After a monster's name, these make it an adjective.
const THINGS: &str = "statue statuette figurine idol carving painting tapestry mural skull bone head hide skin pelt rug corpse body \
    carcass track footprint dropping egg tooth teeth claw scale mask den hole trap costume trophy nest lair web fur horn blood skeleton effigy face";
/// These are everyday words as well as monsters.
const EVERYDAY: &str =
    "shadow medium noble merchant veteran giant trader skeleton horse mule fish bass";
const ROLES: &str = "guard warrior archer sentry sentrie scout soldier raider worker hunter thug miner cultist slave prisoner";
const ADJECTIVES: &str =
    "more other large small big huge young old lone single male female adult drunk fat giant's";
const MOST_ADJECTIVES: usize = 3;
const LONGEST_NAME: usize = 4;

/// A count at this place, and the place after it.
pub(super) fn count_at(words: &[Word], place: usize) -> Option<(Quantity, usize)> {
    let word = words.get(place)?;
    if word.is("a an another") {
        return Some(match words.get(place + 1).map_or("", |next| &next.folded) {
            "pair" | "couple" if is_at(words, place + 2, "of") => (Quantity::Fixed(2), place + 3),
            "trio" if is_at(words, place + 2, "of") => (Quantity::Fixed(3), place + 3),
            "dozen" => (Quantity::Fixed(12), place + 2),
            _ => (Quantity::Fixed(1), place + 1),
        });
    }
    let count = word.quantity().filter(|&count| count != Quantity::Fixed(0))?;
    let is_key = follows(words, place, "area areas room rooms # level hex")
        || (word.link.is_some() && is_at(words, place + 1, "."));
    (!is_key).then(|| (count, place + 1 + usize::from(is_at(words, place + 1, "x"))))
}

/// As in `Orcs (3)` and `Orc x3`.
pub(super) fn count_after(words: &[Word], end: usize) -> Option<Quantity> {
    let place = end + usize::from(is_at(words, end, "(") && is_at(words, end + 1, "x"));
    let is_count =
        is_at(words, place, "x") || (is_at(words, place, "(") && is_at(words, place + 2, ") , ;"));
    words
        .get(place + 1)
        .filter(|_| is_count)?
        .quantity()
        .filter(|&count| count != Quantity::Fixed(0))
}

struct Reader<'a> {
    key: &'a Name,
    /// The adventure's own, the campaign's, then the library's.
    bestiaries: [&'a Bestiary; 3],
    remarks: &'a mut Remarks,
    blocks: Vec<Block>,
    groups: Vec<Group>,
    seen: HashSet<(Name, String)>,
}

pub(super) fn of(
    key: &Name,
    paragraphs: &[Paragraph],
    blocks: Vec<Block>,
    bestiaries: [&Bestiary; 3],
    remarks: &mut Remarks,
) -> Vec<Group> {
    let mut reader =
        Reader { key, bestiaries, remarks, blocks, groups: Vec::new(), seen: HashSet::new() };
    // The referee's text outranks what the players are told.
    let (quotes, others): (Vec<_>, Vec<_>) =
        paragraphs.iter().partition(|it| it.form == Form::Quote);
    for paragraph in others
        .into_iter()
        .chain(quotes)
        .filter(|it| !matches!(it.topic, Topic::Prices | Topic::Figure))
    {
        for sentence in words::sentences(&paragraph.words) {
            let mut place = 0;
            while place < sentence.len() {
                place = reader.read_at(sentence, place, paragraph).unwrap_or(place + 1);
            }
        }
    }
    let mut groups: Vec<_> =
        reader.blocks.into_iter().map(|it| it.group).chain(reader.groups).collect();
    for group in &mut groups {
        let listed = group.hit_points.len();
        if matches!(group.count, Quantity::Fixed(count) if listed > 1 && listed != usize::from(count))
        {
            remarks.about(
                Some(key),
                format!(
                    "{listed} hit point totals are listed for {} of `{}`, so they are rolled",
                    group.count, group.name
                ),
            );
            group.hit_points.clear();
        }
    }
    groups
}

impl<'a> Reader<'a> {
    /// The monsters that the words from `start` name, with the places of the name. Adjectives may come first.
    fn named(
        &self,
        words: &[Word],
        start: usize,
        adjectives: usize,
    ) -> Option<(&'a [Arc<Monster>], usize, usize)> {
        if words.get(start)?.is("swarm swarms") && is_at(words, start + 1, "of") {
            let swarm = (start + 3..=words.len().min(start + LONGEST_NAME)).rev().find_map(|end| {
                let name =
                    words::squashed(&format!("swarm {}", words::spelt(&words[start + 1..end])));
                Some((self.bestiaries.iter().find_map(|it| it.find(&name))?, start, end))
            });
            if swarm.is_some() {
                return swarm;
            }
        }
        let length = words
            .get(start..)?
            .iter()
            .take(adjectives + LONGEST_NAME)
            .take_while(|it| it.is_naming())
            .count();
        let plural = words[start..start + length].iter().position(Word::is_plural);
        let length = plural.map_or(length, |it| it + 1);
        let mut found = (start + 1..=start + length).rev().filter_map(|end| {
            (start..end.min(start + adjectives + 1)).find_map(|first| {
                let name = words::squashed(&words::spelt(&words[first..end]));
                Some((self.bestiaries.iter().find_map(|it| it.find(&name))?, first, end))
            })
        });
        // Some roles are monsters in 5e, but `orc guards` are orcs.
        let longest = found.next()?;
        let is_role = longest.1 + 1 == longest.2 && words[longest.1].is_any_number_of(ROLES);
        is_role.then(|| found.next()).flatten().or(Some(longest))
    }

    /// Reads a group that begins here, and gives the place after it.
    fn read_at(&mut self, words: &[Word], place: usize, paragraph: &Paragraph) -> Option<usize> {
        let counted = count_at(words, place);
        let is_listed =
            paragraph.topic == Topic::Monsters && (place == 0 || follows(words, place, ": , and"));
        let start = counted.map_or(place, |it| it.1);
        let Some((kinds, first, end)) =
            self.named(words, start, if counted.is_some() { MOST_ADJECTIVES } else { 0 })
        else {
            self.remark_on_stranger(words, place, counted?, is_listed, paragraph);
            return None;
        };
        let last = &words[end - 1];
        let next = words.get(end).filter(|it| it.is_naming() && !last.is_plural());
        let role = next.filter(|it| {
            it.is_any_number_of(ROLES) && counted.is_some_and(|it| it.0 != Quantity::Fixed(1))
                || it.is("chief chieftain captain leader king queen shaman boss lord")
        });
        let after = end + usize::from(role.is_some());
        let bracket = words[after..]
            .iter()
            .take(40)
            .take_while(|it| !it.is(")"))
            .filter(|_| is_at(words, after, "( , with"));
        let figures = words::spelt(&bracket.cloned().collect::<Vec<_>>());
        let hit_points =
            if figures.is_empty() { Vec::new() } else { stat_lines::hit_points(&figures) };
        let is_marked = is_listed
            || !hit_points.is_empty()
            || (last.is_bold
                && paragraph.form != Form::Heading
                && !is_at(words, after, ": .")
                && place > 0);
        let is_acting = words.get(after).is_some_and(|it| it.is_any_number_of(DOINGS))
            || is_at(words, after, "stands sits rises");
        let is_subject = place == 0 || (place == 1 && words[0].is("the"));
        let is_alone = place == 0
            && paragraph.form != Form::Heading
            && words[after..].iter().all(|it| it.is("."));
        let count = counted.map(|it| it.0).or(count_after(words, after)
            .filter(|_| last.is_plural() || is_listed || place == 0 || is_at(words, after, "x")));
        let is_one = count.is_none_or(|count| count == Quantity::Fixed(1));
        let is_adjective = last.folded.contains('\'')
            || next.is_some_and(|it| {
                it.is_any_number_of(THINGS) && !(is_one && it.is("nests lairs hides"))
            })
            || (!is_one
                && next.is_some_and(|it| it.is_plural())
                && role.is_none()
                && counted.is_some());
        let is_everyday = end - first == 1
            && last.is(EVERYDAY)
            && !is_marked
            && !is_acting
            && !last.text.starts_with(char::is_uppercase)
            && words[place].number().is_none();
        let is_remains =
            has(&words[start..first], "dead slain stuffed carved painted stone toy wooden")
                || is_at(words, after, "statue");
        if is_adjective
            || is_everyday
            || is_remains
            || is_mention(words, place, after)
            || !(count.is_some() || is_marked || is_alone || is_subject && is_acting)
        {
            return Some(end);
        }
        let dice = (after..words.len().min(after + 5))
            .find(|&it| words[it].is("hd"))
            .and_then(|it| words[it - 1].number().or(words.get(it + 1)?.number()));
        let dice = dice.or(words[start..first]
            .iter()
            .find_map(|it| words::of(it.folded.strip_suffix("-headed")?).first()?.number()));
        let chosen = kinds.iter().find(|it| Some(it.hd.count.into()) == dice);
        let monster = chosen.or(kinds.first())?;
        let phrase = words::spelt(&words[start..after]);
        let rank = role.filter(|_| is_one).map(|it| it.folded.clone()).unwrap_or_default();
        if self.has_block(&stem(&monster.name), &phrase, count, &hit_points)
            || !self.seen.insert((monster.name.clone(), rank.clone()))
        {
            return Some(after);
        }
        if count.is_none() && last.is_plural() && hit_points.len() < 2 {
            self.seen.remove(&(monster.name.clone(), rank));
            self.remarks
                .about(Some(self.key), format!("`{phrase}` has no number; write one before it"));
            return Some(after);
        }
        let is_plain = |it: &Word| {
            it.is(ADJECTIVES) || ["ed", "ing", "y"].iter().any(|ending| it.folded.ends_with(ending))
        };
        if kinds.len() > 1 && chosen.is_none() {
            self.remarks.about(
                Some(self.key),
                format!(
                    "`{phrase}` is taken as {}, the weakest of {} in the library",
                    monster.name,
                    kinds.len()
                ),
            );
        } else if !rank.is_empty() || !words[start..first].iter().all(is_plain) {
            self.remarks.about(Some(self.key), format!("`{phrase}` is taken as {}", monster.name));
        }
        let count = count.unwrap_or(Quantity::Fixed(hit_points.len().clamp(1, 40) as u16));
        self.groups.push(Group { name: monster.name.clone(), count, hit_points });
        Some(after)
    }

    /// Whether one of the area's stat blocks is of these creatures. One without a count takes theirs.
    fn has_block(
        &mut self,
        name: &str,
        phrase: &str,
        count: Option<Quantity>,
        points: &[i32],
    ) -> bool {
        let noun =
            words::squashed(&bestiary::singular(phrase.rsplit(' ').next().unwrap_or(phrase)));
        let mut blocks = self.blocks.iter().take(50).map(|it| stem(&it.group.name));
        let exact = blocks.clone().position(|it| it == name);
        let Some(place) =
            exact.or_else(|| blocks.position(|it| it.split('-').any(|word| word == noun)))
        else {
            return false;
        };
        let block = &mut self.blocks[place];
        if let Some(count) = count.filter(|_| {
            !block.is_counted && (exact.is_some() || stem(&block.group.name).ends_with(&noun))
        }) {
            block.group.count = count;
            block.is_counted = true;
            if !points.is_empty() {
                block.group.hit_points = points.to_vec();
            }
        }
        true
    }

    fn remark_on_stranger(
        &mut self,
        words: &[Word],
        place: usize,
        (count, start): (Quantity, usize),
        is_listed: bool,
        paragraph: &Paragraph,
    ) {
        let name = words.get(start..).unwrap_or_default();
        let name = &name[..name.iter().take(LONGEST_NAME).take_while(|it| it.is_naming()).count()];
        let verb = name
            .iter()
            .skip(1)
            .position(|it| it.is_any_number_of(DOINGS) && !it.is("hides hide nest"));
        let is_one = count == Quantity::Fixed(1);
        let plural = name.iter().position(Word::is_plural).filter(|_| !is_one);
        let name = &name[..plural.or(verb).map_or(name.len(), |it| it + 1)];
        let end = start + name.len();
        let Some(last) = name.last().filter(|_| is_one || plural.is_some()) else { return };
        let is_measure = last.is_any_number_of("round turn hour day week minute year point coin gem piece time item dart spike arrow pound trap door potion scroll torch ration level mile")
            || last.is_any_number_of(THINGS)
            || paragraph.topic == Topic::Treasure;
        let is_acting =
            words.get(end).is_some_and(|it| it.is_any_number_of(DOINGS) && !it.is("hides"));
        let has_figures =
            is_at(words, end, "(") && has(&words[end..words.len().min(end + 4)], "hp hd");
        let is_bare = place == 0
            && words[end..].iter().all(|it| it.is("."))
            && words[0].folded.starts_with(char::is_numeric)
            && paragraph.form == Form::Text;
        let is_creature = is_listed
            || is_acting
            || has_figures
            || is_bare
            || matches!(count, Quantity::Dice(_))
            || (!is_one && last.is_bold && paragraph.form != Form::Heading);
        let phrase = words::spelt(name);
        if is_creature
            && !is_measure
            && !is_mention(words, place, end)
            && !self.has_block("", &phrase, Some(count), &[])
        {
            self.remarks.about(
                Some(self.key),
                format!(
                    "`{} {phrase}` is no monster that hireling knows; give it a stat block",
                    words[place].text
                ),
            );
        }
    }
}

/// Whether the words from `start` to `end` speak of creatures that are not here.
fn is_mention(words: &[Word], start: usize, end: usize) -> bool {
    let before = &words[start.saturating_sub(5)..start];
    let after = &words[end..words.len().min(end + 6)];
    let is_band = start > 1 && words[start - 2].is("pack group band gang swarm nest lair colony flock family patrol squad party horde total den pair");
    let elsewhere = after.iter().position(|it| it.is("area room #") || it.link.is_some());
    (follows(words, start, "of") && !is_band)
        || follows(words, start, "no like as than about")
        || has(
            before,
            "no not never once depicts depicting shows showing resembles resembling painted carved fear fears rumour rumours dreams",
        )
        || (follows(words, start, "by")
            && has(before, "killed slain left made built dug eaten abandoned"))
        || has(&after[..after.len().min(3)], "once used died formerly")
        || is_at(after, 0, "was were had lived")
        || (is_at(after, 0, "lie lies") && is_at(after, 1, "dead slain"))
        || elsewhere.is_some_and(|it| {
            follows(after, it, "in from")
                && (!after[it].is("room")
                    || after.get(it + 1).is_some_and(|it| it.number().is_some()))
        })
}
