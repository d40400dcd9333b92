//! The adventure's own monsters, and the groups that their stat blocks put in an area.

use std::collections::HashMap;
use std::sync::Arc;

use super::bestiary::{self, Bestiary};
use super::label::Mark;
use super::note::{Kind, Line};
use super::paragraphs::{Form, Paragraph};
use super::remarks::Remarks;
use super::stat_lines::{self, StatLine};
use super::words::{self, Word};
use super::{label, monsters};
use crate::content::adventure::Group;
use crate::content::{self, Defence, Monster, Quantity};
use crate::import::stat_block;
use crate::names::Name;

/// How many monsters of one name a new block is compared with.
const MOST_VARIANTS: usize = 16;

#[derive(Default)]
pub(super) struct StatBlocks {
    pub monsters: Vec<Arc<Monster>>,
    pub bestiary: Bestiary,
    by_name: HashMap<String, Vec<Arc<Monster>>>,
}

/// A stat block in an area.
pub(super) struct Block {
    pub group: Group,
    /// Whether the block itself says how many there are.
    pub is_counted: bool,
}

/// Sets 5e blocks apart, so that their actions are not read as areas, tables or text to read aloud.
pub(super) fn mark(lines: &mut [Line]) {
    let is_key = |text: &str| {
        label::split(text.trim_start_matches(['#', '*', ' '])).is_some_and(|(label, name)| {
            label.mark != Mark::None && name.starts_with(char::is_uppercase)
        })
    };
    let texts: Vec<_> =
        lines.iter().map(|it| if it.kind == Kind::Margin { "" } else { &*it.text }).collect();
    for span in stat_block::spans(&texts, &is_key) {
        // A heading with a number is an area's, or counts the monsters.
        let first = &lines[span.start];
        let is_numbered =
            first.depth().is_some() && first.text.contains(|c: char| c.is_ascii_digit());
        let skipped = usize::from(is_numbered || is_key(&first.text));
        for line in lines[span].iter_mut().skip(skipped).filter(|it| it.kind != Kind::Margin) {
            line.kind = Kind::StatBlock;
        }
    }
}

impl StatBlocks {
    pub fn read(
        &mut self,
        key: Option<&Name>,
        lines: &[Line],
        paragraphs: &[Paragraph],
        remarks: &mut Remarks,
    ) -> Vec<Block> {
        let mut blocks = Vec::new();
        let mut others: Vec<_> = lines
            .iter()
            .map(|it| if it.kind == Kind::RandomTable { "" } else { &*it.text })
            .collect();
        for paragraph in paragraphs.iter().filter(|it| !it.stat_lines.is_empty()) {
            others[paragraph.lines.clone()].fill("");
            blocks.extend(
                paragraph.stat_lines.iter().filter_map(|line| self.inline(key, line, remarks)),
            );
        }
        let others = others.join("\n");
        let found =
            if stat_lines::may_hold_one(&others) { stat_block::find(&others) } else { Vec::new() };
        for found in found {
            // The heading of a block may give its number, as in `6 Goblins`.
            let above = paragraphs.partition_point(|it| it.lines.start + 1 < found.line_number);
            let heading = paragraphs[..above]
                .last()
                .filter(|it| it.form == Form::Heading || it.words.len() < 7);
            let is_marked =
                lines.get(found.line_number - 1).is_some_and(|it| it.kind == Kind::StatBlock);
            let heading = heading.filter(|it| !is_marked || it.markdown.contains(&found.name));
            let count = heading.and_then(|it| name_and_count(&it.words)).and_then(|it| it.1);
            let name = label::split(&found.name).map_or(&*found.name, |it| it.1);
            let name = one_of(name.split(" (").next().unwrap_or(name), count);
            let figures = found.text.strip_prefix(&found.name).unwrap_or(&found.text);
            let Some(monster) = parse(key, (&name, &found.name), figures, remarks) else {
                continue;
            };
            let points = if count.is_some() { stat_lines::hit_points(figures) } else { Vec::new() };
            blocks.push(self.block(key, monster, count, points));
        }
        blocks
    }

