//! A monster while it is being read.

use super::fields::Field;
use super::{Assumption, Reading, Remarks};
use crate::content::{Defence, Moment, Monster, Special};

/// How many characters of a kept text the remarks repeat.
const EXCERPT: usize = 56;

pub(super) struct Draft {
    pub monster: Monster,
    remarks: Remarks,
}

impl Draft {
    pub fn new(name: &str) -> Self {
        Self { monster: Monster::bare(name.into()), remarks: Remarks::default() }
    }

    pub fn assume(&mut self, assumption: Assumption) {
        add_once(&mut self.remarks.assumed, assumption);
    }

    pub fn defend(&mut self, defence: Defence) {
        add_once(&mut self.monster.defences, defence);
    }

    /// Keeps a field that says more than was read from it.
    pub fn keep_field(&mut self, field: &Field) {
        let special = Special(Moment::Lore, (&field.name).into(), field.value.clone());
        add_once(&mut self.monster.specials, special);
        self.list_as_kept(&field.printed);
    }

    /// Deals with what is left of a field after its figure: a second value, or other words.
    pub fn keep_rest(&mut self, field: &Field, rest: &str) {
        if pattern!(r"^[\s*']*(/|,|-|or\b|to\b)\s*-?\d").is_match(rest) {
            self.assume(Assumption::First(field.printed.clone()));
        }
        if super::specials::says_undead(rest) {
            super::specials::make_undead(self);
        }
        if rest.contains(char::is_alphanumeric) {
            self.keep_field(field);
        }
    }

    pub fn list_as_kept(&mut self, text: &str) {
        let excerpt = match text.char_indices().nth(EXCERPT) {
            Some((end, _)) => format!("{}…", text[..end].trim_end()),
            None => text.to_owned(),
        };
        add_once(&mut self.remarks.kept, excerpt);
    }

    /// For a note that has turned out to act.
    pub fn unlist_as_kept(&mut self, title: &str) {
        self.remarks.kept.retain(|text| !text.starts_with(&format!("{title}:")));
    }

    pub fn finish(mut self) -> Reading {
        super::arms::read(&mut self);
        self.into_reading()
    }

    pub fn into_reading(self) -> Reading {
        Reading { monster: self.monster, remarks: self.remarks }
    }
}

pub(super) fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
