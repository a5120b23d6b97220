//! One line for each step of a proof by cases, and the cases laid out with their labels.

use itertools::Itertools;

use super::notation::{self, count, listed, simplified, values};
use super::reading::{IMPOSSIBLE, Reading, multiple_of};
use crate::model::{Die, Puzzle};
use crate::proof::argument::{
    Branch, Claim, Completion, Count, End, Equation, Extreme, Fact, Finding, Opening, Rule, Source, Step, Subtraction,
};
use crate::report::document::{Block, Line, line_of, strong};
use crate::report::rules::compact;
use crate::report::words::{counted, die_name, listed as list, plural, spelt};

pub(super) struct Narrator<'a> {
    pub puzzle: &'a Puzzle,
    pub opening: &'a Opening,
}

/// The label of a case within another: `2`, then `2.1`.
pub(super) fn sub_label(label: &str, index: usize) -> String {
    if label.is_empty() { (index + 1).to_string() } else { format!("{label}.{}", index + 1) }
}

/// `A is 1, 2, 2, 3 and B is 1, 3, 3, 5`.
pub(super) fn named_dice(dice: &[Die]) -> String {
    let each =
        dice.iter().enumerate().map(|(index, die)| format!("{} is {}", die_name(index), faces(die))).collect_vec();
    if dice.len() > 2 { each.join("; ") } else { each.join(" and ") }
}

pub(super) fn faces(die: &Die) -> String {
    compact(die).replace(',', ", ").replace('-', "−")
}

