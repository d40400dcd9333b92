//! Operands that stand for something else: earlier instructions, macros and custom dice.

use std::sync::Arc;

use super::Parser;
use super::cursor::{Cursor, END, Parsed};
use super::thousands::Comma;
use crate::dice::custom::CustomDie;
use crate::dice::definitions::{DefinitionKind, leading_name};
use crate::dice::limits::Limit;
use crate::dice::syntax::{Expr, Reference};

impl<'a> Parser<'a> {
    pub(super) fn reference_or_macro(&mut self) -> Parsed<Expr> {
        let start = self.cursor.at;
        self.cursor.bump();
        let Some(number) = self.cursor.adjacent_number()? else { return self.expand_macro(start) };
        let instruction = self.finished_instruction(number, start)?;
        let bracket = self.cursor.start();
        let mut index = None;
        if self.cursor.eat(b'[') {
            let digits = self.cursor.start();
            while self.cursor.adjacent(0).is_ascii_digit() {
                self.cursor.bump();
            }
            // Anything but one number in the brackets is a comment.
            if self.cursor.at > digits && self.cursor.eat(b']') {
                self.cursor.at = digits;
                index = self.cursor.number()?;
                self.cursor.eat(b']');
            } else {
                self.cursor.at = bracket;
            }
        }
        self.reference(instruction, index, start).map(Expr::Reference)
    }

    pub(super) fn reference(
        &mut self,
        instruction: usize,
        index: Option<i64>,
        start: usize,
    ) -> Parsed<Reference> {
        let has_items = self.finished[instruction - 1].expr.is_never_a_number();
        if index.is_some() && !has_items {
            self.check_unmerged(instruction, start)?;
        }
        Ok(Reference { instruction, index: index.map(i64::unsigned_abs) })
    }

    pub(super) fn finished_instruction(&mut self, number: i64, start: usize) -> Parsed<usize> {
        self.needs_memory = true;
        let finished = self.finished.len();
        usize::try_from(number).ok().filter(|it| (1..=finished).contains(it)).ok_or_else(|| {
            let mend = match finished {
                0 => "roll something first, as in `1d6; $1*2`".to_owned(),
                1 => "only 1 is".to_owned(),
                _ => format!("1 to {finished} are"),
            };
            self.cursor
                .error_from(start, format!("instruction {number} is not finished here; {mend}"))
        })
    }

    /// Checks that instruction `number` is finished, and that `m` has not taken its dice.
    pub(super) fn instruction_with_dice(&mut self, number: i64, start: usize) -> Parsed<usize> {
        let instruction = self.finished_instruction(number, start)?;
        self.check_unmerged(instruction, start).map(|()| instruction)
    }

    pub(super) fn check_unmerged(&self, instruction: usize, start: usize) -> Parsed<()> {
        if self.merged.contains(&instruction) {
            let message = format!(
                "`m` took the dice of instruction {instruction} away; pool with `b` to use them again"
            );
            return Err(self.cursor.error_from(start, message));
        }
        Ok(())
    }

    fn name(&mut self, wanted: &str) -> Parsed<&'a str> {
        let name = leading_name(self.cursor.rest());
        self.cursor.at += name.len();
        if name.is_empty() { Err(self.cursor.expected(wanted)) } else { Ok(name) }
    }

    fn expand_macro(&mut self, start: usize) -> Parsed<Expr> {
        let name = self.name("a number or a macro's name straight after `$`")?;
        if self.expanding.contains(&name.to_lowercase().as_str()) {
            let message = format!("`${name}` would use itself; write its dice out instead");
            return Err(self.cursor.error_from(start, message));
        }
        let found = self.definitions.look_up(DefinitionKind::Macro, name);
        let (name, text) = found.map_err(|message| self.cursor.error_from(start, message))?;
        if self.expanded == 0 {
            self.expanded = self.cursor.text.chars().count() as u64;
        }
        self.expanded += text.chars().count() as u64;
        self.cursor.check(Limit::Characters, self.expanded, start)?;

        let inner = Cursor::new(text, self.cursor.limits);
        let outer = std::mem::replace(&mut self.cursor, inner);
        self.expanding.push(name);
        let body = self.with_comma(Comma::Thousands, |parser| parser.nested(Self::macro_body));
        self.expanding.pop();
        let mut inner = std::mem::replace(&mut self.cursor, outer);
        self.comments.append(&mut inner.line_comments);
        self.reworded = true;
        body.map_err(|error| {
            // Name only the innermost macro, or the list of them would hide the cause.
            let message = error.to_string();
            let place = if message.starts_with("in `$") {
                String::new()
            } else {
                format!("in `${name}`: ")
            };
            self.cursor.error_from(start, place + &message)
        })
    }

    pub(super) fn macro_body(&mut self) -> Parsed<Expr> {
        let body = self.sum()?;
        match self.cursor.peek() {
            END => Ok(body),
            b';' | b',' => {
                Err(self.cursor.error("a macro is one instruction; define one for each"))
            }
            _ => Err(self.unexpected()),
        }
    }

    /// Parses the `{name}` of a custom die.
    pub(super) fn custom_die(&mut self) -> Parsed<Arc<CustomDie>> {
        self.cursor.bump();
        let start = self.cursor.start();
        let name = self.name("the name of a custom die, as in `d{weather}`")?;
        let found = self.definitions.look_up(DefinitionKind::Die, name);
        let (name, faces) = found.map_err(|message| self.cursor.error_from(start, message))?;
        let die = match self.custom_dice.iter().find(|die| die.name == name) {
            Some(die) => Arc::clone(die),
            None => {
                let die = CustomDie::parse(name, faces, self.cursor.limits).map_err(|error| {
                    self.cursor.error_from(start, format!("in `d{{{name}}}`: {error}"))
                })?;
                let die = Arc::new(die);
                self.custom_dice.push(Arc::clone(&die));
                die
            }
        };
        self.cursor.check(Limit::Sides, die.faces.len() as u64, start)?;
        self.cursor.expect(b'}', "`}` after the die's name")?;
        Ok(die)
    }
}
