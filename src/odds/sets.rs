//! The odds of one set, by the cheapest method that its modifiers allow.

use super::budget::{Budget, Held, Solved, Stop};
use super::hands::{self, Hand, Hands};
use super::pmf::Pmf;
use super::ranked::{self, Rank};
use super::throw::{DieValue, Throw, repeated};
use crate::dice::arithmetic::Undefined;
use crate::dice::condition::{Condition, Scope};
use crate::dice::syntax::{Counting, End, Scoring};
use crate::dice::{Limits, total_of};

#[derive(Clone, Copy)]
pub(super) struct Scorer<'a> {
    pub scoring: &'a Scoring,
    pub limits: &'a Limits,
}

fn is_of_one_die(condition: &Condition) -> bool {
    matches!(condition.scope, Scope::Value | Scope::Face)
}

impl Scorer<'_> {
    fn filters_singly(self) -> bool {
        self.scoring.filter.as_ref().is_none_or(is_of_one_die)
    }

    /// Whether the total is a sum of what each die that counts scores by itself.
    fn is_additive(self) -> bool {
        self.filters_singly()
            && match &self.scoring.counting {
                None => true,
                Some(Counting::Successes { success, .. }) => is_of_one_die(success),
                Some(Counting::Occurrences { .. } | Counting::Groups { .. }) => false,
            }
    }

    /// Whether the total is a sum over all the dice, with no keep or drop.
    fn is_sum(self) -> bool {
        self.is_additive() && self.scoring.selection.is_none()
    }

    /// A selection takes the first rolled among equals, which matters if their faces then score differently.
    pub fn order_matters(scoring: &Scoring) -> bool {
        scoring.selection.is_some()
            && matches!(&scoring.counting, Some(Counting::Successes { success, .. }) if success.scope == Scope::Face)
    }

    /// A die's value and score, or `None` if the filter drops it.
    fn verdict(self, DieValue { value, face }: DieValue) -> Option<(i64, i64)> {
        let value = self.scoring.revalued(value, face);
        let score = match &self.scoring.counting {
            Some(Counting::Successes { success, .. }) if success.matches(value, face) => 1,
            Some(Counting::Successes { failure, .. }) => {
                -i64::from(failure.as_ref().is_some_and(|test| test.matches(value)))
            }
            _ => value,
        };
        self.scoring
            .filter
            .as_ref()
            .is_none_or(|filter| filter.matches(value, face))
            .then_some((value, score))
    }

    fn score(self, die: DieValue) -> i64 {
        self.verdict(die).map_or(0, |(_, score)| score)
    }

    /// Adds a die to a hand, keeping no more than can still matter.
    fn take(self, hand: &mut Hand, die: DieValue) -> Solved<()> {
        let Some(selection) = self.scoring.selection.filter(|_| self.is_additive()) else {
            return hand.hold(die);
        };
        let Some((value, score)) = self.verdict(die) else { return Ok(()) };
        // The hand holds the dice that the selection would choose so far. `value` stores the sort
        // key, and `face` the score.
        hand.hold(DieValue {
            value: if selection.end == End::Highest { !value } else { value },
            face: score,
        })?;
        if hand.dice.len() as u64 > selection.count
            && let Some(passed_over) = hand.dice.pop()
            && !selection.keeps
        {
            hand.banked = hand.banked.checked_add(passed_over.face).ok_or(Undefined::Overflow)?;
        }
        Ok(())
    }

    /// The totals of hands that were built by [`Self::take`].
    fn totals(self, hands: Hands, budget: &Budget) -> Solved<Pmf> {
        match self.scoring.selection.filter(|_| self.is_additive()) {
            Some(selection) if selection.keeps => hands::totals(hands, |hand| {
                let sum = hand.dice.iter().try_fold(0_i64, |sum, die| sum.checked_add(die.face));
                Ok(sum.ok_or(Undefined::Overflow)?)
            }),
            Some(_) => hands::totals(hands, |hand| Ok(hand.banked)),
            None => self.whole_totals(hands, budget),
        }
    }

    /// The totals of hands that hold every die, scored by the roller's own code.
    fn whole_totals(self, hands: Hands, budget: &Budget) -> Solved<Pmf> {
        let searches = matches!(self.scoring.counting, Some(Counting::Groups { .. }));
        let most_dice = hands.most_dice();
        let search = if searches { 4 << most_dice.min(12) } else { 0 };
        budget.spend(hands.len(), 200 + 30 * most_dice + search)?;
        hands::totals(hands, |hand| {
            let dice = hand.dice.iter().map(|die| (die.value, die.face));
            Ok(total_of(dice, self.scoring, self.limits)?)
        })
    }
}

pub(super) fn of_dice(throw: &Throw, count: u64, scorer: Scorer, budget: &Budget) -> Solved<Pmf> {
    let scoring = scorer.scoring;
    let throwing = throw.throwing;
    let are_independent = throwing.unique.is_none() && !throwing.again_while_equal;
    let pmf = if Scorer::order_matters(scoring)
        && !(scoring.keeps_values() && throwing.explosion.is_none())
    {
        return Err(Stop::TooHard);
    } else if are_independent && scorer.is_sum() {
        return one_die(throw, scorer, budget)?.times(count, budget);
    } else if are_independent
        && throw.stays_single()
        && let Some(pmf) = by_rank(throw, count, scorer, budget)?
    {
        pmf
    } else if are_independent {
        let hands = hands::dealt(throw, count, &|hand, die| scorer.take(hand, die), budget)?;
        scorer.totals(hands, budget)?
    } else if throwing.again_while_equal {
        in_batches(throw, count, scorer, budget)?
    } else {
        scorer.whole_totals(hands::dealt(throw, count, &Hand::hold, budget)?, budget)?
    };
    Ok(pmf.after_cut(throw.is_endless()))
}

