//! Naming things: from the library, made up, or among someone's belongings.

use std::sync::Arc;

use super::{Args, Choice, LARGEST, Parsed, Word, scrolls};
use crate::campaign::action::{Goods, SpellForm};
use crate::campaign::event::{Alteration, Holder};
use crate::command::diagnostic::Diagnostic;
use crate::content::{
    Coin, Equipment, Item, Listed, MagicItem, Quantity, Sort, Spell, SpellList, enchanted,
    with_bonus,
};
use crate::names::{Fit, Keyword, Name, nearest, plurals};
use crate::narration::gear::title;
use crate::rules::creature::CreatureId;

#[derive(Clone)]
enum Ware {
    Coin(Coin),
    Ordinary(Arc<Equipment>),
    Magic(Arc<MagicItem>),
}

#[derive(Clone, Copy)]
enum Key {
    Name,
    Count,
    Slots,
    Quality,
    Weight,
    Value,
    Charges,
    Spells,
    Note,
    Identified,
    Price,
}

impl<'a> Args<'a> {
    /// An entry of the library, by its name.
    pub fn listed<T: Listed>(
        &mut self,
        word: &Word,
        noun: &str,
        aliases: fn(&T) -> &[Name],
    ) -> Parsed<Arc<T>> {
        let entry = word.choose(noun, self.listings(aliases))?;
        Ok(self.library.borrow(entry))
    }

    pub fn listings<T: Listed>(&self, aliases: fn(&T) -> &[Name]) -> Vec<Choice<Arc<T>>> {
        self.library
            .all::<T>()
            .into_iter()
            .map(|entry| Choice::new(entry.name(), entry.clone()).also(aliases(&entry)))
            .collect()
    }

    fn wares(&self) -> Vec<Choice<Ware>> {
        let ordinary = self.library.all::<Equipment>().into_iter();
        // That library has its plurals among its aliases.
        let is_built_in = self.campaign.game().uses_built_in_library();
        let magic = self.library.all::<MagicItem>().into_iter().map(|item| {
            let short = item
                .name
                .split_once(" (")
                .filter(|_| item.found.is_some())
                .map(|(short, _)| short.to_owned());
            Choice::new(&item.name, Ware::Magic(item.clone())).also(short)
        });
        let mut wares: Vec<_> = ordinary
            .map(|row| {
                let ware = row.item.coin.map_or_else(|| Ware::Ordinary(row.clone()), Ware::Coin);
                Choice::new(&row.item.name, ware)
                    .also(&row.aliases)
                    .also(&row.listed)
                    .also(if is_built_in { Vec::new() } else { plurals(&row.item.name) })
            })
            .collect();
        wares.extend(
            Coin::ALL.iter().map(|&coin| Choice::new(coin, Ware::Coin(coin)).also(coin.synonyms())),
        );
        wares.extend(magic);
        wares
    }

    /// `12`, or the `60` of `60gp`.
    fn count(&mut self) -> Parsed<Option<u32>> {
        let joined_to_coin = self.peek().filter(|word| !word.quoted).and_then(|word| {
            let text = word.text.trim_end_matches(',').to_ascii_lowercase();
            let digits = Coin::ALL.iter().find_map(|coin| text.strip_suffix(coin.word()))?.len();
            Some(word.part(0..digits)).filter(|number| number.integer().is_some())
        });
        match joined_to_coin {
            Some(number) => {
                self.take(&number);
                number.number(1..=LARGEST.unsigned_abs()).map(Some)
            }
            None => self.maybe_number(1..=LARGEST.unsigned_abs()),
        }
    }

    /// Whether what was read since `start` ends as a plural does.
    fn was_plural(&self, start: usize) -> bool {
        self.line[start..self.unread.start].trim_end_matches('"').ends_with(['s', 'S', ')'])
    }

    /// `[N] ITEM [KEY=VALUE…]`. A name that the library lacks must be in quotes or have a key, or it is a slip.
    pub fn goods(&mut self) -> Parsed<Goods> {
        let dice = self.peek().filter(|word| !word.quoted).and_then(|word| {
            word.text.parse().ok().map(Quantity::Dice).inspect(|_| self.take(&word))
        });
        // The number in `10 foot pole` is no count.
        let count = if self.names_exactly(&self.wares()) && dice.is_none()
            || self.leading_bonus().is_some()
        {
            None
        } else {
            dice.map_or_else(|| self.count(), |_| Ok(Some(1)))?
        };
        let start = self.unread.start;
        let words = self.upcoming().take_while(|word| !word.text.ends_with(','));
        let is_described = words
            .filter_map(|word| word.key_and_value())
            .any(|(key, _)| ["weight", "value", "slots"].contains(&key.text));
        let is_own = is_described || self.peek().is_some_and(|word| word.quoted);
        let whole = self.phrases().into_iter().next().filter(|_| is_own);
        let written = self.written_spells();
        let mut goods = match whole.filter(|name| !name.names_exactly(&self.wares())) {
            _ if written.is_some() => {
                Goods { item: written.unwrap_or_default(), dice: None, counted: false, price: None }
            }
            Some(name) if !name.text.trim().is_empty() => {
                self.take(&name);
                Goods { item: Item::named(name.name()?), dice: None, counted: false, price: None }
            }
            _ => self.ware(count)?,
        };
        goods.counted = count.is_some();
        goods.dice = dice;
        if count.is_some() || !(self.was_plural(start) || goods.item.sort == Sort::Ammunition) {
            goods.item.count = count.unwrap_or(1);
        }
        if goods.item.coin.is_none() {
            let (changes, price) = self.alterations()?;
            changes.iter().for_each(|change| change.apply(&mut goods.item));
            goods.price =
                price.map(|copper| (copper, goods.price.map_or(1, |(_, lot)| lot))).or(goods.price);
        }
        Ok(goods)
    }