    fn inline(
        &mut self,
        key: Option<&Name>,
        line: &StatLine,
        remarks: &mut Remarks,
    ) -> Option<Block> {
        let lead = words::of(&line.lead);
        let Some((name, count)) = name_and_count(&lead) else {
            remarks.about(key, "a stat block has no name; put one and a colon before its figures");
            return None;
        };
        let name = one_of(&name, count);
        let figures = format!(" ¶ {}{}", line.figures, line.notes).replace(['\n', '☐'], " ");
        // Hit points belong to the group, so that one stat block serves every room.
        let monster = Monster { hp: None, ..parse(key, (&name, &line.lead), &figures, remarks)? };
        let monster =
            Monster { hp: (monster.hd.count == 0 && !monster.hd.half).then_some(1), ..monster };
        let points = stat_lines::hit_points(&line.figures);
        let count =
            count.or(u16::try_from(points.len()).ok().filter(|&it| it > 1).map(Quantity::Fixed));
        Some(self.block(key, monster, count, points))
    }

    fn block(
        &mut self,
        key: Option<&Name>,
        monster: Monster,
        count: Option<Quantity>,
        hit_points: Vec<i32>,
    ) -> Block {
        let group = Group {
            name: self.keep(key, monster),
            count: count.unwrap_or(Quantity::Fixed(1)),
            hit_points,
        };
        Block { group, is_counted: count.is_some() }
    }

    /// Gives the name that it is kept under. One with other figures than its namesake is named for its area.
    fn keep(&mut self, key: Option<&Name>, mut monster: Monster) -> Name {
        let namesakes = self.by_name.entry(words::squashed(&monster.name)).or_default();
        let is_same = |it: &&Arc<Monster>| {
            (it.ac, it.hd, &it.attacks, it.morale, &it.moves)
                == (monster.ac, monster.hd, &monster.attacks, monster.morale, &monster.moves)
        };
        if let Some(same) = namesakes.iter().rev().take(MOST_VARIANTS).find(is_same) {
            return same.name.clone();
        }
        if !namesakes.is_empty() {
            let stem: String = monster.name.chars().take(40).collect();
            let in_area = key.map(|key| format!("{stem} (area {key})"));
            let is_free = |name: &String| {
                namesakes
                    .iter()
                    .rev()
                    .take(MOST_VARIANTS)
                    .all(|it| !it.name.starts_with(name.trim_end_matches(')')))
            };
            let number = namesakes.len() + 1;
            let name = in_area.filter(|name| number <= MOST_VARIANTS && is_free(name));
            monster.name = name.unwrap_or(format!("{stem} (kind {number})")).into();
        }
        let monster = Arc::new(monster);
        if namesakes.is_empty() {
            self.bestiary.add(&monster.name, &monster);
        }
        namesakes.push(monster.clone());
        self.monsters.push(monster.clone());
        monster.name.clone()
    }
}

/// The library's monster that it is called after: by its name, by a word in brackets, or by its last word.
fn namesake(name: &str, lead: &str) -> Option<&'static Monster> {
    let bracketed = lead.rsplit_once('(').and_then(|(_, rest)| rest.split(')').next());
    let mut names = [Some(name), bracketed, name.rsplit(' ').next()].into_iter().flatten();
    names.find_map(|name| Bestiary::library().find(&words::squashed(name))?.first()).map(|it| &**it)
}

