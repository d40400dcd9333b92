//! The dice that pick a table's row.

use std::fmt;

use crate::random::Die;

pub(super) const MOST_SIDES: i64 = 1_000_000;
/// These two limits let the possible rolls of several dice be counted in a `u64`.
const MOST_DICE: usize = 12;
const MOST_SIDES_IN_A_SUM: i64 = 100;
pub(super) const COMMON_SIDES: [i64; 7] = [4, 6, 8, 10, 12, 20, 100];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum TableDice {
    /// One die or more, added up.
    Sum { dice: Vec<Die>, bonus: i64 },
    /// A die for each digit, as in `d66`.
    Digits(Vec<Die>),
}

impl TableDice {
    /// One die with these faces.
    pub fn one_die(lowest: i64, highest: i64) -> Option<Self> {
        Self::sum(vec![Die::range(lowest, highest)?], 0)
    }

    fn sum(dice: Vec<Die>, bonus: i64) -> Option<Self> {
        let most = if dice.len() == 1 { MOST_SIDES } else { MOST_SIDES_IN_A_SUM };
        let is_small = |die: &Die| die.sides().get() <= most.unsigned_abs();
        dice.iter().try_fold(1_u64, |ways, die| ways.checked_mul(die.sides().get()))?;
        ((1..=MOST_DICE).contains(&dice.len()) && dice.iter().all(is_small))
            .then_some(Self::Sum { dice, bonus })
    }

    /// The dice that are meant by a table from `lowest` to `highest` with none named.
    pub fn spanning(lowest: i64, highest: i64) -> Option<Self> {
        if lowest <= 1 {
            return Self::one_die(lowest, highest);
        }
        let digits = Self::one_die(1, highest).and_then(|die| die.as_digits());
        digits.filter(|digits| digits.lowest() == lowest).or_else(|| {
            let sides = COMMON_SIDES.into_iter().find(|sides| sides * lowest == highest)?;
            let count = usize::try_from(lowest).ok().filter(|count| *count <= MOST_DICE)?;
            Self::sum(vec![Die::range(1, sides)?; count], 0)
        })
    }

