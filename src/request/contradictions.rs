//! Rules that contradict each other outright, whatever the table.

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::model::{Die, Rules};

pub(super) fn refuse(rules: &Rules) -> Result<()> {
    let known = rules.known.iter().filter_map(|known| known.faces.as_ref()).collect_vec();
    let faces = || known.iter().copied().flat_map(Die::counts);
    if let Some((face, _)) = faces().find(|&(face, _)| !rules.faces.allows(face)) {
        return clash(format!("--known has the face {face}, which --faces {} forbids", rules.faces));
    }
    if let Some((face, _)) = faces().find(|(face, _)| rules.without.contains(face)) {
        return clash(format!("--known has the face {face}, which --without forbids"));
    }
    if rules.distinct
        && let Some((face, _)) = faces().find(|&(_, count)| count > 1)
    {
        return clash(format!("--known has {face} twice on one die, which --distinct forbids"));
    }
    if rules.all_distinct
        && let Some(face) = known.iter().flat_map(|die| die.faces()).duplicates().next()
    {
        return clash(format!("--known has {face} twice, which --all-distinct forbids"));
    }
    if rules.identical { refuse_unlike_dice(rules) } else { Ok(()) }
}

fn refuse_unlike_dice(rules: &Rules) -> Result<()> {
    if let Some((a, b)) = rules.sides.iter().filter_map(|sides| sides.exactly()).dedup().next_tuple() {
        return clash(format!("--identical needs equal sides, but one die has {a} and another {b}"));
    }
    if rules.all_distinct && rules.dice() > 1 {
        return clash("--identical puts the same numbers on every die, which --all-distinct forbids".to_owned());
    }
    if !rules.whole_dice().all_equal() {
        return clash("--known gives two different dice, which --identical forbids".to_owned());
    }
    Ok(())
}

fn clash(cause: String) -> Result<()> {
    Err(Error::new(cause, "change or leave out one of the two rules"))
}