/// What one die scores, with any that it adds.
fn one_die(throw: &Throw, scorer: Scorer, budget: &Budget) -> Solved<Pmf> {
    if throw.stays_single() {
        let (singles, _claim) = throw.singles(throw.first(), budget)?;
        let scores = singles.iter().map(|&(die, chance)| (scorer.score(die), chance));
        return Ok(Pmf::from_points(scores.collect()).after_cut(throw.is_endless()));
    }
    let [exploding, stopping] =
        throw.split(throw.first(), |face| scorer.score(DieValue::showing(face)), budget)?;
    let chain = budget.hold(throw.chain(|die| scorer.score(die), budget)?)?;
    let exploded = budget.hold(exploding.plus(&chain, budget)?)?;
    drop(chain);
    Pmf::mixture([stopping.weighted(1.0), exploded.weighted(1.0)].into_iter(), budget)
}

/// Solves keeping, dropping and sets of equal dice with [`ranked`]. `None` if the set needs whole hands.
fn by_rank(throw: &Throw, count: u64, scorer: Scorer, budget: &Budget) -> Solved<Option<Pmf>> {
    let (end, kept) = match scorer.scoring.selection {
        None => (End::Highest, count),
        Some(selection) if selection.keeps => (selection.end, selection.count.min(count)),
        // How many a filter leaves is not known, so neither is how many a drop keeps.
        Some(_) if scorer.scoring.filter.is_some() => return Ok(None),
        Some(selection) => (
            if selection.end == End::Highest { End::Lowest } else { End::Highest },
            count.saturating_sub(selection.count),
        ),
    };
    let sets = match &scorer.scoring.counting {
        Some(Counting::Occurrences { width, of }) if scorer.filters_singly() => Some((*width, of)),
        // To drop one or two of many dice, it is cheaper to track those few as a hand.
        _ if scorer.is_additive() && (kept <= 100 || count - kept > 2) => None,
        _ => return Ok(None),
    };
    let (singles, _claim) = throw.singles(throw.first(), budget)?;
    let mut verdicts: Vec<_> =
        singles.into_iter().map(|(die, chance)| (scorer.verdict(die), chance)).collect();
    // Faces come lowest first, so this usually leaves nothing to sort.
    if end == End::Highest {
        verdicts.reverse();
    }
    verdicts.sort_by_key(|&(verdict, _)| {
        verdict.map_or((true, 0), |(value, _)| {
            (false, if end == End::Highest { !value } else { value })
        })
    });
    let rank = |alike: &[(Option<(i64, i64)>, f64)]| {
        let chance = alike.iter().map(|(_, chance)| chance).sum();
        match (alike[0].0, sets) {
            (None, _) => Rank { chance, each: 0, set_of: None },
            (Some((_, each)), None) => Rank { chance, each, set_of: None },
            (Some((value, _)), Some((width, of))) => Rank {
                chance,
                each: 0,
                set_of: of.as_ref().is_none_or(|test| test.matches(value)).then_some(width),
            },
        }
    };
    let mut ranks = Vec::with_capacity(verdicts.len());
    for alike in verdicts.chunk_by(|left, right| left.0 == right.0) {
        ranks.push(rank(alike));
    }
    drop(verdicts);
    ranked::pmf(&ranks, count as usize, kept as usize, budget)
}

/// `t`: the batch is rolled again for as long as all its dice are equal.
fn in_batches(throw: &Throw, count: u64, scorer: Scorer, budget: &Budget) -> Solved<Pmf> {
    if throw.throwing.unique.is_some() {
        return Err(Stop::TooHard);
    }
    let batches = hands::dealt(throw, count, &Hand::hold, budget)?;
    let (equal, unequal) = batches
        .partition(|hand| hand.dice.windows(2).all(|pair| pair[0].value == pair[1].value))?;
    if scorer.is_sum() {
        let equal = budget.hold(scorer.whole_totals(equal, budget)?)?;
        let unequal = budget.hold(scorer.whole_totals(unequal, budget)?)?;
        return repeated(&equal, &unequal, u64::MAX, budget);
    }
    let hands = hands::batched(&equal, &unequal, &|hand, die| scorer.take(hand, die), budget)?;
    scorer.totals(hands, budget)
}

/// `{a, b, c}`, whose members need not be alike.
pub(super) fn of_totals(members: &[Held], scorer: Scorer, budget: &Budget) -> Solved<Pmf> {
    let was_cut = members.iter().any(|member| member.is_cut());
    if Scorer::order_matters(scorer.scoring) && !scorer.scoring.keeps_values() {
        return Err(Stop::TooHard);
    }
    if scorer.is_sum() {
        let add = |sum: Pmf, member: &Held| {
            let sum = budget.hold(sum)?;
            let scores =
                member.mapped(budget, |total| Ok(scorer.score(DieValue::showing(total))))?;
            sum.plus(&*budget.hold(scores)?, budget)
        };
        return members.iter().try_fold(Pmf::certain(0), add);
    }
    let mut hands = hands::empty(budget)?;
    for member in members {
        let _claim = budget.claim(member.points().len(), size_of::<(DieValue, f64)>())?;
        let dice: Vec<_> = member
            .points()
            .iter()
            .map(|&(total, chance)| (DieValue::showing(total), chance))
            .collect();
        hands = hands::with_one_of(&hands, &dice, &|hand, die| scorer.take(hand, die), budget)?;
    }
    Ok(scorer.totals(hands, budget)?.after_cut(was_cut))
}