    /// The whole of `text`: `d6`, `2D6+1`, `d%`, `d12 + d8`, `4dF` or `d[0..9]`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(' ', "").replace(['−', '–'], "-");
        let number = |text: &str| text.parse::<i32>().ok().map(i64::from);
        if let Some(faces) = text.strip_prefix("d[").and_then(|rest| rest.strip_suffix(']')) {
            let (lowest, highest) = faces.split_once("..")?;
            return Self::one_die(number(lowest)?, number(highest)?);
        }
        let mut dice = Vec::new();
        let mut bonus = None;
        for term in text.replace('-', "+-").split('+') {
            // German books write W for Würfel.
            match term.split_once(['d', 'w']) {
                Some((count, sides)) => {
                    let count = if count.is_empty() { 1 } else { count.parse().ok()? };
                    let die = match sides {
                        "f" => Die::FUDGE,
                        "%" | "00" => Die::range(1, 100)?,
                        _ => Die::range(1, number(sides)?)?,
                    };
                    (1..=MOST_DICE.saturating_sub(dice.len())).contains(&count).then_some(())?;
                    dice.extend(vec![die; count]);
                }
                None if bonus.is_none() && !dice.is_empty() => bonus = Some(number(term)?),
                None => return None,
            }
        }
        Self::sum(dice, bonus.unwrap_or(0))
    }

    /// The first dice among other words, as in `Roll 2d6 + CHA`.
    pub fn find(text: &str) -> Option<Self> {
        let text: String = text.chars().take(super::LONGEST_NAME).collect();
        let text = text.replace(" + ", "+");
        let is_part = |c: char| c.is_alphanumeric() || "%+-−".contains(c);
        let mut words =
            text.split(|c| !is_part(c)).filter(|word| word.contains(['d', 'D', 'w', 'W']));
        words.find_map(|word| {
            let shorter = word.rmatch_indices(['+', '-', '−']).map(|(at, _)| &word[..at]);
            std::iter::once(word).chain(shorter).find_map(Self::parse)
        })
    }

    /// `d66` read as a die for each digit. Only the rows can tell which is meant.
    pub fn as_digits(&self) -> Option<Self> {
        let Self::Sum { dice, bonus: 0 } = self else { return None };
        let [die] = dice[..] else { return None };
        let digit = |c: char| c.to_digit(10).filter(|sides| *sides > 1).and_then(Die::sided);
        let digits: Vec<_> = die.highest().to_string().chars().map(digit).collect::<Option<_>>()?;
        (die.lowest() == 1 && (2..=4).contains(&digits.len())).then_some(Self::Digits(digits))
    }

    pub fn dice(&self) -> &[Die] {
        match self {
            Self::Sum { dice, .. } | Self::Digits(dice) => dice,
        }
    }

    /// The total of these faces, one for each die.
    pub fn total(&self, faces: impl Iterator<Item = i64>) -> i64 {
        match self {
            Self::Sum { bonus, .. } => faces.fold(*bonus, i64::saturating_add),
            Self::Digits(_) => {
                faces.fold(0, |total, face| total.saturating_mul(10).saturating_add(face))
            }
        }
    }

    pub fn lowest(&self) -> i64 {
        self.total(self.dice().iter().map(|die| die.lowest()))
    }

    pub fn highest(&self) -> i64 {
        self.total(self.dice().iter().map(|die| die.highest()))
    }

    /// The total that a table's next row begins with: after 16 on a `d66`, 21.
    pub fn after(&self, total: i64) -> i64 {
        match self {
            Self::Digits(dice) if (self.lowest()..self.highest()).contains(&total) => {
                let shows = |total: i64| {
                    let digit = |(die, place): (&Die, u32)| {
                        (1..=die.highest()).contains(&(total / 10_i64.pow(place) % 10))
                    };
                    dice.iter().rev().zip(0..).all(digit)
                };
                (total + 1..self.highest()).find(|&next| shows(next)).unwrap_or(self.highest())
            }
            _ => total + 1,
        }
    }

    /// Each total that the dice can give, lowest first.
    pub fn totals(&self) -> impl Iterator<Item = i64> {
        let highest = self.highest();
        std::iter::successors(Some(self.lowest()), move |&total| {
            (total < highest).then(|| self.after(total))
        })
    }

    /// How many different totals there are.
    pub fn total_count(&self) -> u64 {
        match self {
            Self::Sum { .. } => self.highest().abs_diff(self.lowest()) + 1,
            Self::Digits(_) => self.ways(),
        }
    }

    /// How many different rolls there are.
    pub fn ways(&self) -> u64 {
        self.dice().iter().copied().map(values).product()
    }

    /// A function that counts the rolls that give a total or less.
    pub fn ways_up_to(&self) -> Box<dyn Fn(i64) -> u64> {
        let lowest = self.lowest();
        let highest = self.highest();
        let reached = move |total: i64| (total.min(highest) + 1 - lowest).max(0).unsigned_abs();
        match self {
            Self::Digits(_) => {
                let totals: Vec<_> = self.totals().collect();
                Box::new(move |most| totals.partition_point(|&total| total <= most) as u64)
            }
            Self::Sum { dice, .. } if dice.len() == 1 => Box::new(reached),
            Self::Sum { dice, .. } => {
                let ways = dice.iter().fold(vec![1], |ways, &die| with_another(&ways, die));
                Box::new(move |most| ways.iter().take(reached(most) as usize).sum())
            }
        }
    }
}

/// How many different values a die shows, all equally likely. A Fudge die has three, on six sides.
fn values(die: Die) -> u64 {
    die.highest().abs_diff(die.lowest()) + 1
}

/// The ways to make each total, lowest first, once `die` is added.
fn with_another(ways: &[u64], die: Die) -> Vec<u64> {
    let sides = values(die) as usize;
    let window = |total: usize| &ways[(total + 1).saturating_sub(sides)..ways.len().min(total + 1)];
    (0..ways.len() + sides - 1).map(|total| window(total).iter().sum()).collect()
}

impl fmt::Display for TableDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Sum { dice, bonus } = self else { return write!(f, "d{}", self.highest()) };
        let term = |like: &[Die]| match like[0] {
            die if die.lowest() == 1 || die == Die::FUDGE => format!("{}{die}", like.len()),
            die => die.to_string(),
        };
        f.write_str(&dice.chunk_by(Die::eq).map(term).collect::<Vec<_>>().join("+"))?;
        if *bonus == 0 { Ok(()) } else { write!(f, "{bonus:+}") }
    }
}
