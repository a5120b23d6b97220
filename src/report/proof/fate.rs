//! What becomes of the dice at the end of each case: the other rules, sliding back, and their place in the list.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::One;

use super::phrases::{named_dice, sub_label};
use crate::model::{Die, Family, Outcome, Puzzle, Rules, Solution};
use crate::proof::argument::{Branch, End, Opening, Proof, SidesArgument};
use crate::report::rules::{broken_in_words, faces_in_words};
use crate::report::solved::families;
use crate::report::words::{counted, listed, number};
use crate::solve::lettering::places_of;

/// The most slides that are each held to the rules in writing.
const MOST_SLIDES: i64 = 8;
/// The most slides that are written out when all of them obey the rules, and the most that are told apart by number.
const MOST_WRITTEN: i64 = 3;
const MOST_NUMBERED: usize = 30;

/// The dice at the end of one case.
struct Candidate<'a> {
    label: String,
    opening: &'a Opening,
    named: &'a [Die],
    set: Solution,
    /// Every shift and mirror image of them within the range of the faces, if the proof left those out.
    shifts: Option<Vec<Solution>>,
}

pub(super) struct Fates<'a> {
    puzzle: &'a Puzzle,
    outcome: &'a Outcome,
    candidates: Vec<Candidate<'a>>,
}

/// The label of one of a proof's parts, which has none if it is the only one.
pub(super) fn part_label(proof: &Proof, index: usize) -> String {
    if proof.parts.len() > 1 { sub_label("", index) } else { String::new() }
}

/// The solutions of a family in the order of their numbers, if they are few and were all listed.
pub(super) fn in_order(family: &Family, rules: &Rules) -> Option<Vec<Vec<Die>>> {
    let is_whole = family.members.len() <= MOST_NUMBERED && family.count == family.members.len().into();
    is_whole.then(|| family.numbered(rules))
}

impl<'a> Fates<'a> {
    pub(super) fn of(puzzle: &'a Puzzle, proof: &'a Proof, outcome: &'a Outcome) -> Self {
        let mut fates = Self { puzzle, outcome, candidates: Vec::new() };
        for (index, part) in proof.parts.iter().enumerate() {
            fates.gather(&part.argument, part, part_label(proof, index));
        }
        fates
    }

    fn gather(&mut self, branch: &'a Branch, part: &'a SidesArgument, label: String) {
        for (index, case) in branch.cases().iter().enumerate() {
            self.gather(case, part, sub_label(&label, index));
        }
        if let End::Dice(named) = &branch.end {
            let (opening, shifts) = (&part.opening, part.is_shifted().then(|| part.stands_for(named)));
            self.candidates.push(Candidate {
                label,
                opening,
                named,
                set: Solution::new(opening.thrown(named)),
                shifts,
            });
        }
    }

    /// What there is to say of the dice that end the case with this label, once they have been named.
    pub(super) fn of_case(&self, label: &str) -> Option<String> {
        let place = self.candidates.iter().position(|candidate| candidate.label == label)?;
        let candidate = &self.candidates[place];
        let counts = self.twin(place).is_none()
            && candidate.shifts.is_none()
            && (candidate.opening.slid || self.puzzle.rules.broken_by(&candidate.set).is_none());
        let listed = self.family(candidate).filter(|_| counts).and_then(|index| self.listed_as(candidate, index));
        self.to_settle(label).into_iter().chain(listed).reduce(|all, next| all + " " + &next)
    }

    pub(super) fn is_shifted(&self, label: &str) -> bool {
        self.candidates.iter().any(|candidate| candidate.label == label && candidate.shifts.is_some())
    }