impl Narrator<'_> {
    /// The branch, after any `lines` that belong at its head.
    pub(super) fn branch(&self, branch: &Branch, label: &str, mut lines: Vec<Line>) -> Vec<Block> {
        lines.extend(branch.steps.iter().map(|step| self.step(step)));
        if let End::Dice(dice) = &branch.end {
            lines.push(format!("So {}.", named_dice(dice)).into());
        }
        let outcomes = branch.steps.last().map_or(&[][..], |step| &step.outcomes);
        let cases = branch.cases().iter().zip(outcomes).enumerate().map(|(index, (case, finding))| {
            let label = sub_label(label, index);
            let head = finding.completes.iter().map(|&completion| self.completion(completion)).collect();
            let title = strong(line_of![format!("Case {label}: "), case_title(finding), "."]);
            Block::Case { label: title, body: self.branch(case, &label, head) }
        });
        std::iter::once(Block::Lines(lines)).chain(cases).collect()
    }

    fn step(&self, step: &Step) -> Line {
        let line = match (step.rule, step.source, &step.equation) {
            (Rule::Ends { end }, Source::Total(total), _) => self.ends(step, end, total),
            (Rule::Beyond { end }, Source::Total(total), _) => self.beyond(step, end, total),
            (Rule::WholeMean { sum, modulus }, ..) => {
                line_of![format!("The mean: so {sum} must be {}, and it is not", multiple_of(modulus)), IMPOSSIBLE]
            }
            (_, Source::Total(total), Some(equation)) => {
                line_of![format!("Total {total}: "), self.total(step, equation)]
            }
            (_, Source::Sides(die), Some(equation)) => self.sides(step, die, equation),
            (_, Source::Mean, Some(equation)) => line_of!["The mean: ", self.mean(step, equation)],
            (.., None) => Line::default(),
        };
        let [finding] = step.outcomes.as_slice() else { return line };
        finding.completes.iter().fold(line, |line, &completion| line_of![line, " ", self.completion(completion)])
    }

    fn completion(&self, Completion { die, left, face }: Completion) -> Line {
        let name = die_name(die);
        let Some(face) = face else { return format!("Now {name} has all its faces.").into() };
        let last = if left == 1 { "face".to_owned() } else { format!("{} faces", spelt(left as usize)) };
        line_of![
            format!("{name}'s last {last} can only show {face}, so "),
            count(Count { die, face }).op('=').number(left),
            "."
        ]
    }

    /// `A has five faces left`, or `A has only six faces`.
    fn has(&self, die: usize, left: i64, only: &str) -> String {
        let faces = if left == 1 { "face".to_owned() } else { plural("face") };
        let is_whole = left == i64::from(self.opening.dice[die].sides);
        let only = if left > 0 { only } else { "" };
        format!(
            "{} has {only}{} {faces}{}",
            die_name(die),
            spelt(left.max(0) as usize),
            if is_whole { "" } else { " left" }
        )
    }

    fn reading(&self, step: &Step, equation: Equation) -> Line {
        let no_repeats = self.puzzle.rules.forbids_repeats() && !step.limits.is_empty();
        let counts_on =
            |die| equation.terms.iter().flat_map(|term| &term.counts).filter(|count| count.die == die).count();
        let binding = step.limits.iter().filter(|&&(die, left)| !no_repeats || left < counts_on(die) as i64);
        let mut limits = binding.map(|&(die, left)| Line::from(self.has(die, left, "only "))).collect_vec();
        limits.extend(no_repeats.then(|| "no count is above 1".into()));
        Reading { step, equation, limits }.words()
    }

    fn total(&self, step: &Step, equation: &Equation) -> Line {
        if equation.terms.is_empty() && step.subtraction.is_none() {
            return comparison(equation);
        }
        let (quoted, simple) = (line_of![notation::equation(equation)], simplified(equation));
        let is_over = |equation: &Equation| equation.max.is_some_and(|max| max < 0);
        match &step.subtraction {
            Some(subtraction) if subtraction.gives.terms.is_empty() || is_over(&subtraction.gives) => {
                quoted.then(self.bound(subtraction, equation.constant()))
            }
            None if is_over(&simple) => {
                line_of![quoted, format!(". But the left side is at least {}", equation.constant()), IMPOSSIBLE]
            }
            None if step.rule == Rule::OneUnknown && step.outcomes.len() == 1 => {
                quoted.then(self.reading(step, simple))
            }
            subtraction => {
                let moved = (!equation.known.is_empty()).then(|| line_of![", so ", notation::equation(&simple)]);
                let rest = match subtraction {
                    Some(subtraction) => self.subtraction(step, subtraction),
                    None => self.reading(step, simple),
                };
                match moved {
                    Some(moved) => line_of![quoted, moved, as_new_sentence(rest)],
                    None => quoted.then(rest),
                }
            }
        }
    }

    fn mean(&self, step: &Step, equation: &Equation) -> Line {
        let simple = simplified(equation);
        let start = match equation.constant() {
            0 => Line::default(),
            known => format!("the faces found so far give {known} of the {}, so ", equation.min).into(),
        };
        let rest = step.subtraction.iter().map(|subtraction| {
            let is_a_bound = subtraction.gives.terms.is_empty() || subtraction.gives.min < 0;
            if is_a_bound { self.bound(subtraction, 0) } else { self.subtraction(step, subtraction) }
        });
        rest.fold(line_of![start, notation::equation(&simple)], Line::then)
    }

    fn sides(&self, step: &Step, die: usize, equation: &Equation) -> Line {
        let (simple, name) = (simplified(equation), die_name(die));
        let (found, sides) = (equation.constant(), equation.min);
        if simple.min < 0 || simple.terms.is_empty() {
            let fault = if found > sides { "" } else { " and no other number is possible," };
            return line_of![
                format!("Sides: {name} now has {},{fault} but it needs {sides}", counted(found, "face")),
                IMPOSSIBLE
            ];
        }
        let counts = simple.terms.iter().flat_map(|term| term.counts.clone()).collect_vec();
        let quoted = notation::run(&counts, '+').op('=').number(simple.min);
        let start = line_of![format!("Sides: {}, so ", self.has(die, simple.min, "")), quoted];
        match (step.rule, step.outcomes.len()) {
            (Rule::OneUnknown, 1) => start.then("."),
            _ => start.then(as_new_sentence(self.reading(step, simple))),
        }
    }

    /// `B has five faces left, so b₅ + b₆ = 5`, as its two halves.
    fn faces_left(&self, subtraction: &Subtraction) -> (String, Vec<Line>) {
        let dice = &subtraction.dice;
        let has = list(dice.iter().map(|part| self.has(part.die, part.left, "")), "and");
        (has, dice.iter().map(|part| notation::faces_left(part).into()).collect())
    }

    /// The faces left already give too much, or cannot give enough.
    fn bound(&self, subtraction: &Subtraction, constant: i64) -> Line {
        let (has, equations) = self.faces_left(subtraction);
        let bound = match (subtraction.gives.terms.is_empty(), subtraction.reversed) {
            (true, _) => "",
            (false, true) => "at most ",
            (false, false) => "at least ",
        };
        let parts = subtraction
            .dice
            .iter()
            .map(|part| vec![part.times, part.left])
            .chain((constant != 0).then(|| vec![constant]));
        let working = Equation { terms: Vec::new(), known: parts.collect(), min: 0, max: None };
        let size = line_of![format!("the left side is {bound}"), worked(&working)];
        match subtraction.reversed {
            true => line_of![format!(". But {has}, so "), size, IMPOSSIBLE],
            false => line_of![format!(". But {has}, so "), listed(equations.into_iter().chain([size])), IMPOSSIBLE],
        }
    }

    fn subtraction(&self, step: &Step, subtraction: &Subtraction) -> Line {
        let (has, equations) = self.faces_left(subtraction);
        let multiple = |times: i64, what: &str| match times {
            1 => what.to_owned(),
            2 => format!("twice {what}"),
            _ => format!("{times} times {what}"),
        };
        let multiples = match subtraction.dice.as_slice() {
            [only] => multiple(only.times, "this"),
            dice if dice.iter().all(|part| part.times == 1) => "these".to_owned(),
            dice => list(dice.iter().map(|part| multiple(part.times, &format!("{}'s", die_name(part.die)))), "plus"),
        };
        let taking = match subtraction.reversed {
            true => format!(". Subtracting the first equation from {multiples} gives "),
            false => format!(". Subtracting {multiples} gives "),
        };
        let gives = &subtraction.gives;
        let is_solved = step.outcomes.len() == 1
            && gives.max == Some(gives.min)
            && matches!(gives.terms.as_slice(), [term] if term.times == 1 && term.counts.len() == 1);
        let rest = if is_solved { ".".into() } else { self.reading(step, gives.clone()) };
        line_of![format!(". {has}, so "), listed(equations), taking, notation::equation(gives), rest]
    }

    fn ends(&self, step: &Step, end: Extreme, total: i64) -> Line {
        let (which, verb) = if end == Extreme::Lowest { ("lowest", "starts") } else { ("highest", "ends") };
        let start = format!("Total {total} is the {which}");
        let finding = match step.outcomes.as_slice() {
            [] => return line_of![format!("{start}, but the dice's {which} faces cannot add up to it"), IMPOSSIBLE],
            [finding] => finding,
            cases => {
                let is_single = cases.iter().any(|case| !values(&case.facts).is_empty());
                let once = if is_single { " It has one way, so each of them appears once." } else { "" };
                let swaps = if step.symmetry { ", apart from swapping the names of the dice" } else { "" };
                let cases = spelt(cases.len());
                return format!(
                    "{start}, so it is the sum of the {which} faces.{once} That leaves {cases} cases{swaps}."
                )
                .into();
            }
        };
        let found = match end_faces(finding).as_slice() {
            [first, second] if step.symmetry => {
                format!(
                    "one die {verb} at {} and the other at {}. Call the first A",
                    first.count.face, second.count.face
                )
            }
            _ if step.symmetry => format!("the dice can be named so that {}", extremes(finding)),
            _ => extremes(finding),
        };
        match values(&finding.facts) {
            once if once.is_empty() => format!("{start}, so {found}.").into(),
            once => line_of![format!("{start}, so {found}. The total has one way, so "), listed(once), "."],
        }
    }

    fn beyond(&self, step: &Step, end: Extreme, total: i64) -> Line {
        let (which, past) = if end == Extreme::Lowest { ("lowest", "below") } else { ("highest", "above") };
        let limits = step.outcomes.iter().flat_map(|finding| &finding.facts).map(|Fact { count, .. }| {
            let rest = total - count.face;
            let others = match self.opening.dice.len() {
                2 => format!("{} has a face {rest}", die_name(1 - count.die)),
                _ => format!("The other dice can make {rest}"),
            };
            format!(" {others}, so {} has no face {past} {}.", die_name(count.die), count.face)
        });
        format!("Total {total} is the {which}.{}", limits.format("")).into()
    }
}