    /// The same, from a paper sheet's list. There, whatever is like nothing in the library is the owner's own.
    pub fn goods_brought(&mut self) -> Parsed<Goods> {
        let unread = self.unread.clone();
        let known = self.goods();
        if known.is_ok() && self.peek().is_none_or(|word| word.text.starts_with(',')) {
            return known;
        }
        let after = std::mem::replace(&mut self.unread, unread);
        let count = self.count()?;
        let name = self.phrases().into_iter().find(|phrase| !phrase.text.contains(','));
        let is_slip =
            |name: &Word| nearest(name.text, self.wares().iter().map(|ware| &ware.name)).is_some();
        let Some(name) = name.filter(|name| !is_slip(name)) else {
            self.unread = after;
            return known;
        };
        self.take(&name);
        let item = Item::named(name.name()?).counted(count.unwrap_or(1));
        Ok(Goods { item, dice: None, counted: true, price: None })
    }

    /// The `+1` of `+1 sword`.
    fn leading_bonus(&self) -> Option<Word<'a>> {
        self.peek()
            .filter(|word| !word.quoted && word.text.starts_with('+') && word.integer().is_some())
    }

    fn ware(&mut self, count: Option<u32>) -> Parsed<Goods> {
        let leading = self.leading_bonus().inspect(|bonus| self.take(bonus));
        let first = self.peek();
        let ware = self.choose("ITEM", "item", self.wares()).map_err(|mut error| {
            error.message += if error.message.starts_with("there is no") {
                " (Quotes make an item of your own.)"
            } else {
                ""
            };
            error
        })?;
        if let Some(bonus) = leading.as_ref().filter(|_| !matches!(ware, Ware::Ordinary(_))) {
            return Err(Diagnostic::at(
                bonus.span.clone(),
                "only ordinary gear takes a bonus; write a count without `+`",
            ));
        }
        let item = match ware {
            Ware::Coin(_) if count.is_none() => {
                return Err(Diagnostic::at(
                    first.map_or(0..0, |word| word.span),
                    "say how many, as in `50 gp`",
                ));
            }
            Ware::Coin(coin) => Item::coins(1, coin),
            Ware::Magic(magic) => {
                let base =
                    magic.base.as_ref().and_then(|base| self.library.named::<Equipment>(base));
                let item =
                    enchanted(self.library.borrow(magic), base.as_ref().map(|row| &row.item));
                self.as_heavy_as(item, base.as_deref())
            }
            Ware::Ordinary(row) => {
                let row = self.library.borrow(row);
                let bonus = self.peek().and_then(|word| word.split_at_commas().into_iter().next());
                let trailing = bonus.filter(|word| word.text.starts_with(['+', '-', '−']));
                let Some(bonus) = leading.or_else(|| trailing.inspect(|bonus| self.take(bonus)))
                else {
                    return Ok(Goods::lot_of(&row));
                };
                self.as_heavy_as(with_bonus(&row.item, bonus.number(-9..=9)?), Some(&row))
            }
        };
        Ok(Goods { item, dice: None, counted: false, price: None })
    }

    /// Magic lightens armour only in the built-in library.
    fn as_heavy_as(&self, item: Item, base: Option<&Equipment>) -> Item {
        let base = base.filter(|_| !self.campaign.game().uses_built_in_library());
        Item { weight: base.map_or(item.weight, |row| row.item.weight), ..item }
    }

    /// The keys that describe an item, and any price.
    pub fn alterations(&mut self) -> Parsed<(Vec<Alteration>, Option<u64>)> {
        let keys = || {
            let keys = [
                Key::Name,
                Key::Count,
                Key::Slots,
                Key::Quality,
                Key::Weight,
                Key::Value,
                Key::Charges,
                Key::Spells,
                Key::Note,
                Key::Identified,
                Key::Price,
            ];
            let names = [
                "name",
                "count",
                "slots",
                "quality",
                "weight",
                "value",
                "charges",
                "spells",
                "note",
                "identified",
                "price",
            ];
            names.into_iter().zip(keys).map(|(name, key)| Choice::new(name, key)).collect()
        };
        let mut changes = Vec::new();
        let mut price = None;
        while let Some((key, value)) = self.pair(keys())? {
            let value = if value.quoted {
                value
            } else {
                value.part(0..value.text.trim_end_matches(',').len())
            };
            self.take(&value);
            let number = || value.number(0..=LARGEST.unsigned_abs());
            changes.push(match key {
                Key::Name if value.text.trim().is_empty() => {
                    return Err(Diagnostic::at(value.span, "an item needs a name"));
                }
                Key::Name => Alteration::Name(value.name()?),
                Key::Count => Alteration::Count(number()?),
                Key::Slots => Alteration::Slots(value.number(0..=99)?),
                Key::Quality => Alteration::Quality(value.number(1..=99)?),
                Key::Weight => Alteration::Weight(number()?),
                Key::Value => Alteration::Value(value.price()?),
                Key::Charges => Alteration::Charges(number()?),
                Key::Spells => {
                    let forms = self.within(&value, |args| args.list(|args| args.spell(None)))?;
                    Alteration::Spells(forms.iter().map(|form| form.spell.name.clone()).collect())
                }
                Key::Note => Alteration::Note(value.text.into()),
                Key::Identified => Alteration::Identified(value.yes_or_no()?),
                Key::Price => {
                    price = Some(value.price()?);
                    continue;
                }
            });
        }
        Ok((changes, price))
    }

    /// Each goes by its name, unless it takes its title to tell it from another.
    pub fn stack_choices(&self, stacks: Vec<Item>) -> Vec<Choice<Item>> {
        let equipment = self.library.all::<Equipment>();
        Choice::distinct(stacks.iter().map(|item| {
            let row = equipment.iter().find(|row| row.item.name == item.name);
            let aliases = row
                .into_iter()
                .flat_map(|row| row.aliases.iter().chain(&row.listed))
                .chain([&item.name]);
            let is_unique = stacks.iter().filter(|other| other.name == item.name).count() == 1;
            let choice = Choice::new(
                if is_unique { item.name.to_string() } else { title(item) },
                item.clone(),
            );
            choice
                .also(aliases)
                .also([title(item)])
                .also(scrolls::names_of(item))
                .also(item.coin.map_or(&[][..], Coin::synonyms))
        }))
    }

    /// A whole stack among these.
    pub fn stack(&mut self, placeholder: &'static str, stacks: Vec<Item>) -> Parsed<Item> {
        if stacks.is_empty() {
            return Err(self.missing("there is nothing there to choose from"));
        }
        self.choose(placeholder, "such thing there as", self.stack_choices(stacks))
    }

    /// `[N] ITEM, …` or `all`, from what a holder has. Without a number, a plural or coins mean the whole stack.
    pub fn some_of(&mut self, holdings: &[Item]) -> Parsed<Vec<Item>> {
        if !holdings.is_empty()
            && self
                .try_choose(
                    "ITEM",
                    vec![Choice::new("all", ()).also(["everything"])],
                    Fit::Reordered,
                )?
                .is_ok()
        {
            return Ok(holdings.to_vec());
        }
        self.list(|args| {
            let count = args.count()?;
            let start = args.unread.start;
            let stack = args.stack("ITEM", holdings.to_vec())?;
            Ok(stack.counted(count.unwrap_or(if args.was_plural(start) || stack.coin.is_some() {
                stack.count
            } else {
                1
            })))
        })
    }

    pub fn belongings(&self, who: CreatureId) -> Vec<Item> {
        Holder::Someone(who).holdings(self.state())
    }

    /// Either form of a spell. Where both lists have the name, the `preferred` list's is meant.
    pub fn spell(&mut self, preferred: Option<SpellList>) -> Parsed<SpellForm> {
        let mut spells = self.library.all::<Spell>();
        spells.sort_by_key(|spell| spell.list != preferred.unwrap_or(SpellList::Arcane));
        let form = self.choose("SPELL", "spell", spell_choices(&spells)).map_err(|mut error| {
            if self.campaign.game().knows_spells() && error.message.starts_with("there is no") {
                error.message += " (One from outside the SRD can go in `notes=`, or in a pack.)";
            }
            error
        })?;
        Ok(SpellForm { spell: self.library.borrow(form.spell), ..form })
    }
}

pub(crate) fn spell_choices(spells: &[Arc<Spell>]) -> Vec<Choice<SpellForm>> {
    Choice::distinct(spells.iter().flat_map(|spell| {
        let form = |name, reversed| Choice::new(name, SpellForm { spell: spell.clone(), reversed });
        [form(&spell.name, false).also([spell.name.replace(' ', "")])]
            .into_iter()
            .chain(spell.reversed.as_ref().map(|other| form(&other.name, true)))
    }))
}
