//! Words for what a rule makes of an equation. Each phrase carries on from the equation itself.

use itertools::Itertools;

use super::notation::{self, compared, count, joined, listed, lower_bounds, number, sum, values};

use crate::proof::argument::{Count, CountTerm, Deduction, Equation, Step};
use crate::report::document::{Line, line_of};
use crate::report::formula::formula;
use crate::report::words::{multiple_of, spelt};

pub(super) const IMPOSSIBLE: &str = ". Impossible.";

/// A step, the equation that its rule applies to, and the limits that it cites as clauses.
pub(super) struct Inferring<'a> {
    pub step: &'a Step,
    /// It has no known part.
    pub equation: Equation,
    pub limits: Vec<Line>,
    pub mirror: Mirror,
    pub link: Link,
}

/// How a consequence is joined to the equation before it.
#[derive(Clone, Copy)]
pub(super) enum Link {
    So,
    /// The sentence has had its "so" already.
    Then,
}

impl From<Link> for Line {
    fn from(link: Link) -> Self {
        match link {
            Link::So => ", so ".into(),
            Link::Then => ". Then ".into(),
        }
    }
}

/// What turns an outcome into one that need not be listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mirror {
    Swap,
    /// The dice have been slid to start at different numbers.
    SwapAndSlide,
}

impl Mirror {
    pub(super) fn apart(self) -> &'static str {
        match self {
            Self::Swap => ", apart from swapping the names of the dice",
            Self::SwapAndSlide => ", apart from swapping the dice and sliding them into each other's place",
        }
    }
}

