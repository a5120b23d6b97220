//! Trying the readings of an answer's dice, and choosing one.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

use itertools::Itertools;

use super::grouping::groupings;
use super::lists::{self, Entry, Link};
use super::tokens::{self, Token, near};
use super::{claim, labels, polynomial};
use crate::model::{Ask, Die, Known, Puzzle, Rule, Sides, Solution, limits};
use crate::read;

/// A longer answer was not typed by hand, and is read only as it stands.
const MOST_TOKENS_REWRITTEN: usize = 2_000;
const MOST_DICE_REGROUPED: usize = 100;

/// The dice that an answer was taken to give.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub sets: Vec<Solution>,
    /// Whether each set has the dice and the sides that the rules ask for.
    pub is_whole: bool,
    pub is_right: bool,
}

/// What the words of an answer say about dice that it does not list.
#[derive(Clone, Copy, Default)]
struct Remarks {
    has_words: bool,
    ordinary: bool,
    repeated: bool,
    /// Something other than digits may stand for a face, so a short die may not be meant as short.
    has_hole: bool,
}

/// Breaks off once no other reading could be better.
type Search = ControlFlow<()>;

pub(super) struct Chooser<'a> {
    puzzle: &'a Puzzle,
    is_right: &'a dyn Fn(&Solution) -> bool,
    remarks: Remarks,
    /// The sets of the readings that are whole and right.
    right: Option<Choice>,
    /// The first reading that has the table, but with other dice or sides than the rules ask for.
    right_misshapen: Option<Choice>,
    /// The first plain reading that has the right sides.
    whole: Option<Choice>,
    /// The first plain reading that is a face or a die out.
    misshapen: Option<Choice>,
    has_whole_guess: bool,
}

