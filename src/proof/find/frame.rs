//! The unknowns of one opening, and the equations that the table gives for them.

use std::collections::BTreeMap;
use std::ops::{Deref, Range};

use itertools::Itertools;
use num_integer::Integer;

use super::approach::Approach;
use super::openings::MOST_DICE;
use crate::model::{Cell, Puzzle};
use crate::proof::argument::{Count, Extreme, NamedDie, Opening, StepSource};

const MOST_PRODUCTS: usize = 12_000;
/// Stands for "no upper bound" on the ways of a total.
pub(super) const UNBOUNDED: i64 = i64::MAX / 4;

/// A count's place in [`Frame::counts`].
pub(super) type Var = u16;

/// A product of counts, ascending.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Product {
    len: u8,
    vars: [Var; MOST_DICE],
}

impl Product {
    pub(super) fn push(&mut self, var: Var) {
        self.vars[usize::from(self.len)] = var;
        self.len += 1;
    }

    /// The count, if the product has just one factor.
    pub(super) fn single(&self) -> Option<Var> {
        (self.len == 1).then_some(self.vars[0])
    }
}

impl FromIterator<Var> for Product {
    fn from_iter<I: IntoIterator<Item = Var>>(vars: I) -> Self {
        let mut product = Self::default();
        vars.into_iter().for_each(|var| product.push(var));
        product
    }
}

impl Deref for Product {
    type Target = [Var];

    fn deref(&self) -> &[Var] {
        &self.vars[..usize::from(self.len)]
    }
}

/// An equation before anything is put in: the terms add up to between `min` and `max`.
pub(super) struct Row {
    pub source: StepSource,
    pub terms: Vec<(i64, Product)>,
    pub min: i64,
    pub max: i64,
}

/// One end of a table.
pub(super) struct Edge {
    pub end: Extreme,
    pub total: i64,
    pub reach: Option<Reach>,
}

/// What the dice's end faces can be.
pub(super) struct Reach {
    /// The outermost total that must occur.
    pub total: i64,
    /// The throws that make it, or make a total further out that may occur.
    pub throws: Vec<Product>,
    /// Whether it is the table's end, and has just one way.
    pub has_one_way: bool,
}

type Totals = BTreeMap<i64, Vec<(i64, Product)>>;

pub(super) struct Frame {
    pub approach: Approach,
    pub opening: Opening,
    /// The counts that may be above 0, by die and then by face.
    pub counts: Vec<Count>,
    /// The least and most of each count at the start.
    pub start: Vec<(u16, u16)>,
    pub dice: Vec<Range<Var>>,
    pub rows: Vec<Row>,
    /// The table's ends, where it has them.
    pub edges: Vec<Edge>,
    /// The sum of all the totals and what it must be a multiple of, if it is not.
    pub broken_mean: Option<(i64, i64)>,
    /// The work of reading every row once.
    pub work: usize,
}

impl Frame {
    /// `None` if the equations are too many for a short proof.
    pub(super) fn new(puzzle: &Puzzle, opening: Opening, approach: Approach) -> Option<Self> {
        let (mut counts, mut start, mut dice) = (Vec::new(), Vec::new(), Vec::new());
        for (die, named) in opening.dice.iter().enumerate() {
            let first = counts.len() as Var;
            for face in named.from..=named.to {
                let bounds = starting_bounds(puzzle, &opening, named, face);
                if bounds.1 > 0 {
                    counts.push(Count { die, face });
                    start.push(bounds);
                }
            }
            dice.push(first..counts.len() as Var);
        }
        let (rows, edges) = (Vec::new(), Vec::new());
        let mut frame = Self { approach, opening, counts, start, dice, rows, edges, broken_mean: None, work: 0 };
        let totals = frame.totals(puzzle)?;
        frame.add_edges(puzzle, &totals);
        frame.add_totals(puzzle, totals)?;
        frame.add_sides();
        frame.add_mean(puzzle);
        frame.work = frame.rows.iter().map(|row| 400 + 20 * row.terms.len()).sum();
        Some(frame)
    }

    pub(super) fn count(&self, var: Var) -> Count {
        self.counts[usize::from(var)]
    }

    pub(super) fn die(&self, var: Var) -> usize {
        self.count(var).die
    }

    /// The number that a die's faces are measured from when dice are compared.
    pub(super) fn origin(&self, die: usize) -> i64 {
        if self.opening.slid { self.opening.dice[die].from } else { 0 }
    }

    /// The products that make each total.
    fn totals(&self, puzzle: &Puzzle) -> Option<Totals> {
        let thrown = self.dice.iter().cycle().take(self.dice.len() * self.opening.copies).cloned().collect_vec();
        thrown.iter().try_fold(1, |size, die| Some(size * die.len().max(1)).filter(|&size| size <= MOST_PRODUCTS))?;
        let needed = puzzle.table.rows().iter().filter(|row| row.1.must_occur());
        let mut totals: Totals = needed.map(|row| (row.0, Vec::new())).collect();
        for throw in thrown.into_iter().multi_cartesian_product() {
            let terms = totals.entry(throw.iter().map(|&var| self.count(var).face).sum()).or_default();
            let product: Product = throw.into_iter().sorted().collect();
            match terms.iter_mut().find(|term| self.opening.copies > 1 && term.1 == product) {
                Some(term) => term.0 += 1,
                None => terms.push((1, product)),
            }
        }
        Some(totals)
    }