    fn twin(&self, place: usize) -> Option<&Candidate<'_>> {
        let Candidate { opening, set, shifts, .. } = &self.candidates[place];
        self.candidates[..place].iter().find(|other| {
            if opening.slid {
                other.set.shapes() == set.shapes()
            } else {
                other.set == *set || (shifts.is_some() && other.shifts == *shifts)
            }
        })
    }

    fn family(&self, candidate: &Candidate) -> Option<usize> {
        let rules = &self.puzzle.rules;
        self.outcome
            .families
            .iter()
            .position(|family| rules.family_of(&family.first()) == rules.family_of(&candidate.set))
    }

    /// The part of that which a reader must work out: a repeat, a broken rule, or the slides.
    pub(super) fn to_settle(&self, label: &str) -> Option<String> {
        let place = self.candidates.iter().position(|candidate| candidate.label == label)?;
        let (candidate, rules) = (&self.candidates[place], &self.puzzle.rules);
        let dice = self.puzzle.voice().dice;
        if let Some(twin) = self.twin(place) {
            let how = match twin.set == candidate.set {
                true if twin.named == candidate.named => "",
                true => ", in another order",
                false if candidate.shifts.is_some() => ", shifted or upside down",
                false => ", slid",
            };
            return Some(format!("These are the {dice} of case {} again{how}, so they are nothing new.", twin.label));
        }
        if let Some(shifts) = &candidate.shifts {
            return Some(self.shifted_back(shifts));
        }
        if candidate.opening.slid {
            return self.slid_back(candidate, self.family(candidate).map(|index| &self.outcome.families[index]));
        }
        let broken = broken_in_words(&rules.broken_by(&candidate.set)?, rules);
        Some(format!("But these {dice} break a rule, as {broken}. So they do not count."))
    }

    /// Where the dice are in the list of solutions, unless that goes without saying.
    fn listed_as(&self, candidate: &Candidate, index: usize) -> Option<String> {
        let Outcome { families, .. } = self.outcome;
        let (family, before) =
            (&families[index], families[..index].iter().map(|family| &family.count).sum::<BigUint>());
        let own = in_order(family, &self.puzzle.rules)
            .filter(|_| !candidate.opening.slid)
            .and_then(|sets| sets.into_iter().find_position(|dice| Solution::new(dice.clone()) == candidate.set));
        let (label, order) = match own {
            Some((place, dice)) => {
                let is_named_so = dice == candidate.opening.thrown(candidate.named);
                let order = dice.iter().filter_map(|die| candidate.named.iter().position(|named| named == die));
                let order = if is_named_so { Vec::new() } else { order.collect() };
                (families::label(&(before + place), &BigUint::one(), false), order)
            }
            None => {
                let shown = family.representative(&self.puzzle.rules);
                (families::label(&before, &family.count, false), places_of(&shown, candidate.named))
            }
        };
        let letters = match order.len() {
            _ if order.is_sorted() => "",
            2 => ", with A and B swapped",
            _ => ", with the dice in another order",
        };
        match self.candidates.len() {
            1 => (!candidate.label.is_empty())
                .then(|| format!("We check these {} at the end.", self.puzzle.voice().dice)),
            _ => Some(format!("This gives {}{letters}.", label.to_lowercase())),
        }
    }

    fn shifted_back(&self, shifts: &[Solution]) -> String {
        let (rules, voice) = (&self.puzzle.rules, self.puzzle.voice());
        let set = if voice.is_pack() { "pack" } else { "set" };
        let (range, all) =
            (faces_in_words(rules.face_limits()).replacen("face", voice.face, 1), counted(shifts.len(), set));
        let start = format!(
            "Now shift the {} in every way that keeps to {range}, both as they are and upside down. That gives {all}",
            voice.dice
        );
        let place = |set: &Solution| self.outcome.families.iter().position(|family| family.first() == *set);
        let kept = shifts.iter().filter_map(place).map(|place| place + 1).sorted().collect_vec();
        let numbers = match kept.as_slice() {
            _ if self.outcome.count.is_one() => "the solution".to_owned(),
            [only] => format!("solution {only}"),
            many => format!("solutions {}", listed(many, "and")),
        };
        match shifts.len() - kept.len() {
            _ if shifts.is_empty() => format!("But no shift keeps these to {range}, so they do not count."),
            0 => format!("{start}: {numbers}."),
            _ if kept.is_empty() => format!("{start}. But no such {set} obeys all the other rules."),
            1 => format!("{start}. One breaks another rule, which leaves {numbers}."),
            broken => format!("{start}. Of those, {broken} break another rule, which leaves {numbers}."),
        }
    }

    fn slid_back(&self, candidate: &Candidate, family: Option<&Family>) -> Option<String> {
        Some(match (candidate.named, family) {
            (_, Some(_)) if self.puzzle.rules.slides_never_end() => return None,
            ([a, b], _) if !self.puzzle.rules.face_limits().is_unbounded() => {
                self.slides_of_two([a, b], candidate, family)
            }
            (_, Some(family)) => {
                format!(
                    "Sliding these dice back in every way that obeys the rules gives {}.",
                    counted(&family.count, "solution")
                )
            }
            (_, None) => "But no slide of these dice obeys the rules, so they do not count.".to_owned(),
        })
    }

    fn slides_of_two(&self, [a, b]: [&Die; 2], candidate: &Candidate, family: Option<&Family>) -> String {
        let rules = &self.puzzle.rules;
        let (lowest, highest) = rules.starts_for(a, &candidate.set.shapes());
        let slid = |start: i64| [a.starting_at(start), b.starting_at(a.lowest() + b.lowest() - start)];
        let starts = match highest - lowest {
            ..0 => return "But no slide brings all these faces within the rules, so they do not count.".to_owned(),
            0 => lowest.to_string(),
            1 => format!("{lowest} or {highest}"),
            _ => format!("from {lowest} to {highest}"),
        };
        let range = faces_in_words(rules.face_limits());
        let mut text = format!("Now slide the dice back. To keep to {range}, A's lowest face must be {starts}.");
        let twins = a.shape() == b.shape() && highest > lowest;
        let distinct = if twins { (highest - lowest + 2) / 2 } else { highest - lowest + 1 };
        if twins {
            text += &format!(
                " The dice have the same pattern, so the later slides only swap them. That leaves {}.",
                counted(distinct, "set")
            );
        }
        let count = family.and_then(|family| i64::try_from(&family.count).ok()).unwrap_or(0);
        if count != distinct && distinct > MOST_SLIDES {
            return text
                + &format!(" A computer checked these against the other rules, which leave {}.", number(count));
        }
        let is_short = count != distinct || count <= MOST_WRITTEN;
        for start in (lowest..lowest + distinct).take_while(|_| is_short) {
            let when = if distinct == 1 { "Then".to_owned() } else { format!("If it is {start},") };
            text += &match rules.broken_by(&Solution::new(slid(start))) {
                Some(broken) => format!(" {when} the dice break a rule, as {}.", broken_in_words(&broken, rules)),
                None => format!(" {when} {}.", named_dice(&slid(start), candidate.opening)),
            };
        }
        text
    }
}