impl<'a> Chooser<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, is_right: &'a dyn Fn(&Solution) -> bool) -> Self {
        Self {
            puzzle,
            is_right,
            remarks: Remarks::default(),
            right: None,
            right_misshapen: None,
            whole: None,
            misshapen: None,
            has_whole_guess: false,
        }
    }

    pub(super) fn choose(mut self, parts: &[&str], tokens: &[Token]) -> Option<Choice> {
        self.remarks = Remarks {
            has_words: tokens
                .iter()
                .any(|token| token.is_word() && !token.says(&["and"]) || token.is("=<)") || *token == Token::LABEL),
            ordinary: claim::names_ordinary_dice(tokens),
            repeated: self.puzzle.rules.identical || claim::repeats_its_die(tokens),
            has_hole: has_hole(tokens),
        };
        let _ = self.search(parts, tokens);
        let leaves_out_none =
            |right: &Choice| self.whole.as_ref().is_none_or(|whole| whole.sets.len() <= right.sets.len());
        match self.right.take().filter(leaves_out_none) {
            Some(right) => Some(self.with_ordinary_set(right)),
            None => self.right_misshapen.or(self.whole).or(self.misshapen.filter(|_| !self.has_whole_guess)),
        }
    }

    /// A list of all the solutions may name the ordinary dice in words, and write out only the others.
    fn with_ordinary_set(&self, mut choice: Choice) -> Choice {
        let rules = &self.puzzle.rules;
        let is_named = self.remarks.ordinary && self.puzzle.ask == Ask::All;
        let sides = rules.fixed_sides().filter(|_| is_named);
        let ordinary = sides.map(|sides| Solution::new(sides.into_iter().map(Die::ordinary)));
        let is_new =
            |set: &Solution| !choice.sets.contains(set) && rules.broken_by(set).is_none() && (self.is_right)(set);
        let ordinary = ordinary.filter(is_new);
        choice.sets.extend(ordinary);
        choice
    }

    fn search(&mut self, parts: &[&str], tokens: &[Token]) -> Search {
        if let Some(dice) = in_notation(parts) {
            return self.offer(dice, true);
        }
        if polynomial::has_powers(tokens) {
            self.remarks.has_hole = false;
            let readings = polynomial::readings(tokens, &self.puzzle.rules);
            readings.into_iter().try_for_each(|dice| self.offer(dice, true))?;
            self.remarks.has_hole = true;
        }
        if !tokens.iter().any(|token| token.is_digits()) && self.only_counts_dice(parts) {
            self.offer(Vec::new(), tokens.len() <= 6)?;
        }
        let lists = self.lists(tokens);
        lists.iter().try_for_each(|(entries, is_plain)| self.offer_list(entries, *is_plain))?;
        // Numbers are taken apart only if they make no dice as they stand.
        if self.whole.is_none() && tokens.len() <= MOST_TOKENS_REWRITTEN {
            lists.iter().try_for_each(|(entries, is_plain)| self.offer_rewritten(entries, *is_plain))?;
            let spelt = tokens::with_words_as_numbers(tokens);
            if spelt != tokens {
                self.lists(&spelt).iter().try_for_each(|(entries, _)| self.offer_list(entries, false))?;
            }
        }
        Continue(())
    }

    /// Whether every number, labels and all, may be that of a die or of its sides, as in `2 normal 6-sided dice`.
    fn only_counts_dice(&self, parts: &[&str]) -> bool {
        let rules = &self.puzzle.rules;
        let counts = |number: u32| number as usize <= rules.dice() || rules.sides.contains(&Sides::Exactly(number));
        let runs = parts.iter().flat_map(|part| part.split(|letter: char| !letter.is_ascii_digit()));
        runs.filter(|run| !run.is_empty()).all(|run| run.parse().is_ok_and(counts))
    }

    /// The lists of numbers that doubtful labels and dashes allow, and whether each is plain.
    fn lists<'t>(&self, tokens: &[Token<'t>]) -> Vec<(Vec<Entry<'t>>, bool)> {
        let mut variants = vec![tokens.to_vec()];
        if let Some((stripped, is_likelier)) = labels::without_possible_labels(tokens) {
            variants.insert(usize::from(!is_likelier), stripped);
        }
        let may_be_negative = self.puzzle.rules.faces.allows(-1);
        let mut lists = Vec::new();
        for tokens in &variants {
            let dashes = lists::doubtful_dashes(tokens, may_be_negative);
            let (likelier, other) = if may_be_negative { (&[][..], &dashes[..]) } else { (&dashes[..], &[][..]) };
            lists.extend(lists::entries(tokens, likelier).map(|entries| (entries, true)));
            if !dashes.is_empty() {
                lists.extend(lists::entries(tokens, other).map(|entries| (entries, false)));
            }
        }
        lists
    }

    /// Tries digits that are run together, dashes as ranges, a total beside the dice, and `6x3` as a repeat.
    fn offer_rewritten(&mut self, entries: &[Entry], is_plain: bool) -> Search {
        let has = |link| entries.iter().any(|entry| entry.gap.link == link);
        let has_runs = entries.iter().any(|entry| entry.digits.len() > 1);
        if has_runs {
            self.offer_run_together(entries, is_plain)?;
        }
        if has(Link::Dash)
            && let Some(ranged) = lists::with_ranges(entries, Link::Dash)
        {
            self.offer_list(&ranged, is_plain)?;
            if has_runs {
                self.offer_run_together(&ranged, false)?;
            }
        }
        // The total that was misprinted may stand before or after the dice.
        if self.puzzle.ask == Ask::Repair {
            let is_no_face =
                |(end, _): &(&Entry, _)| end.value.is_some_and(|value| !self.puzzle.rules.faces.allows(value));
            let ends =
                [entries.split_first(), entries.split_last()].into_iter().flatten().filter(is_no_face).collect_vec();
            ends.into_iter().try_for_each(|(_, rest)| self.offer_list(rest, false))?;
        }
        for count_first in [false, true] {
            if has(Link::Times)
                && let Some(repeated) = lists::with_repeats(entries, count_first)
            {
                self.offer_list(&repeated, false)?;
            }
        }
        Continue(())
    }

    fn offer_run_together(&mut self, entries: &[Entry], is_plain: bool) -> Search {
        let rules = &self.puzzle.rules;
        let sides =
            rules.sides.iter().filter_map(|sides| sides.exactly()).dedup().map(|sides| sides as usize).collect_vec();
        let by_digit = |shortest: usize| {
            lists::with_digits_split(entries, |run| (run.len() >= shortest).then(|| lists::single_digits(run)))
        };
        let has_only_digits = rules.faces.min.is_some_and(|min| min > 0) && !self.is_plausible(10);
        let is_whole_die =
            |run: &str| sides.contains(&run.len()) || has_only_digits && run.len() > 3 && run.bytes().is_sorted();
        let is_unambiguous = entries.iter().all(|entry| entry.digits.len() < 2 || is_whole_die(entry.digits));
        self.offer_list(&by_digit(3), is_plain && is_unambiguous)?;
        self.offer_list(&by_digit(2), is_plain && is_unambiguous)?;
        let allows = |face| rules.faces.allows(face) && self.is_plausible(face);
        let with_tens = lists::with_digits_split(entries, |run| {
            sides.iter().rev().find_map(|&sides| lists::only_split(run, sides, &allows))
        });
        self.offer_list(&with_tens, false)?;
        // A spreadsheet takes `000666` for the number 666.
        if rules.faces.allows(0)
            && entries.len() == rules.dice()
            && let [sides @ ..=15] = sides[..]
        {
            let padded = |run: &str| (!run.is_empty()).then(|| lists::single_digits(&format!("{run:0>sides$}")));
            self.offer_list(&lists::with_digits_split(entries, padded), false)?;
        }
        Continue(())
    }

    /// Whether a die with this face could have the table.
    fn is_plausible(&self, face: i64) -> bool {
        let (rules, table) = (&self.puzzle.rules, &self.puzzle.table);
        let others = rules.dice() as i64 - 1;
        let is_too_high =
            !table.is_open() && rules.faces.min.is_some_and(|min| face + others * min > table.extremes().1);
        rules.faces.max.is_none_or(|max| face <= max) && !is_too_high
    }

    fn offer_list(&mut self, entries: &[Entry], is_plain: bool) -> Search {
        for grouping in groupings(entries, &self.puzzle.rules, self.remarks.has_words) {
            // With no dice left, `ordinary` would stand in for the numbers that were typed.
            if !grouping.dice.is_empty()
                && let Ok(dice) = grouping.dice.into_iter().map(Die::new).collect()
            {
                self.offer(dice, is_plain && grouping.is_marked)?;
            }
        }
        Continue(())
    }

    fn offer(&mut self, dice: Vec<Die>, is_plain: bool) -> Search {
        if let Some(sets) = self.completed(&dice) {
            self.weigh(sets, is_plain)?;
        }
        self.offer_with_one_repeated(&dice)?;
        let wanted = self.puzzle.rules.dice();
        if dice.len().is_multiple_of(wanted) && !dice.is_empty() {
            self.weigh(dice.chunks(wanted).map(|set| Solution::new(set.to_vec())).collect(), is_plain)
        } else if (1..=limits::DICE).contains(&dice.len()) {
            let pairing_is_lost = self.puzzle.ask == Ask::All && dice.len() > wanted;
            self.weigh(vec![Solution::new(dice)], is_plain && !pairing_is_lost)
        } else {
            Continue(())
        }
    }

    /// In a list of all the solutions, one die may stand for a whole set: `both 1-6; …`.
    fn offer_with_one_repeated(&mut self, dice: &[Die]) -> Search {
        let wanted = self.puzzle.rules.dice();
        let has_lone_die = (wanted..MOST_DICE_REGROUPED).contains(&dice.len()) && dice.len() % wanted == 1;
        if !(self.remarks.repeated && self.puzzle.ask == Ask::All && has_lone_die) {
            return Continue(());
        }
        (0..dice.len()).step_by(wanted).try_for_each(|lone| {
            let filled = [&dice[..lone], &vec![dice[lone].clone(); wanted], &dice[lone + 1..]].concat();
            self.weigh(filled.chunks(wanted).map(|set| Solution::new(set.to_vec())).collect(), false)
        })
    }

    /// The sets with the dice that go without saying: known ones, copies, or those called ordinary.
    fn completed(&self, dice: &[Die]) -> Option<Vec<Solution>> {
        let rules = &self.puzzle.rules;
        let known = rules.known.iter().filter_map(Known::whole).cloned().collect_vec();
        let lists_several = self.puzzle.ask == Ask::All && rules.identical && dice.iter().all_unique();
        let open = rules.dice().saturating_sub(known.len()).max(1);
        let is_only_the_rest =
            dice.len() == open || self.puzzle.ask == Ask::All && !dice.iter().any(|die| known.contains(die));
        if !known.is_empty() && !dice.is_empty() && dice.len().is_multiple_of(open) && is_only_the_rest {
            Some(dice.chunks(open).map(|rest| Solution::new(rest.iter().chain(&known).cloned())).collect())
        } else if self.remarks.repeated && (dice.len() == 1 || lists_several && !dice.is_empty()) {
            Some(dice.iter().map(|die| Solution::new(vec![die.clone(); rules.dice()])).collect())
        } else if self.remarks.ordinary && dice.len() < rules.dice() {
            let mut sides = rules.fixed_sides()?;
            for die in dice {
                sides.remove(sides.iter().position(|&sides| sides == die.sides())?);
            }
            Some(vec![Solution::new(sides.into_iter().map(Die::ordinary).chain(dice.iter().cloned()))])
        } else {
            None
        }
    }

    fn weigh(&mut self, sets: Vec<Solution>, is_plain: bool) -> Search {
        let rules = &self.puzzle.rules;
        let is_whole = !sets.iter().any(|set| matches!(rules.first_broken(set), Some(Rule::Dice | Rule::Sides)));
        let is_right = sets.iter().all(self.is_right);
        let is_near = !is_whole && !self.remarks.has_hole && sets.iter().all(|set| self.is_nearly_whole(set));
        let choice = Choice { sets, is_whole, is_right };
        match (is_plain, is_whole) {
            (_, true) if is_right => return self.keep_right(choice),
            (_, false) if is_right => drop(self.right_misshapen.get_or_insert(choice)),
            (true, true) => drop(self.whole.get_or_insert(choice)),
            (true, false) if is_near => drop(self.misshapen.get_or_insert(choice)),
            (false, true) => self.has_whole_guess = true,
            _ => {}
        }
        Continue(())
    }

    /// Where all the solutions are asked for, a later reading may find a set that this one left out.
    fn keep_right(&mut self, choice: Choice) -> Search {
        match &mut self.right {
            Some(right) => {
                let seen: HashSet<Solution> = right.sets.iter().cloned().collect();
                right.sets.extend(choice.sets.into_iter().filter(|set| !seen.contains(set)));
            }
            None => self.right = Some(choice),
        }
        if self.puzzle.ask == Ask::All { Continue(()) } else { Break(()) }
    }

    /// Whether the set is what someone might mean: dice that are a face or two out, or a die too few or many.
    fn is_nearly_whole(&self, set: &Solution) -> bool {
        let rules = &self.puzzle.rules;
        let slack = if set.dice().len() == rules.dice() { 2 } else { 0 };
        let has_near_sides = |die: &Die| {
            // In a repair, a face too many may be the total that was misprinted.
            let may_be_longer = self.puzzle.ask != Ask::Repair;
            let is_near = |sides: u32| {
                die.sides().abs_diff(sides) <= slack.min(sides / 3) && (may_be_longer || die.sides() <= sides)
            };
            die.sides() > 1 && rules.sides.iter().any(|sides| sides.exactly().map_or(die.sides() > 2, is_near))
        };
        // A face far too high is likelier two faces with no comma between them.
        let has_likely_faces = |die: &Die| die.highest() < 10 || self.is_plausible(die.highest());
        set.dice().len() <= rules.dice() + 1
            && set.dice().iter().all(|die| has_near_sides(die) && has_likely_faces(die))
    }
}

