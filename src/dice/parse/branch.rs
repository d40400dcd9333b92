//! Parses what may follow any operand: an if, a switch or a comment.

use super::Parser;
use super::cursor::Parsed;
use crate::dice::condition::Scope;
use crate::dice::syntax::{Branch, BranchForm, Expr};

impl Parser<'_> {
    pub(super) fn postfixes(&mut self, mut operand: Expr, start: usize) -> Parsed<Expr> {
        loop {
            if self.cursor.peek() == b'[' {
                self.comment()?;
            } else if self.cursor.sees(&["i", "["]) || self.sees_switch() {
                self.check_numeric(&operand, start)?;
                self.push_down(start)?;
                operand = self.branch(operand)?;
            } else {
                return Ok(operand);
            }
        }
    }

    pub(super) fn sees_switch(&mut self) -> bool {
        self.cursor.sees(&["s", "["]) || self.cursor.sees(&["s", "^", "["])
    }

    fn comment(&mut self) -> Parsed<()> {
        let Some((words, _)) = self.cursor.rest()[1..].split_once(']') else {
            return Err(self.cursor.error("this comment is never closed; end it with `]`"));
        };
        self.cursor.at += words.len() + 2;
        if !words.trim().is_empty() {
            self.comments.push(words.trim());
        }
        Ok(())
    }

    fn branch(&mut self, subject: Expr) -> Parsed<Expr> {
        let form = match (self.cursor.eat(b's'), self.cursor.eat(b'^')) {
            (true, true) => BranchForm::FirstCase,
            (true, false) => BranchForm::EveryCase,
            (false, _) => {
                self.cursor.bump();
                BranchForm::If
            }
        };
        let mut branch = Box::new(Branch { subject, form, cases: Vec::new(), otherwise: None });
        while self.cursor.peek() == b'[' && (form != BranchForm::If || branch.cases.is_empty()) {
            let condition = self.bracketed_condition(&[Scope::All, Scope::Any, Scope::Total])?;
            self.needs_memory |= condition.scope != Scope::Value;
            branch.cases.push((condition, self.arm()?));
        }
        if self.cursor.peek() == b'{' {
            branch.otherwise = Some(self.arm()?);
        }
        Ok(Expr::Branch(branch))
    }

    fn arm(&mut self) -> Parsed<Expr> {
        self.cursor.expect(b'{', "`{` and a result, as in `1d20i[>=15]{2d6}`")?;
        let outside = std::mem::replace(&mut self.in_branch, true);
        let arm = self.nested(Self::sum)?;
        self.in_branch = outside;
        self.cursor.expect(b'}', "`}` to close the branch")?;
        Ok(arm)
    }
}
