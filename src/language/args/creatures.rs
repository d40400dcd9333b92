//! Naming creatures: one, several, or everyone.

use super::{Args, Choice, Parsed};
use crate::language::diagnostic::Diagnostic;
use crate::names::{Fit, Name};

impl Args<'_> {
    fn everyone(&self) -> Vec<Choice<Name>> {
        self.state()
            .creatures()
            .map(|creature| Choice::new(&creature.name, creature.name.clone()))
            .collect()
    }

    pub fn creature(&mut self, placeholder: &'static str) -> Parsed<Name> {
        match self.everyone() {
            nobody if nobody.is_empty() => {
                Err(self.missing("there is nobody here yet; `pc NAME` adds a character"))
            }
            everyone => self.choose(placeholder, "one called", everyone),
        }
    }

    /// One or more, with commas between. `all` is the living party.
    pub fn creatures(&mut self, placeholder: &'static str) -> Parsed<Vec<Name>> {
        let mut names = Vec::new();
        loop {
            let (start, state) = (self.peek(), self.state());
            self.offer(placeholder, || {
                state.creatures().map(|creature| creature.name.to_string()).collect()
            });
            let some = match self.crowd(placeholder)? {
                Some(crowd) => crowd,
                None => vec![self.creature(placeholder)?],
            };
            if let (Some(word), []) = (start, &some[..]) {
                return Err(Diagnostic::at(word.span, "none of them is alive"));
            }
            for name in some {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
            if !self.comma() {
                return Ok(names);
            }
        }
    }

    /// A word for many. It must be typed in full, and yields to anyone who bears it as a name.
    fn crowd(&mut self, placeholder: &'static str) -> Parsed<Option<Vec<Name>>> {
        let state = self.state();
        if self
            .peek()
            .is_some_and(|word| state.creatures().any(|creature| creature.name.is(word.text)))
        {
            return Ok(None);
        }
        let party = state
            .party
            .iter()
            .filter(|member| !member.dead)
            .map(|member| member.name.clone())
            .collect();
        Ok(self
            .try_choose(
                placeholder,
                vec![Choice::new("all", party).also(["party"])],
                Fit::Reordered,
            )?
            .ok())
    }
}