/// The dice of `2d6` or `d{1,2,2,3} + d4`, if every part is written so.
fn in_notation(parts: &[&str]) -> Option<Vec<Die>> {
    let mut dice = Vec::new();
    for part in parts.iter().flat_map(|part| part.split([';', '\n'])).filter(|part| !part.trim().is_empty()) {
        let names_a_die =
            |term: &str| term.trim().trim_start_matches(|digit: char| digit.is_ascii_digit()).starts_with(['d', 'D']);
        let notation = part.split('+').all(names_a_die).then(|| read::dice(part).ok())??;
        dice.extend((notation.modifier == 0).then_some(notation.dice)?);
    }
    (!dice.is_empty()).then_some(dice)
}

fn has_hole(tokens: &[Token]) -> bool {
    const STAND_INS: &[&str] = &["etc", "another", "double", "triple", "rest", "repeated", "times", "s", "x", "blank"];
    tokens.iter().enumerate().any(|(index, token)| {
        let (before, after) = (near(tokens, index, -1), near(tokens, index, 1));
        let is_in_list = before.is(",") && (token.is_glued() || token.text.len() == 1)
            || after.is(",") && near(tokens, index, 2).is_digits();
        token.says(STAND_INS)
            || token.is("?_*")
            || token.is(":") && before.is_digits() && after.is_digits()
            || token.is(".") && after.is(".")
            || tokens::spelt_number(*token).is_some()
            || is_in_list && (token.is(",") || token.is_word() && !after.is(":="))
    })
}
