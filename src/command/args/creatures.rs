//! Naming creatures: one, several, a group, or a whole side.

use std::sync::Arc;

use super::{Args, Choice, Parsed};
use crate::command::diagnostic::Diagnostic;
use crate::names::{Fit, Name, plurals, stem};
use crate::rules::creature::{self, Creature, CreatureId};
use crate::rules::initiative::Side;

fn choices<'a>(creatures: impl Iterator<Item = &'a Arc<Creature>>) -> Vec<Choice<CreatureId>> {
    creatures.map(|creature| Choice::new(&creature.name, creature.id)).collect()
}

fn ids<'a>(creatures: impl Iterator<Item = &'a Arc<Creature>>) -> Vec<CreatureId> {
    creature::ids(creatures).into_vec()
}

pub(crate) const CROWD_WORDS: [&str; 5] = ["all", "party", "foes", "enemies", "monsters"];

/// What a monster's name in the singular means.
#[derive(Clone, Copy, PartialEq)]
enum Singular {
    IsOne,
    IsGroup,
}

enum Crowd {
    Side(Vec<CreatureId>),
    Kind(Vec<CreatureId>),
}

impl Args<'_> {
    /// The dead answer to their whole names, or to a short one that nobody alive does.
    pub fn creature(&mut self, placeholder: &'static str) -> Parsed<CreatureId> {
        self.find_creature(placeholder).inspect(|&id| self.named.push(id))
    }

    pub fn name(&self, who: CreatureId) -> Name {
        self.state().name(who).cloned().unwrap_or_default()
    }

    fn find_creature(&mut self, placeholder: &'static str) -> Parsed<CreatureId> {
        let state = self.state();
        if state.creatures().next().is_none() {
            return Err(self.missing("there is nobody here yet; `pc NAME` adds a character"));
        }
        if self.is_at_whole_name() {
            return self.choose(placeholder, "one called", choices(state.creatures()));
        }
        // In `damage goblin 1`, the 1 is the amount.
        let end = self.unread.end;
        self.unread.end = self
            .upcoming()
            .skip(1)
            .find(|word| word.integer().is_some())
            .map_or(end, |number| number.span.start);
        let found = match self
            .maybe(placeholder, choices(state.creatures().filter(|creature| !creature.dead)))
        {
            Ok(None) => self.choose(placeholder, "one called", choices(state.creatures())),
            found => found.map(Option::unwrap_or_default),
        };
        self.unread.end = end;
        found
    }

    pub fn is_at_whole_name(&self) -> bool {
        self.phrases()
            .iter()
            .any(|phrase| self.state().creatures().any(|creature| creature.name.is(phrase.text)))
    }

    /// One or more, with commas between. `all` is the living party, and a plural such as `goblins` a group.
    pub fn creatures(&mut self, placeholder: &'static str) -> Parsed<Vec<CreatureId>> {
        self.several(placeholder, Singular::IsOne)
    }

    /// The same, where only groups make sense: so `goblin` means them all too.
    pub fn groups(&mut self, placeholder: &'static str) -> Parsed<Vec<CreatureId>> {
        self.several(placeholder, Singular::IsGroup)
    }

    fn several(
        &mut self,
        placeholder: &'static str,
        singular: Singular,
    ) -> Parsed<Vec<CreatureId>> {
        let lists = self.list(|args| {
            let start = args.peek();
            let state = args.state();
            args.offer(placeholder, || {
                state
                    .creatures()
                    .filter(|creature| !creature.dead)
                    .map(|creature| creature.name.to_string())
                    .collect()
            });
            match (args.crowd(placeholder, singular)?, start) {
                (Some(crowd), Some(word)) if crowd.is_empty() => {
                    Err(Diagnostic::at(word.span, "none of them is left"))
                }
                (Some(crowd), _) => Ok(crowd),
                (None, _) => Ok(vec![args.creature(placeholder)?]),
            }
        })?;
        let mut seen = std::collections::HashSet::new();
        Ok(lists.into_iter().flatten().filter(|&id| seen.insert(id)).collect())
    }

    /// A word for many. It yields to anyone who bears it as a name.
    fn crowd(
        &mut self,
        placeholder: &'static str,
        singular: Singular,
    ) -> Parsed<Option<Vec<CreatureId>>> {
        let state = self.state();
        if self.is_at_whole_name() {
            return Ok(None);
        }
        let mut crowds = vec![
            Choice::new("all", Crowd::Side(state.living_ids())),
            Choice::new("party", Crowd::Side(ids(state.present(Side::Party)))),
        ];
        let mut kinds: Vec<&Creature> = Vec::new();
        for creature in state.encounter.iter().flat_map(|encounter| &encounter.creatures) {
            let is_new = |seen: &&Creature| {
                seen.monster().map(|kind| &kind.name) != creature.monster().map(|kind| &kind.name)
            };
            kinds.extend(kinds.iter().all(is_new).then_some(&**creature));
        }
        for (member, monster) in kinds.iter().filter_map(|member| Some((member, member.monster()?)))
        {
            let singulars = [
                stem(&monster.name),
                stem(&monster.name).replace('-', " "),
                monster.name.to_string(),
            ];
            let mut many = singulars.iter().flat_map(|name| plurals(name));
            let group = Choice::new(
                many.next().unwrap_or_default(),
                Crowd::Kind(ids(state.group_of(member).filter(|each| each.is_present()))),
            );
            // `acolytes` are the `evil acolytes`, unless that could be others too.
            let last_word = |name: &Name| stem(name).rsplit('-').next().map(str::to_owned);
            let is_shared = |word: &String| {
                let alike = kinds.iter().filter_map(|it| last_word(&it.monster()?.name));
                alike.filter(|other| other == word).count() > 1
            };
            let short = last_word(&monster.name).filter(|word| !is_shared(word));
            let group = group.also(short.iter().flat_map(|word| plurals(word)));
            crowds.push(
                group.also(many).also(singulars.iter().filter(|_| singular == Singular::IsGroup)),
            );
        }
        crowds.extend((!kinds.is_empty()).then(|| {
            Choice::new("foes", Crowd::Side(ids(state.present(Side::Foes))))
                .also(["enemies", "monsters"])
        }));
        let in_party = self.peek().is_some_and(|word| {
            state
                .party
                .iter()
                .any(|member| member.name.to_lowercase().starts_with(&word.text.to_lowercase()))
        });
        let worst =
            if singular == Singular::IsGroup && !in_party { Fit::Prefix } else { Fit::Reordered };
        Ok(self.try_choose(placeholder, Choice::distinct(crowds), worst)?.ok().map(|crowd| {
            match crowd {
                Crowd::Side(ids) => ids,
                Crowd::Kind(ids) => {
                    self.named.extend(&ids);
                    ids
                }
            }
        }))
    }
}