/// `lead` is all that stands before the figures.
fn parse(
    key: Option<&Name>,
    (name, lead): (&str, &str),
    figures: &str,
    remarks: &mut Remarks,
) -> Option<Monster> {
    // A module does not say of its skeletons that they are undead.
    let with_kinds = |mut reading: stat_block::Reading| {
        let Some(like) = namesake(name, lead).filter(|_| reading.monster.block.is_none()) else {
            return reading;
        };
        let is_undead = |it: &Monster| it.kinds.contains(&content::Kind::Undead);
        if is_undead(like) && !is_undead(&reading.monster) {
            let immunities = like.defences.iter().filter(|it| matches!(it, Defence::Unaffected(_)));
            reading.monster.defences.extend(immunities.cloned());
        }
        let lacking: Vec<_> =
            like.kinds.iter().filter(|it| !reading.monster.kinds.contains(it)).collect();
        reading.monster.kinds.extend(lacking);
        reading
    };
    match stat_block::read(&format!("{name}{figures}")).map(with_kinds) {
        Ok(reading) => Some(Monster {
            name: if name.is_empty() { reading.monster.name.clone() } else { name.into() },
            ..reading.monster
        }),
        Err(error) => {
            remarks.about(
                key,
                format!("the stat block of `{name}` is kept only as text: {}", error.problem),
            );
            None
        }
    }
}

fn one_of(name: &str, count: Option<Quantity>) -> String {
    let last = name.rsplit(' ').next().unwrap_or(name);
    let single = bestiary::singular(last);
    let is_plural = match count {
        Some(count) => count != Quantity::Fixed(1),
        None => Bestiary::library().knows(&single),
    };
    words::capitalised(&if is_plural { bestiary::singular(name) } else { name.to_owned() })
}

/// From the words before the figures: `6 Goblins:`, `Orcs (3)`, or a sentence that counts them.
fn name_and_count(lead: &[Word]) -> Option<(String, Option<Quantity>)> {
    let sentence = words::sentences(lead).into_iter().rfind(|it| it.iter().any(Word::is_naming))?;
    let end = sentence.iter().rposition(|it| it.folded.starts_with(char::is_alphanumeric))? + 1;
    let from = sentence[..end].iter().rposition(|it| it.is(":")).map_or(0, |it| it + 1);
    let sentence = &sentence[from..];
    let outside =
        sentence.iter().rposition(|it| it.is("(")).filter(|&it| it > 0).unwrap_or(sentence.len());
    let is_opening = |&place: &usize| {
        (monsters::count_at(sentence, place).is_some() || sentence[place].is("the"))
            && !words::follows(sentence, place, "of in on at behind under near by with")
            && sentence.get(place + 1).is_some_and(|it| it.is_naming() || it.is("x of"))
    };
    let openings: Vec<_> = (0..outside).filter(is_opening).collect();
    let is_known = |&&place: &&usize| {
        sentence[place + 1..].iter().take(3).any(|it| Bestiary::library().knows(&it.folded))
    };
    let is_title = sentence[0].is_naming()
        && sentence[..outside]
            .iter()
            .all(|it| !it.is_naming() || it.text.starts_with(char::is_uppercase));
    let is_counted = |&&place: &&usize| !sentence[place].is("the");
    let opening = openings
        .iter()
        .rfind(is_known)
        .or(openings.iter().rfind(is_counted))
        .or(openings.first())
        .filter(|_| !is_title);
    let counted = opening.and_then(|&place| monsters::count_at(sentence, place));
    let start = counted
        .map(|it| it.1)
        .or(opening.map(|it| it + 1))
        .or(sentence.iter().position(Word::is_naming))?;
    let mut length = sentence[start..]
        .iter()
        .take(6)
        .take_while(|it| it.is_naming() || (is_title && it.is("of the")))
        .count();
    if !is_title {
        let name = &sentence[start..start + length];
        let verb = name.iter().skip(1).position(|it| {
            it.is_any_number_of(monsters::DOINGS) && start + length < outside.min(end - from)
        });
        let is_many = counted.is_some_and(|it| it.0 != Quantity::Fixed(1));
        length = name
            .iter()
            .position(Word::is_plural)
            .filter(|_| is_many)
            .or(verb)
            .map_or(length, |it| it + 1);
    }
    let count = counted.map(|it| it.0).or(monsters::count_after(sentence, start + length));
    (length > 0).then(|| (words::spelt(&sentence[start..start + length]), count))
}