impl Inferring<'_> {
    pub(super) fn words(mut self) -> Line {
        let (big, rest): (Vec<CountTerm>, Vec<CountTerm>) =
            self.equation.terms.iter().cloned().partition(|term| self.is_too_big(term));
        let is_for_all = |modulus| self.equation.terms.iter().all(|term| term.times % modulus == 0);
        match self.step.rule {
            Deduction::TooMany { least } => return out_of_reach(lower_bounds(&self.step.at_least), "at least", least),
            Deduction::TooFew { most } => return out_of_reach(self.limits, "at most", most),
            Deduction::OneUnknown => return self.one_term(),
            Deduction::Divisibility { modulus, odd_one: None } if is_for_all(modulus) => {
                return self.common_factor(modulus);
            }
            Deduction::TooBig if self.step.outcomes.len() == 1 => return self.too_big(&big, &rest),
            Deduction::TooBig if rest.is_empty() => {
                let since = self.since("But ", "each term is either 0 or too big");
                return line_of![since, IMPOSSIBLE];
            }
            _ => {}
        }
        if big.is_empty() || self.tried().is_some() {
            return self.of_the_rest();
        }
        (self.equation.terms, self.link) = (rest, Link::Then);
        let leaves = line_of![". ", vanishing(&big), ", so ", notation::equation(&self.equation)];
        leaves.then(self.of_the_rest())
    }

    /// The rule, once the terms that are too big have gone.
    fn of_the_rest(&self) -> Line {
        match self.step.rule {
            Deduction::Divisibility { modulus, odd_one: None } => self.common_factor(modulus),
            Deduction::Divisibility { modulus, odd_one: Some(odd_one) } => self.remainder(modulus, odd_one),
            Deduction::TooBig => self.one_term(),
            _ => self.choices(),
        }
    }

    fn least(&self, factor: Count) -> i64 {
        self.step.at_least.iter().find(|bound| bound.0 == factor).map_or(0, |bound| bound.1.into())
    }

    fn is_too_big(&self, term: &CountTerm) -> bool {
        let size = |term: &CountTerm, floor: i64| {
            term.counts.iter().fold(term.times, |size, &factor| size * self.least(factor).max(floor))
        };
        let least: i64 = self.equation.terms.iter().map(|term| size(term, 0)).sum();
        size(term, 0) == 0 && self.equation.max.is_some_and(|max| least + size(term, 1) > max)
    }

    fn ways(&self) -> Option<i64> {
        self.equation.max.filter(|&max| max == self.equation.min)
    }

    /// What the step relies on besides the equation.
    fn givens(&self) -> Vec<Line> {
        [lower_bounds(&self.step.at_least), self.limits.clone()].concat()
    }

    /// `. But a₁ ≥ 1, so CLAIM`, or `. But CLAIM` if nothing else is relied on.
    fn since(&self, start: &str, claim: impl Into<Line>) -> Line {
        match self.givens() {
            givens if givens.is_empty() => line_of![". ", start, claim],
            givens => line_of![". ", start, listed(givens), ", so ", claim],
        }
    }

    /// `, so CLAIM`, or `. Since a₁ ≥ 1, this gives CLAIM`.
    fn so(&self, claim: impl Into<Line>) -> Line {
        self.linked(self.link, claim)
    }

    fn linked(&self, link: Link, claim: impl Into<Line>) -> Line {
        match self.givens() {
            givens if givens.is_empty() => line_of![link, claim],
            givens => line_of![". Since ", listed(givens), ", this gives ", claim],
        }
    }

    fn found(&self) -> Line {
        listed(self.step.outcomes.iter().take(1).flat_map(|finding| values(&finding.facts)))
    }

    fn one_term(&self) -> Line {
        let ([term], true) = (self.equation.terms.as_slice(), self.step.outcomes.is_empty()) else {
            let givens = if self.ways().is_some() { line_of![self.link, self.found()] } else { self.so(self.found()) };
            return givens.then(".");
        };
        let power = term.counts.len() as u32;
        let root = |ways: i64| {
            (0..=ways).take_while(|root| root.pow(power) <= ways).find(|root| term.times * root.pow(power) == ways)
        };
        match self.ways().and_then(root) {
            Some(_) if term.times == 1 && power == 1 => line_of![". But ", listed(self.givens()), IMPOSSIBLE],
            Some(root) => {
                line_of![self.link, compared(term.counts[0], '=', root), ". But ", listed(self.givens()), IMPOSSIBLE]
            }
            None if self.ways().is_some() => line_of![", which has no solution in whole numbers", IMPOSSIBLE],
            None => self.since("But ", "no whole number fits").then(IMPOSSIBLE),
        }
    }

    fn too_big(&self, big: &[CountTerm], rest: &[CountTerm]) -> Line {
        let facts = &self.step.outcomes[0].facts;
        let is_named = |term: &CountTerm| facts.iter().any(|fact| term.counts.contains(&fact.count));
        let is_plain =
            rest.iter().all(is_named) && big.iter().all(|term| is_named(term) || self.equation.max == Some(0));
        if is_plain {
            return self.so(self.found()).then(".");
        }
        if rest.iter().any(is_named) {
            return line_of![". ", vanishing(big), self.linked(Link::So, self.found()), "."];
        }
        let big = big.iter().filter(|term| is_named(term)).cloned().collect_vec();
        let verb =
            if big.len() == 1 { " would be too big unless it were 0" } else { " would be too big unless they were 0" };
        match self.givens() {
            givens if givens.is_empty() => line_of![". ", vanishing(&big), ", so ", self.found(), "."],
            givens => line_of![
                ". Since ",
                listed(givens),
                ", ",
                listed(big.iter().map(notation::term)),
                verb,
                ", so ",
                self.found(),
                "."
            ],
        }
    }

    fn common_factor(&self, modulus: i64) -> Line {
        let kind = multiple_of(modulus);
        let misfit = self.ways().map_or_else(|| "nothing in that range is".to_owned(), |ways| format!("{ways} is not"));
        line_of![format!(". But the left side is {kind}, and {misfit}"), IMPOSSIBLE]
    }

    fn remainder(&self, modulus: i64, odd_one: Count) -> Line {
        let (own, others): (Vec<CountTerm>, Vec<CountTerm>) =
            self.equation.terms.iter().cloned().partition(|term| term.counts == [odd_one]);
        let (ways, times) = (self.equation.min, own.first().map_or(1, |term| term.times));
        let fitting = (0..).take(4 * modulus as usize).filter(|value| (ways - times * value) % modulus == 0);
        let series = joined(fitting.take(3).map(number).chain([formula("…")]), ",");
        let needed = match modulus {
            2 => line_of![count(odd_one), if ways % 2 == 0 { " is even." } else { " is odd." }],
            _ if times == 1 => line_of![count(odd_one), " is one of ", series],
            _ if ways % modulus == 0 => line_of!["so is ", sum(&own), ", and ", count(odd_one), " is one of ", series],
            _ => line_of![
                "so is ",
                number(ways).then("−").then(sum(&own)),
                ", and ",
                count(odd_one),
                " is one of ",
                series
            ],
        };
        let bound = self.step.at_least.iter().filter(|bound| bound.0 == odd_one).copied().collect_vec();
        let cap = if self.limits.is_empty() {
            vec![sum(&own).then(format!("≤ {ways}")).into()]
        } else {
            self.limits.clone()
        };
        let but = line_of![" But ", listed([lower_bounds(&bound), cap].concat())];
        let start = line_of![". Since ", sum(&others), format!(" is {}, ", multiple_of(modulus)), needed, but];
        if self.step.outcomes.is_empty() { start.then(IMPOSSIBLE) } else { line_of![start, ", so ", self.found(), "."] }
    }

    /// The one count whose values are tried, in an equation that has others too, and its largest value.
    fn tried(&self) -> Option<Line> {
        let [fact] = self.step.outcomes.last()?.facts.as_slice() else { return None };
        let is_one_of_many = self.equation.terms.len() > 1 && self.step.outcomes.len() > 1;
        let largest = self.least(fact.count) + self.step.outcomes.len() as i64 - 1;
        is_one_of_many.then(|| compared(fact.count, '≤', largest).into())
    }

    fn choices(&self) -> Line {
        let cases = format!("{} cases", spelt(self.step.outcomes.len()));
        let swaps = format!("{}.", if self.step.symmetry { self.mirror.apart() } else { "" });
        let givens = self.givens();
        match (self.step.outcomes.len(), self.tried()) {
            (0, _) => self.since("But ", "no whole numbers fit").then(IMPOSSIBLE),
            (1, _) if self.step.symmetry && givens.is_empty() && self.mirror == Mirror::Swap => {
                line_of![". Nothing yet tells the dice apart, so name them to make ", self.found(), "."]
            }
            (1, _) => self.so(self.found()).then(swaps),
            (_, Some(bound)) => line_of![self.so(bound), ", which leaves ", cases, "."],
            _ if givens.is_empty() => line_of![", which leaves ", cases, swaps],
            _ => line_of![". Since ", listed(givens), ", this leaves ", cases, swaps],
        }
    }
}

fn out_of_reach(givens: Vec<Line>, bound: &str, size: i64) -> Line {
    line_of![". But ", listed(givens), ", so ", format!("the left side is {bound} {size}"), IMPOSSIBLE]
}

fn vanishing(big: &[CountTerm]) -> Line {
    let (noun, rest) = if big.len() == 1 {
        ("The term ", " is too big unless it is 0")
    } else {
        ("The terms ", " are too big unless they are 0")
    };
    line_of![noun, listed(big.iter().map(notation::term)), rest]
}
