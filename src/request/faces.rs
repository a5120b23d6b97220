//! The `faces` request, and the nets of dice.

use itertools::Itertools;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::faces::formula::Finder;
use crate::faces::{Imbalance, Pairing, Pairings, Solid, Style, draw, pips, typed};
use crate::model::{Die, Extent, Solution};
use crate::read;
use crate::report::faces::{self as wording, Chosen, Listed, Unbalanced};
use crate::report::words::{counted, listed, number};
use crate::report::{Format, Report, render};

const LIMIT: u64 = 1_000_000;
/// A list of pairings holds no more pairs than this, whatever its limit.
const MOST_PAIRS: u64 = 20_000_000;
const MOST_SHEETS: usize = 200;

/// What [`faces`] is asked, and how [`net`] draws.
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

/// Which faces of a die lie opposite each other. The die is written as `d6` or `1,2,2,3,3,4`.
///
/// # Errors
/// If the die cannot be read or has an odd number of sides, or the pairs do not use each face once.
pub fn faces(die: &str, options: &FacesOptions, budget: &Budget) -> Result<Report> {
    let die = one_die(die)?;
    if die.sides() % 2 == 1 {
        let cause = format!("a die with {} cannot have its faces in opposite pairs", counted(die.sides(), "side"));
        return Err(Error::new(cause, "give a die with an even number of sides"));
    }
    if options.list {
        return list(die, options, budget).map(Report::new);
    }
    if let Some(face) = options.face.filter(|&face| !die.counts().any(|(number, _)| number == face)) {
        return Err(Error::new(format!("the die has no face {face}"), "give a number on the die").in_source("--face"));
    }
    Ok(match pairing(&die, options)? {
        Ok(pairing) => Report::new(Chosen {
            formula: options.formula.then(|| Finder::default().find(&pairing, budget)),
            is_default: options.opposite.is_none(),
            face: options.face,
            die,
            pairing,
        }),
        Err(imbalance) => Report::new(Unbalanced { die, imbalance }),
    })
}

/// The net of a die as an SVG file at true size, with the opposite faces that [`faces`] gives.
///
/// There is none if equal sums were asked for and are impossible: [`faces`] says why.
///
/// # Errors
/// As for [`faces`], and if the die does not have 4, 6, 8, 12 or 20 sides or the drawing options do not suit it.
pub fn net(die: &str, options: &FacesOptions) -> Result<Option<String>> {
    let die = one_die(die)?;
    let solid = Solid::with_sides(die.sides()).ok_or_else(|| no_net([die.sides()]).in_source("--net"))?;
    if options.opposite.is_some() && !solid.has_opposite_faces() {
        return Err(Error::new("a tetrahedron has no opposite faces", "leave out --opposite").in_source("--net"));
    }
    let style = style(&die, solid, options)?;
    Ok(pairing(&die, options)?.ok().map(|pairing| draw(solid, &pairing, style) + "\n"))
}

/// One HTML file to print, with the nets of each solution on a sheet of its own.
///
/// # Errors
/// If there are no solutions or more than 200, or none of their dice has 4, 6, 8, 12 or 20 sides.
pub fn nets(solutions: &[&Solution]) -> Result<String> {
    if solutions.is_empty() {
        return Err(Error::new("there are no dice to draw", "give at least one solution"));
    }
    if solutions.len() > MOST_SHEETS {
        let cause = format!("{} solutions are too many to print, at a sheet each", number(solutions.len()));
        return Err(Error::new(cause, format!("add rules, or --limit {MOST_SHEETS}")).in_source("--nets"));
    }
    let sizes = || solutions.iter().flat_map(|solution| solution.dice()).map(Die::sides);
    if sizes().all(|sides| Solid::with_sides(sides).is_none()) {
        return Err(no_net(sizes().sorted().dedup().take(6)).in_source("--nets"));
    }
    Ok(render::document(&wording::nets(solutions), Format::Html))
}

fn no_net(sizes: impl IntoIterator<Item = u32>) -> Error {
    let cause = format!("there is no net for a die with {} sides", listed(sizes, "or"));
    Error::new(cause, "nets are for the regular solids, with 4, 6, 8, 12 or 20 sides")
}

fn one_die(text: &str) -> Result<Die> {
    let notation = read::dice(text)?;
    match notation.dice.as_slice() {
        [die] if notation.modifier == 0 => Ok(die.clone()),
        [_] => Err(Error::new("a number that is added to a throw is on no face", "list the faces, as in 3,4,5,6,7,8")),
        dice => Err(Error::new(format!("that is {} dice", dice.len()), "give one die, such as d6 or 1,2,2,3,3,4")),
    }
}

fn pairing(die: &Die, options: &FacesOptions) -> Result<std::result::Result<Pairing, Imbalance>> {
    let Some(text) = &options.opposite else { return Ok(Ok(Pairing::balanced(die))) };
    let name = text.trim().to_lowercase();
    if name == "equal" {
        return Ok(Pairing::equal(die));
    }
    let pairing = match Pairing::named(&name) {
        Some(named) => Pairing::of(die, named.pairs()).map_err(|error| {
            let cause = format!("{name} is the pairing {named}, but {}", error.cause());
            Error::new(cause, "use equal, or type out pairs that suit this die")
        }),
        None => typed::pairs(text).and_then(|pairs| Pairing::of(die, &pairs)),
    };
    pairing.map(Ok).map_err(|error| error.in_source("--opposite"))
}

fn style(die: &Die, solid: &Solid, options: &FacesOptions) -> Result<Style> {
    if let Some(face) = die.faces().find(|&face| options.pips && pips::of(face).is_none()) {
        let cause = format!("pips show only the numbers from 0 to {}, not {face}", pips::MOST);
        return Err(Error::new(cause, "leave out --pips").in_source("--pips"));
    }
    let edge = options.edge.unwrap_or(solid.usual_edge);
    if !(10..=100).contains(&edge) {
        let cause =
            format!("an edge of {edge} mm is too {}", if edge < 10 { "short to fold" } else { "long to print" });
        return Err(Error::new(cause, "give a length from 10 to 100").in_source("--edge"));
    }
    Ok(Style { edge, pips: options.pips, mirror: options.mirror })
}

/// Counts the pairings, which the report makes again as it writes them, and finds any formulas.
fn list(die: Die, options: &FacesOptions, budget: &Budget) -> Result<Listed> {
    if options.opposite.is_some() || options.face.is_some() {
        let error = Error::new("--opposite and --face are about one pairing", "leave them out, or leave out --list");
        return Err(error.in_source("--list"));
    }
    let limit = options.limit.unwrap_or(LIMIT);
    let room = MOST_PAIRS / u64::from(die.sides() / 2);
    let (mut meter, mut finder) = (budget.meter(), Finder::default());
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