    fn add_totals(&mut self, puzzle: &Puzzle, mut totals: Totals) -> Option<()> {
        // Past an end that must occur, the rules about the ends say all that a total's equation would.
        let (lowest, highest) = puzzle.table.extremes();
        let is_covered = |total: i64| {
            let nearest = total.clamp(lowest, highest);
            let has_ends = self.opening.copies == 1 && !puzzle.table.is_open();
            nearest != total && has_ends && puzzle.table.cell(nearest).must_occur()
        };
        totals.retain(|&total, _| *puzzle.table.cell(total) != Cell::unknown() && !is_covered(total));
        for (total, terms) in totals {
            let cell = puzzle.table.cell(total);
            let max = cell.max.as_ref().map_or(Ok(UNBOUNDED), |max| u32::try_from(max).map(i64::from)).ok()?;
            self.rows.push(Row { source: StepSource::Total(total), terms, min: i64::try_from(&cell.min).ok()?, max });
        }
        Some(())
    }

    fn add_sides(&mut self) {
        for (die, vars) in self.dice.iter().enumerate() {
            let sides = self.opening.dice[die].sides.into();
            let terms = vars.clone().map(|var| (1, Product::from_iter([var]))).collect();
            self.rows.push(Row { source: StepSource::Sides(die), terms, min: sides, max: sides });
        }
    }

    /// Each face is thrown once with every choice of the other dice's faces.
    fn add_mean(&mut self, puzzle: &Puzzle) {
        if !puzzle.table.is_exact() {
            return;
        }
        let ways = |row: &Row| if let StepSource::Total(total) = row.source { total * row.min } else { 0 };
        let sum: i64 = self.rows.iter().map(ways).sum();
        let copies = self.opening.copies as u32;
        let throws: i64 = self.opening.dice.iter().map(|die| i64::from(die.sides).pow(copies)).product();
        let weight = |die: &NamedDie| throws / i64::from(die.sides) * i64::from(copies);
        let modulus = self.opening.dice.iter().map(weight).reduce(|a, b| a.gcd(&b)).unwrap_or(1);
        if sum % modulus != 0 {
            self.broken_mean = Some((sum, modulus));
            return;
        }
        // With unequal sides the faces have unequal weights, and the equation is too hard to do in the head.
        if !self.opening.dice.iter().map(|die| die.sides).all_equal() {
            return;
        }
        let terms = (0..).zip(&self.counts).map(|(var, count)| (count.face, Product::from_iter([var])));
        let terms = terms.filter(|term| term.0 != 0).collect();
        self.rows.push(Row { source: StepSource::Mean, terms, min: sum / modulus, max: sum / modulus });
    }

    fn add_edges(&mut self, puzzle: &Puzzle, totals: &Totals) {
        let (table, (lowest, highest)) = (&puzzle.table, puzzle.table.extremes());
        let needed = || table.rows().iter().filter(|row| row.1.must_occur()).map(|row| row.0);
        let ends = [(Extreme::Lowest, lowest, needed().min()), (Extreme::Highest, highest, needed().max())];
        for (end, total, needed) in ends.into_iter().filter(|_| !table.is_open()) {
            let reach = needed.filter(|&needed| needed == total || self.approach == Approach::Extended).map(|needed| {
                let made =
                    totals.range(needed.min(total)..=needed.max(total)).filter(|row| table.cell(*row.0).may_occur());
                // Identical dice have the same end face, which comes in only one order.
                let throws = made.flat_map(|row| row.1).filter(|term| term.0 == 1).map(|term| term.1).collect();
                let has_one_way = needed == total && table.cell(total).max == Some(1u32.into());
                Reach { total: needed, throws, has_one_way }
            });
            self.edges.push(Edge { end, total, reach });
        }
    }
}

fn starting_bounds(puzzle: &Puzzle, opening: &Opening, named: &NamedDie, face: i64) -> (u16, u16) {
    let rules = &puzzle.rules;
    let known = named.known.map(|index| &rules.known[index]);
    let least = match known.and_then(|known| known.faces.as_ref()) {
        Some(given) => given.count_of(face) as u16,
        None => u16::from(opening.slid && face == named.from),
    };
    let in_a_gap = opening.gaps && !puzzle.table.cell(puzzle.table.extremes().0 + face - named.from).may_occur();
    let is_banned = !opening.slid && rules.bans(face);
    if in_a_gap || is_banned || known.is_some_and(|known| known.unknown == 0) {
        (least, least)
    } else {
        (least, least.max(rules.most_alike(named.sides) as u16))
    }
}
