//! Which faces of a die lie opposite each other.

use crate::budget::Budget;
use crate::error::{FacesFault, IntoError, Result};
use crate::faces::formula::{FormulaFinder, FoundFormula};
use crate::faces::{Imbalance, Pairing, Pairings, typed};
use crate::model::{Die, Extent};

const LIMIT: u64 = 1_000_000;
/// A list of pairings holds no more pairs than this, whatever its limit.
const MOST_PAIRS: u64 = 20_000_000;

/// What [`Die::opposites`] is asked, and how [`net`](crate::net) draws.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FacesOptions {
    /// `sevens`, `primes`, `turned`, `equal`, or pairs such as `1-3,2-5,4-6`. With `None`, the sums of opposite
    /// faces are as nearly equal as they can be.
    pub opposite: Option<String>,
    /// Say what lies opposite this number.
    pub face: Option<i64>,
    /// Look for a formula for the opposite face.
    pub formula: bool,
    /// Give every distinct pairing, and not just one.
    pub list: bool,
    /// The most pairings to list. With `None`, 1,000,000.
    pub limit: Option<u64>,
    /// Draw pips on the net, and not numerals.
    pub pips: bool,
    /// Draw the net of the die's mirror image.
    pub mirror: bool,
    /// The length of an edge of the net in millimetres, from 10 to 100. With `None`, two nets fit a page.
    pub edge: Option<u32>,
}

/// The pairing of a die's faces that was asked for, or a list of them.
#[derive(Clone, Debug)]
pub struct Opposites(pub(crate) Paired);

#[derive(Clone, Debug)]
pub(crate) enum Paired {
    Chosen(Chosen),
    Unbalanced(Unbalanced),
    Listed(Listed),
}

#[derive(Clone, Debug)]
pub(crate) struct Chosen {
    pub die: Die,
    pub pairing: Pairing,
    /// Whether undice chose the pairing, for sums as nearly equal as can be.
    pub is_default: bool,
    /// The number whose opposite was asked for.
    pub face: Option<i64>,
    pub formula: Option<FoundFormula>,
}

#[derive(Clone, Debug)]
pub(crate) struct Unbalanced {
    pub die: Die,
    pub imbalance: Imbalance,
}

/// The first pairings of a die. They are made again as they are written, since there can be millions.
#[derive(Clone, Debug)]
pub(crate) struct Listed {
    pub die: Die,
    pub count: usize,
    /// One for each pairing, or none if they were not asked for.
    pub formulas: Vec<FoundFormula>,
    pub extent: Extent,
    /// Whether a list that was cut short is as long as any can be for this die.
    pub is_full: bool,
}

impl Listed {
    pub(crate) fn pairings(&self) -> impl Iterator<Item = (Pairing, Option<&FoundFormula>)> {
        Pairings::of(&self.die).take(self.count).enumerate().map(|(index, pairing)| (pairing, self.formulas.get(index)))
    }
}

impl Die {
    /// Which of its faces lie opposite each other.
    ///
    /// # Errors
    /// If it has an odd number of sides, or the pairs do not use each face once.
    pub fn opposites(&self, options: &FacesOptions, budget: &Budget) -> Result<Opposites> {
        let die = self.clone();
        if die.sides() % 2 == 1 {
            return Err(FacesFault::OddSides(die.sides()).error());
        }
        if options.list {
            return list(die, options, budget).map(Paired::Listed).map(Opposites);
        }
        if let Some(face) = options.face.filter(|&face| !die.counts().any(|(number, _)| number == face)) {
            return Err(FacesFault::NoSuchFace(face).in_option("face"));
        }
        Ok(Opposites(match pairing(&die, options)? {
            Ok(pairing) => Paired::Chosen(Chosen {
                formula: options.formula.then(|| FormulaFinder::default().find(&pairing, budget)),
                is_default: options.opposite.is_none(),
                face: options.face,
                die,
                pairing,
            }),
            Err(imbalance) => Paired::Unbalanced(Unbalanced { die, imbalance }),
        }))
    }
}

impl Opposites {
    /// Each pairing, with a formula in `x` for the opposite face if one was asked for and found. There is just
    /// one unless a list was asked for, and none if equal sums were asked for and are impossible.
    pub fn pairings(&self) -> impl Iterator<Item = (Pairing, Option<&str>)> {
        let (one, listed) = match &self.0 {
            Paired::Chosen(chosen) => (Some((chosen.pairing.clone(), chosen.formula.as_ref())), None),
            Paired::Unbalanced(_) => (None, None),
            Paired::Listed(listed) => (None, Some(listed)),
        };
        let all = one.into_iter().chain(listed.into_iter().flat_map(Listed::pairings));
        all.map(|(pairing, found)| (pairing, found.and_then(FoundFormula::formula)))
    }

    /// Whether all that was asked was done, with no list cut short and no search stopped.
    pub fn is_complete(&self) -> bool {
        match &self.0 {
            Paired::Chosen(chosen) => chosen.formula != Some(FoundFormula::Unfinished),
            Paired::Unbalanced(_) => true,
            Paired::Listed(listed) => listed.extent == Extent::Complete,
        }
    }
}

pub(super) fn pairing(die: &Die, options: &FacesOptions) -> Result<std::result::Result<Pairing, Imbalance>> {
    let Some(text) = &options.opposite else { return Ok(Ok(Pairing::balanced(die))) };
    let name = text.trim().to_lowercase();
    if name == "equal" {
        return Ok(Pairing::equal(die));
    }
    let pairing = match Pairing::named(&name) {
        Some(named) => Pairing::of(die, named.pairs())
            .map_err(|fault| FacesFault::NamedMispaired { name, pairs: named.to_string(), fault }.error()),
        None => typed::pairs(text)
            .and_then(|pairs| Pairing::of(die, &pairs).map_err(|fault| FacesFault::Mispaired(fault).error())),
    };
    pairing.map(Ok).map_err(|error| error.in_option("opposite"))
}

/// Counts the pairings, which the report makes again as it writes them, and finds any formulas.
fn list(die: Die, options: &FacesOptions, budget: &Budget) -> Result<Listed> {
    if options.opposite.is_some() || options.face.is_some() {
        return Err(FacesFault::ListOfOnePairing.in_option("list"));
    }
    let limit = options.limit.unwrap_or(LIMIT);
    let room = MOST_PAIRS / u64::from(die.sides() / 2);
    let (mut meter, mut finder) = (budget.meter(), FormulaFinder::default());
    let (mut count, mut formulas, mut extent) = (0, Vec::new(), Extent::Complete);
    for pairing in Pairings::of(&die) {
        if count as u64 == limit.min(room) {
            extent = Extent::Limited;
            break;
        }
        let formula = options.formula.then(|| finder.find(&pairing, budget));
        if meter.spend(30 * die.sides() as usize).is_err() || formula.as_ref().is_some_and(|it| it.is_unfinished()) {
            extent = Extent::Unfinished;
            break;
        }
        formulas.extend(formula);
        count += 1;
    }
    Ok(Listed { die, count, formulas, extent, is_full: room < limit })
}