/// Turns a second `, so` in one sentence into a sentence of its own.
fn as_new_sentence(mut line: Line) -> Line {
    if line.0.first() == Line::from(", so ").0.first() {
        line.0.splice(..1, Line::from(". Then ").0);
    }
    line
}

/// The known products, and their sum if that needs working out.
fn worked(equation: &Equation) -> Line {
    let (products, sum) = (notation::known(equation), notation::number(equation.constant()));
    if products == sum { sum.into() } else { products.op('=').then(sum).into() }
}

fn comparison(equation: &Equation) -> Line {
    let wanted = match equation.max {
        Some(0) => "none".to_owned(),
        Some(max) if max == equation.min => max.to_string(),
        Some(max) if equation.constant() > max => format!("at most {max}"),
        _ => format!("at least {}", equation.min),
    };
    match equation.constant() {
        0 => line_of![format!("no faces can make it now, but the table has {wanted}"), IMPOSSIBLE],
        ways => {
            let noun = if ways == 1 { "way" } else { "ways" };
            line_of!["these faces give ", worked(equation), format!(" {noun}, but the table has {wanted}"), IMPOSSIBLE]
        }
    }
}

fn end_faces(finding: &Finding) -> Vec<Fact> {
    finding.facts.iter().filter(|fact| matches!(fact.claim, Claim::Face(_))).copied().collect()
}

/// `A starts at 1 and B at 2`.
fn extremes(finding: &Finding) -> String {
    let each = end_faces(finding).into_iter().enumerate().map(|(index, Fact { count, claim })| {
        let verb = match claim {
            _ if index > 0 => "",
            Claim::Face(Extreme::Lowest) => " starts",
            _ => " ends",
        };
        format!("{}{verb} at {}", die_name(count.die), count.face)
    });
    list(each, "and")
}

fn case_title(finding: &Finding) -> Line {
    let extremes = Some(extremes(finding)).filter(|words| !words.is_empty()).map(Line::from);
    let parts = extremes.into_iter().chain(values(&finding.facts).into_iter().map(Line::from));
    parts.reduce(|title, next| line_of![title, ", ", next]).unwrap_or_default()
}
