//! What a heading or a label says about the figures beside it. Unfamiliar words say nothing.

use itertools::Itertools;

use super::figure::{Kind, is_debris};
use super::grid::{Row, Sheet};
use super::options::Cumulative;

const TOTALS: &str = "total totals sum sums score scores outcome summe augensumme gesamt insgesamt somme suma soma \
    somma totale totaal som summa сумма итого всего 和 合計 合计 σ ∑ subtotal";
const WAYS: &str = "ways frequency frequencies freq count counts quantity combinations occurrences weight \
    weights tally häufigkeit möglichkeiten effectif effectifs façons fréquence frecuencia maneras frequência \
    frequenza frequentie частота 度数 频数";
const CHANCES: &str = "probability probabilities prob p pr pmf chance proportion fraction share likelihood relative \
    rel wahrscheinlichkeit probabilité probabilidad probabilidade probabilità kans вероятность 確率 概率";
const PERCENT: &str = "percent percentage percentages pct cent prozent pourcentage porcentaje porcentagem \
    percentuale procent процент";
const RUNNING: &str = "cumulative cumul cum cf cumsum cdf running accumulated kumuliert kumulierte kumulativ cumulé \
    cumulée cumulés acumulada acumulado cumulata cumulatief";
const AT_LEAST: &str = "at least,atleast,at_least,>=,≥,or more,or higher,or better,or above,or greater,or over,\
    and above,and over,mindestens,au moins,al menos";
const AT_MOST: &str = "at most,atmost,at_most,<=,≤,or less,or fewer,or lower,or worse,or below,or under,and below,\
    and under,höchstens,au plus";
const STATISTICS: &str = "mean average avg median mode variance var deviation sd stdev std spread range min max \
    minimum maximum expected expectation mittelwert moyenne media";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Unfamiliar,
    /// Above a column, the totals. Beside a figure, the sum of the ways.
    Total,
    Ways,
    Chance,
    /// A mean, a variance or the like.
    Statistic,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Heading {
    pub text: String,
    pub role: Role,
    pub percent: bool,
    pub cumulative: Option<Cumulative>,
    /// Whether it says "more than" or "less than", which leave out the total itself.
    pub strict: bool,
    /// Whether only words such as "at least" make it a heading of ways. They may stand over the totals too.
    pub only_compares: bool,
}

impl Heading {
    pub(super) fn new(text: &str) -> Self {
        let lower = text[..text.floor_char_boundary(200)].to_lowercase();
        let words: Vec<&str> = lower.split(|letter: char| !letter.is_alphabetic() && letter != '∑').collect();
        let has_word = |list: &str| list.split(' ').any(|word| words.contains(&word));
        let has = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));
        let has_phrase = |list: &str| list.split(',').any(|phrase| lower.contains(phrase));
        let percent = has(&["%", "％"]) || has_word(PERCENT);
        let cumulative = if has_phrase(AT_LEAST) {
            Some(Cumulative::AtLeast)
        } else if has_phrase(AT_MOST) {
            Some(Cumulative::AtMost)
        } else {
            (has_word(RUNNING) || has(&["c.f"])).then_some(Cumulative::Yes)
        };
        let strict = cumulative.is_none() && (has(&[" than"]) || has(&["<"]) != has(&[">"]) && !has(&["->"]));
        let role = if has_word(STATISTICS) || has(&["×", " * "]) {
            Role::Statistic
        } else if percent || has_word(CHANCES) && !has(&["out of", "/"]) {
            Role::Chance
        } else if has_word(WAYS) || has_word(CHANCES) || cumulative.is_some() {
            Role::Ways
        } else if has_word(TOTALS) {
            Role::Total
        } else {
            Role::Unfamiliar
        };
        let only_compares =
            role == Role::Ways && cumulative != Some(Cumulative::Yes) && !has_word(WAYS) && !has_word(CHANCES);
        Self { text: text.to_owned(), role, percent, cumulative, strict, only_compares }
    }

    /// This heading of the ways, with what that of the totals says about them, as "Roll at least" does.
    pub(super) fn beside(&self, totals: &Self) -> Self {
        Self { cumulative: self.cumulative.or(totals.cumulative), strict: self.strict || totals.strict, ..self.clone() }
    }

    /// Whether it names counts or proportions.
    pub(super) fn names_ways(&self) -> bool {
        matches!(self.role, Role::Ways | Role::Chance)
    }
}

/// What the word at the start of a row says, if there is one.
pub(super) fn label(row: Row) -> Heading {
    if row.is_labelled() { Heading::new(row.leading().1) } else { Heading::default() }
}

/// Whether a row has words, and no figure, over most of the figures of the row below. Beyond an empty
/// column there may be a note that has figures of its own.
pub(super) fn is_header(row: Row, below: Row) -> bool {
    let is_header_up_to = |end: usize| {
        let kinds = || below.kinds().iter().take(end).positions(|kind| kind.is_figure());
        !row.kinds().iter().take(end).any(|kind| kind.is_figure())
            && kinds().filter(|&at| row.kind(at) == Kind::Word).count() >= (2 * kinds().count()).div_ceil(3).max(2)
            && !row.cells().take(end).any(is_debris)
    };
    // Split at its spaces, any title has words over the figures.
    let may_be_a_title = row.is_split_at_spaces() && row.line() + 1 < below.line();
    if may_be_a_title && !row.cells().take(20).any(|cell| Heading::new(cell).role != Role::Unfamiliar) {
        return false;
    }
    let is_gap = |&at: &usize| row.kind(at) == Kind::Empty && below.kind(at) == Kind::Empty;
    is_header_up_to(usize::MAX) || (row.leading().0..row.kinds().len()).find(is_gap).is_some_and(is_header_up_to)
}

/// AnyDice puts the name, mean, deviation, least and most of each output above its header `#,%`.
pub(super) fn is_anydice_title(sheet: &Sheet, index: usize) -> bool {
    let is_header = |row: Row| row.cells().filter(|cell| !cell.is_empty()).eq(["#", "%"]);
    index + 1 < sheet.rows().len() && sheet.row(index).figures() >= 4 && is_header(sheet.row(index + 1))
}
