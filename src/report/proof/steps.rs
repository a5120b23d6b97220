//! One line for each step of a proof by cases, and the cases laid out with their labels.

use itertools::Itertools;

use super::deduction::{IMPOSSIBLE, Inferring, Link, Mirror};
use super::notation::{self, compared, listed, simplified, values};
use crate::model::{Die, Puzzle};
use crate::proof::argument::{
    Branch, Claim, Completion, Consequence, Count, CountFact, Deduction, End, Equation, Extreme, Opening, Step,
    StepSource, Subtraction,
};
use crate::report::document::{Block, Line, line_of, strong};
use crate::report::render::die_faces;
use crate::report::words::{counted, die_name, listed as list, multiple_of, spelt};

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
        dice.iter().enumerate().map(|(index, die)| format!("{} is {}", die_name(index), die_faces(die))).collect_vec();
    if dice.len() > 2 { each.join("; ") } else { each.join(" and ") }
}

impl Narrator<'_> {
    /// The branch, after any `lines` that belong at its head.
    pub(super) fn branch(&self, branch: &Branch, label: &str, mut lines: Vec<Line>) -> Vec<Block> {
        lines.extend(branch.steps.iter().map(|step| self.step(step)));
        if let End::Dice(dice) = &branch.end {
            let named = if self.opening.copies > 1 {
                format!("each die is {}", dice.iter().map(die_faces).join(""))
            } else {
                named_dice(dice)
            };
            lines.push(format!("So {named}.").into());
        }
        let outcomes = branch.steps.last().map_or(&[][..], |step| &step.outcomes);
        let cases = branch.cases().iter().zip(outcomes).enumerate().map(|(index, (case, finding))| {
            let label = sub_label(label, index);
            let head = completions(finding).into_iter().collect();
            let title = strong(line_of![format!("Case {label}: "), case_title(finding), "."]);
            Block::Case { label: title, body: self.branch(case, &label, head) }
        });
        std::iter::once(Block::Lines(lines)).chain(cases).collect()
    }

    fn step(&self, step: &Step) -> Line {
        let line = match (step.rule, step.source, &step.equation) {
            (Deduction::Ends { end }, StepSource::Total(total), _) => self.ends(step, end, total),
            (Deduction::Beyond { end }, StepSource::Total(total), _) => self.beyond(step, end, total),
            (Deduction::WholeMean { sum, modulus }, ..) => {
                line_of![
                    format!("The mean: that needs {sum} to be {}, and it is not", multiple_of(modulus)),
                    IMPOSSIBLE
                ]
            }
            (_, StepSource::Total(total), Some(equation)) => {
                line_of![format!("Total {total}: "), self.total(step, equation)]
            }
            (_, StepSource::Sides(die), Some(equation)) => self.sides(step, die, equation),
            (_, StepSource::Mean, Some(equation)) => line_of!["The mean: ", self.mean(step, equation)],
            (.., None) => Line::default(),
        };
        let [finding] = step.outcomes.as_slice() else { return line };
        completions(finding).into_iter().fold(line, |line, completions| line_of![line, " ", completions])
    }

    fn mirror(&self) -> Mirror {
        let is_level = !self.opening.slid || self.opening.dice.iter().map(|die| die.from).all_equal();
        if is_level { Mirror::Swap } else { Mirror::SwapAndSlide }
    }

    /// `A has five faces left`, `A and B each have only six faces`, `A has two faces left and B has one`.
    fn have(&self, dice: &[(usize, i64)], only: &str) -> String {
        let is_whole = dice.iter().all(|&(die, left)| left == i64::from(self.opening.dice[die].sides));
        let amount = |left: i64| format!("{}{}", if left > 0 { only } else { "" }, spelt(left.max(0) as usize));
        let faces = |left: i64| {
            format!("{} face{}{}", amount(left), if left == 1 { "" } else { "s" }, if is_whole { "" } else { " left" })
        };
        if let (Ok(left), 2..) = (dice.iter().map(|entry| entry.1).all_equal_value(), dice.len()) {
            return format!("{} each have {}", list(dice.iter().map(|entry| die_name(entry.0)), "and"), faces(left));
        }
        let each = dice.iter().enumerate().map(|(index, &(die, left))| {
            format!("{} has {}", die_name(die), if index == 0 { faces(left) } else { amount(left) })
        });
        list(each, "and")
    }

    fn inferred(&self, step: &Step, equation: Equation, link: Link) -> Line {
        let no_repeats = self.puzzle.rules.forbids_repeats() && !step.limits.is_empty();
        let counts_on =
            |die| equation.terms.iter().flat_map(|term| &term.counts).filter(|count| count.die == die).count();
        let binding = step.limits.iter().filter(|&&(die, left)| !no_repeats || left < counts_on(die) as i64);
        let binding = binding.copied().collect_vec();
        let mut limits = Vec::from_iter((!binding.is_empty()).then(|| Line::from(self.have(&binding, "only "))));
        limits.extend(no_repeats.then(|| "no count is above 1".into()));
        Inferring { step, equation, limits, mirror: self.mirror(), link }.words()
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
            None if states_its_outcome(step, equation) => quoted.then("."),
            None if step.rule == Deduction::OneUnknown && step.outcomes.len() == 1 => {
                quoted.then(self.inferred(step, simple, Link::So))
            }
            subtraction => {
                let moved = (!equation.known.is_empty()).then(|| line_of![", so ", notation::equation(&simple)]);
                let rest = match subtraction {
                    Some(subtraction) => self.subtraction(step, subtraction),
                    None => self.inferred(step, simple, if moved.is_some() { Link::Then } else { Link::So }),
                };
                line_of![quoted, moved.unwrap_or_default(), rest]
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
            let fault = if found > sides {
                format!("already has {found}")
            } else {
                format!("has only {found} and can show no other number")
            };
            return line_of![format!("Sides: {name} needs {}, but {fault}", counted(sides, "face")), IMPOSSIBLE];
        }
        let counts = simple.terms.iter().flat_map(|term| term.counts.clone()).collect_vec();
        let quoted = notation::run(&counts, "+").then(format!("= {}", simple.min));
        let start = line_of![format!("Sides: {}, so ", self.have(&[(die, simple.min)], "")), quoted];
        match (step.rule, step.outcomes.len()) {
            (Deduction::OneUnknown, 1) => start.then("."),
            _ => start.then(self.inferred(step, simple, Link::Then)),
        }
    }

    /// `B has five faces left, so b₅ + b₆ = 5`, as its two halves.
    fn faces_left(&self, subtraction: &Subtraction) -> (String, Vec<Line>) {
        let dice = &subtraction.dice;
        let has = self.have(&dice.iter().map(|part| (part.die, part.left)).collect_vec(), "");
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

        let size = line_of![format!("the left side is {bound}"), notation::worked(&parts.collect_vec())];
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
            dice => list(
                dice.iter().map(|part| multiple(part.times, &format!("{}'s equation", die_name(part.die)))),
                "plus",
            ),
        };
        let taking = match subtraction.reversed {
            true => format!(". Subtracting the first equation from {multiples} gives "),
            false => format!(". Subtracting {multiples} gives "),
        };
        let gives = &subtraction.gives;
        let rest =
            if states_its_outcome(step, gives) { ".".into() } else { self.inferred(step, gives.clone(), Link::So) };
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
                let swaps = if step.symmetry { self.mirror().apart() } else { "" };
                let cases = spelt(cases.len());
                return format!(
                    "{start}, so it is the sum of the {which} faces.{once} That leaves {cases} cases{swaps}."
                )
                .into();
            }
        };
        let found = match end_faces(finding).as_slice() {
            [first, second] if step.symmetry && self.mirror() == Mirror::Swap => {
                format!(
                    "one die {verb} at {} and the other at {}. Call the first A",
                    first.count.face, second.count.face
                )
            }
            _ if step.symmetry => format!("{}{}", extremes(finding), self.mirror().apart()),
            _ => extremes(finding),
        };
        match values(&finding.facts) {
            once if once.is_empty() => format!("{start}, so {found}.").into(),
            once => line_of![format!("{start}, so {found}. The total has one way, so "), listed(once), "."],
        }
    }

    fn beyond(&self, step: &Step, end: Extreme, total: i64) -> Line {
        let (which, past) = if end == Extreme::Lowest { ("lowest", "below") } else { ("highest", "above") };
        let limits = step.outcomes.iter().flat_map(|finding| &finding.facts).map(|CountFact { count, .. }| {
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

/// The dice that an outcome settles, if it settles any.
fn completions(finding: &Consequence) -> Option<Line> {
    let full = finding.completes.iter().filter(|done| done.face.is_none()).map(|done| die_name(done.die)).collect_vec();
    let full = match full.as_slice() {
        [] => None,
        [name] => Some(format!("Now {name} has all its faces.").into()),
        names => Some(format!("Now {} have all their faces.", list(names, "and")).into()),
    };
    let filled = finding.completes.iter().filter_map(|&Completion { die, left, face }| {
        let (face, last) =
            (face?, if left == 1 { "face".to_owned() } else { format!("{} faces", spelt(left as usize)) });
        let value = compared(Count { die, face }, '=', left);
        Some(line_of![format!("{}'s last {last} can only show {face}, so ", die_name(die)), value, "."])
    });
    full.into_iter().chain(filled).reduce(|all, next| line_of![all, " ", next])
}

/// Whether the equation is already of the form `a₆ = 3`, and that is possible.
fn states_its_outcome(step: &Step, equation: &Equation) -> bool {
    let is_bare = matches!(equation.terms.as_slice(), [term] if term.times == 1 && term.counts.len() == 1);
    is_bare && step.outcomes.len() == 1 && equation.known.is_empty() && equation.max == Some(equation.min)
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
        _ => line_of![
            "the ways are ",
            notation::evaluated(equation),
            format!(", but the table has {wanted}"),
            IMPOSSIBLE
        ],
    }
}

fn end_faces(finding: &Consequence) -> Vec<CountFact> {
    finding.facts.iter().filter(|fact| matches!(fact.claim, Claim::Face(_))).copied().collect()
}

/// `A starts at 1 and B at 2`, or `A and B end at 6`.
fn extremes(finding: &Consequence) -> String {
    let ends = end_faces(finding);
    let Some(first) = ends.first() else { return String::new() };
    let verb = if first.claim == Claim::Face(Extreme::Lowest) { "start" } else { "end" };
    if ends.len() > 1 && ends.iter().all(|end| end.count.face == first.count.face) {
        let names = list(ends.iter().map(|end| die_name(end.count.die)), "and");
        return format!("{names} {verb} at {}", first.count.face);
    }
    let each = ends.iter().map(|CountFact { count, .. }| {
        let verb = if *count == first.count { format!(" {verb}s") } else { String::new() };
        format!("{}{verb} at {}", die_name(count.die), count.face)
    });
    list(each, "and")
}

fn case_title(finding: &Consequence) -> Line {
    let values = values(&finding.facts).into_iter().map(Line::from).reduce(|all, next| line_of![all, ", ", next]);
    match (extremes(finding), values) {
        (extremes, Some(values)) if !extremes.is_empty() => line_of![extremes, ", with ", values],
        (extremes, values) => values.unwrap_or_else(|| extremes.into()),
    }
}
