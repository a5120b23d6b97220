//! Cutting a long list to what can be written in the time that is left, and in memory.

use std::mem::forget;
use std::time::Duration;

use crate::model::{Extent, Outcome};
use crate::report::Format;
use crate::solve::loaded::Found;

/// How long writing may go on past the deadline.
const GRACE: Duration = Duration::from_millis(400);
/// For the list, and for a document, which is put together in memory.
const BYTES: u64 = 320 << 20;
/// A list this short is never cut.
const FEWEST: usize = 20;
/// Up to so many members are compared to choose the one that stands for a family.
const COMPARED: u64 = 400;

/// What is left for writing all the results of a run.
pub(crate) struct Allowance {
    format: Format,
    nanoseconds: u64,
    bytes: u64,
}

impl Allowance {
    /// `time` is what remains of the budget, if that has an end.
    pub(crate) fn new(format: Format, time: Option<Duration>) -> Self {
        let nanoseconds = time.and_then(|time| u64::try_from(time.saturating_add(GRACE).as_nanos()).ok());
        Self { format, nanoseconds: nanoseconds.unwrap_or(u64::MAX), bytes: BYTES }
    }

    pub(crate) fn is_for_data(&self) -> bool {
        matches!(self.format, Format::Json | Format::Csv)
    }

    pub(crate) fn cut(&mut self, outcome: &mut Outcome) {
        let held = outcome.families.iter().flat_map(|family| &family.members).map(|member| member.size() as u64);
        // A list that threads have built is spread over more memory than it fills.
        self.bytes = self.bytes.saturating_sub(if self.is_for_data() { 0 } else { held.sum::<u64>() * 4 / 3 });
        self.cut_families(&mut outcome.families, &mut outcome.extent, |family| (family.faces, &mut family.members));
    }

    /// Each die has a weight for each of so many faces, and a weight takes as long to write as several faces.
    pub(crate) fn cut_loaded(&mut self, found: &mut Found, faces: u64) {
        self.cut_families(&mut found.families, &mut found.extent, |family| {
            (8 * faces * family.shapes.len() as u64, &mut family.members)
        });
    }

    /// Keeps the start of a list. One that was cut for time is unfinished, though it keeps its count.
    fn cut_families<F, M>(
        &mut self,
        families: &mut Vec<F>,
        extent: &mut Extent,
        parts: impl Fn(&mut F) -> (u64, &mut Vec<M>),
    ) {
        for (place, (faces, members)) in families.iter_mut().map(parts).enumerate() {
            let items = if self.is_for_data() { members.len() } else { 1 };
            let (time, bytes) = self.cost(faces, members.len() as u64);
            let in_time = usize::try_from(self.nanoseconds / time).unwrap_or(usize::MAX);
            let kept = items.min(if bytes > self.bytes { 0 } else { in_time }).max(usize::from(place < FEWEST));
            self.nanoseconds = self.nanoseconds.saturating_sub(time.saturating_mul(kept as u64));
            self.bytes = self.bytes.saturating_sub(bytes);
            if kept < items {
                *extent = if in_time < items { Extent::Unfinished } else { *extent };
                // Freeing a million lists takes time too, and the command is about to end.
                members.drain(kept..).for_each(forget);
                return families.drain(place + usize::from(kept > 0)..).for_each(forget);
            }
        }
    }

    /// The nanoseconds and bytes for a solution as data, or for a family to be read: about twice what they take.
    fn cost(&self, faces: u64, members: u64) -> (u64, u64) {
        let choosing = members.min(COMPARED) * (2000 + 30 * faces);
        match self.format {
            Format::Json => (1000 + 30 * faces, 0),
            Format::Csv => (2500 + 100 * faces, 0),
            Format::Html if faces <= 200 => (choosing + 20_000 + 2500 * faces, 3000 + 2500 * faces),
            _ => (choosing + 20_000 + 350 * faces, 1500 + 20 * faces),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Report;
    use crate::{Budget, Ending, Options, SolveOptions, Solved, Source, Status};

    /// The many slides of two ordinary dice and of their one rival, with so long to write them.
    fn with_time(format: Format, time: Option<Duration>) -> (Solved, Solved) {
        let puzzle = Source::like("2d6").puzzle(&Options::new().with("faces", "-17820..").unwrap()).unwrap();
        let whole = Solved::new(&puzzle, &SolveOptions::default(), &Budget::unlimited()).unwrap();
        let mut cut = whole.clone();
        let mut allowance = Allowance::new(format, time);
        allowance.nanoseconds /= 100;
        allowance.cut(&mut cut.outcome);
        (whole, cut)
    }

    #[test]
    fn a_list_that_there_is_no_time_to_write_says_so_and_keeps_its_count() {
        let (whole, cut) = with_time(Format::Json, Some(Duration::ZERO));
        let (count, listed) = (whole.outcome.length(), cut.outcome.length());
        assert!(0 < listed && listed < count && cut.outcome.status() == Status::Unfinished);
        let report = Report::from(cut);
        let json: serde_json::Value = serde_json::from_str(&report.render(Format::Json).unwrap()).unwrap();
        assert_eq!(
            (&json["count"], &json["listed"], &json["complete"]),
            (&count.into(), &listed.into(), &false.into())
        );
        assert_eq!(json["solutions"].as_array().unwrap().len(), listed);
        assert!(report.notes().iter().any(|note| note.contains("no time to list")));
        assert_eq!(report.ending(), Ending::Unfinished);
    }

    #[test]
    fn nothing_is_cut_with_time_to_spare_or_from_a_short_document() {
        for (format, time) in [(Format::Csv, None), (Format::Text, Some(Duration::ZERO))] {
            let (whole, cut) = with_time(format, time);
            assert_eq!(whole.outcome, cut.outcome);
        }
    }
}
