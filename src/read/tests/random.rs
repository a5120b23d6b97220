//! Random tables, written in random forms.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::*;

#[derive(Clone, Copy, Debug)]
enum Spelling {
    Counts,
    WithDecimals,
    Fractions,
    Percentages,
    Probabilities,
    AtLeast,
}

#[derive(Clone, Debug)]
struct Form {
    spelling: Spelling,
    separator: &'static str,
    /// The headings of the totals and of the ways, and the label of their sum.
    words: Option<[&'static str; 3]>,
    sideways: bool,
    swapped: bool,
    reversed: bool,
    has_title: bool,
    has_sum: bool,
    has_margin: bool,
    decimal_comma: bool,
    line_end: &'static str,
}

impl Form {
    /// Whether the headings leave no room for doubt.
    fn is_plain(&self) -> bool {
        self.words.is_some_and(|[totals, ..]| totals.starts_with("Total"))
    }

    fn spell(&self, ways: u64, at_least: u64, sum: u64) -> String {
        let part = |ways| ways as f64 / sum as f64;
        let text = match self.spelling {
            Spelling::Counts => ways.to_string(),
            Spelling::WithDecimals => format!("{ways}.0"),
            Spelling::Fractions => format!("{ways}/{sum}"),
            Spelling::Percentages => format!("{:.2}%", 100.0 * part(ways)),
            Spelling::Probabilities => part(ways).to_string(),
            Spelling::AtLeast => format!("{:.4}%", 100.0 * part(at_least)),
        };
        if self.decimal_comma { text.replace('.', ",") } else { text }
    }

    fn write(&self, rows: &[(i64, u64)]) -> String {
        let sum_from = |start: usize| rows[start..].iter().map(|row| row.1).sum::<u64>();
        let spelt = |(index, &(total, ways)): (usize, &(i64, u64))| {
            vec![total.to_string(), self.spell(ways, sum_from(index), sum_from(0))]
        };
        let mut records = rows.iter().enumerate().map(spelt).collect_vec();
        if self.reversed {
            records.reverse();
        }
        if let Some([totals, ways, sum]) = self.words {
            records.insert(0, vec![totals.into(), ways.into()]);
            records.extend(self.has_sum.then(|| vec![sum.into(), self.spell(sum_from(0), sum_from(0), sum_from(0))]));
        }
        if self.swapped {
            records.iter_mut().for_each(|record| record.reverse());
        }
        if self.sideways {
            records = (0..2).map(|field| records.iter().map(|record| record[field].clone()).collect()).collect();
        }
        let quoted = |cell: &String| {
            if self.separator == "," && cell.contains(',') { format!("\"{cell}\"") } else { cell.clone() }
        };
        let margin = if self.has_margin { self.separator } else { "" };
        let lines =
            records.iter().map(|cells| format!("{margin}{}{margin}", cells.iter().map(quoted).join(self.separator)));
        let title = ["Two strange dice".to_owned(), String::new()].into_iter().filter(|_| self.has_title);
        title.chain(lines).join(self.line_end)
    }
}

fn forms() -> impl Strategy<Value = Form> {
    use Spelling::*;
    let words =
        [["Total", "Ways", "Sum"], ["Total", "Chance", "Total"], ["Silmät", "Lkm", "Yhteensä"], ["目", "通り", "計"]];
    let parts = (
        select(vec![Counts, WithDecimals, Fractions, Percentages, Probabilities, AtLeast]),
        select(vec![",", ";", "\t", " ", "   ", " | "]),
        proptest::option::weighted(0.8, select(words.to_vec())),
        select(vec!["\n", "\r\n", "\r"]),
        any::<[bool; 7]>(),
    );
    parts.prop_map(|(spelling, separator, words, line_end, flags)| {
        let [sideways, swapped, reversed, has_title, has_sum, has_margin, decimal_comma] = flags;
        let are_counts = matches!(spelling, Counts | WithDecimals);
        let words =
            words.map(|[totals, ways, sum]| [totals, if are_counts && ways == "Chance" { "Ways" } else { ways }, sum]);
        Form {
            spelling,
            separator,
            words,
            sideways,
            swapped,
            reversed,
            has_title,
            has_sum,
            has_margin,
            decimal_comma,
            line_end,
        }
    })
}

/// Ascending totals, of which the first and the last occur.
fn rows() -> impl Strategy<Value = Vec<(i64, u64)>> {
    let steps = prop::collection::vec((prop_oneof![9 => Just(1i64), 1 => 2..9i64], 0..12u64), 3..14);
    (-5..20i64, steps).prop_map(|(mut total, steps)| {
        let last = steps.len() - 1;
        let row = |(index, (step, ways))| {
            total += step;
            (total, ways + u64::from(index == 0 || index == last))
        };
        steps.into_iter().enumerate().map(row).collect()
    })
}

proptest! {
    #![proptest_config(Config { cases: 1_500, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_table_in_any_form_reads_back_the_same(rows in rows(), form in forms()) {
        let (text, sum) = (form.write(&rows), rows.iter().map(|row| row.1).sum::<u64>());
        let could_be_totals = rows.iter().map(|row| row.1).unique().count() + 1 >= rows.len();
        match scaled(&text, &format!("ways={sum}")) {
            // With nothing else to go by, the first of two columns that could each be the totals is them.
            Ok(_) if could_be_totals && form.swapped && !form.is_plain() => {}
            Ok(read) => prop_assert_eq!(read.table, Table::new(rows).unwrap(), "\n{}", text),
            Err(error) => {
                let is_ambiguous = error.cause().contains("two ways") && (!form.is_plain() || error.cause().contains("weights"));
                prop_assert!(is_ambiguous, "\n{}\n{}", text, error);
            }
        }
    }

    #[test]
    fn a_damaged_table_is_read_or_refused_without_a_panic(
        rows in rows(),
        form in forms(),
        slips in prop::collection::vec((any::<Index>(), 0..9usize, select(SLIPS.split('~').collect_vec())), 1..6),
        settings in prop::sample::subsequence(SETTINGS.split(' ').collect_vec(), 0..3),
    ) {
        let mut text = form.write(&rows);
        for (at, length, slip) in slips {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), slip);
        }
        let check = |table: &Written| [None, Some(36u8.into())].iter().try_for_each(|ways| table.scale(ways.as_ref()).map(drop));
        if let Err(error) = written(&text, &settings.join(" ")).and_then(|tables| tables.iter().try_for_each(check)) {
            prop_assert!(error.to_string().starts_with('t') && error.to_string().contains("fix: "), "{}", error);
        }
    }
}

const SLIPS: &str =
    "~~\n~\n\n~,~;~\t~ ~\"~?~..~.~-~%~/~0~1e99~1e-99~100~,000~Total~ways~mean~é~\n#,%\n~\n# sides: 6\n~\ntotal,ways\n";
const SETTINGS: &str = "missing=zero missing=unknown relative=yes column=2 total-column=2 layout=down layout=sideways \
    layout=list cumulative=yes cumulative=at-least cumulative=at-most decimal=comma";
