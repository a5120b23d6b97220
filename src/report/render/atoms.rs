//! The structure of a formula that every format needs: what each script sits on, and where lines may break.

use crate::report::document::{Math, Symbol};

/// A symbol with its scripts.
pub(super) struct Atom<'a> {
    /// Absent where a formula starts with a script.
    pub base: Option<&'a Symbol>,
    pub sub: Option<&'a Math>,
    pub sup: Option<&'a Math>,
    /// Whether this is an operator between two operands, and so not a sign, a bracket or a comma.
    pub infix: bool,
}

impl Atom<'_> {
    pub(super) fn operator(&self) -> Option<char> {
        match self.base {
            Some(&Symbol::Operator(operator)) => Some(operator),
            _ => None,
        }
    }

    pub(super) fn is_word(&self) -> bool {
        matches!(self.base, Some(Symbol::Word(_)))
    }

    fn ends_operand(&self) -> bool {
        self.operator().is_none_or(|operator| matches!(operator, ')' | '…'))
    }

    /// Whether a space parts this atom from the next, as in `2 cos θ`.
    pub(super) fn is_spaced_from(&self, next: &Self) -> bool {
        (self.is_word() && next.operator().is_none()) || (self.ends_operand() && next.is_word())
    }

    fn may_end_line(&self, next: &Self) -> bool {
        self.infix || self.operator() == Some(',') || (self.operator(), next.operator()) == (Some(')'), Some('('))
    }
}

pub(super) fn atoms(math: &Math) -> Vec<Atom<'_>> {
    let mut atoms: Vec<Atom> = Vec::new();
    for symbol in &math.0 {
        let bare = Atom { base: None, sub: None, sup: None, infix: false };
        match (symbol, atoms.last_mut()) {
            (Symbol::Sub(script), Some(last)) if last.sub.is_none() => last.sub = Some(script),
            (Symbol::Sup(script), Some(last)) if last.sup.is_none() => last.sup = Some(script),
            (Symbol::Sub(script), _) => atoms.push(Atom { sub: Some(script), ..bare }),
            (Symbol::Sup(script), _) => atoms.push(Atom { sup: Some(script), ..bare }),
            (_, last) => {
                let infix = match symbol {
                    Symbol::Operator('+' | '−' | '±') => last.is_some_and(|last| last.ends_operand()),
                    Symbol::Operator(operator) => !matches!(operator, '(' | ')' | ',' | '…' | '/'),
                    _ => false,
                };
                atoms.push(Atom { base: Some(symbol), infix, ..bare });
            }
        }
    }
    atoms
}

/// The stretches between the places where a line may break.
pub(super) fn stretches<'a, 'b>(atoms: &'b [Atom<'a>]) -> impl Iterator<Item = &'b [Atom<'a>]> {
    atoms.chunk_by(|atom, next| !atom.may_end_line(next))
}
