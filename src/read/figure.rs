//! What the text of one cell says: a number in any of its spellings, a range, a date or a word.

use std::borrow::Cow;

use num_bigint::BigUint;
use num_traits::Zero;

use super::options::Decimal;
use super::scanner::MINUS_SIGNS;

/// Past these, a cell is not taken for a number. The sides of 100 dice multiply to at most 501 digits.
pub(super) const WHOLE_DIGITS: usize = 100_000;
const OTHER_DIGITS: usize = 1_100;
const EXPONENT: i32 = 600;

/// Enough about a cell to tell the shape of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Empty,
    Word,
    /// A whole number, or one such as `1,250` that may be.
    Whole,
    /// A fraction, a decimal or a percentage.
    Part,
    /// `?`, or a range of ways.
    Open,
    /// Perhaps a fraction, before a spreadsheet saw it.
    Date,
}

impl Kind {
    pub(super) fn of(text: &str) -> Self {
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            return if text.is_empty() { Self::Empty } else { Self::Whole };
        }
        let reads_as_whole = |mark| Number::parse(text, mark).is_some_and(|number| number.is_count());
        match Figure::parse(text, None) {
            Some(Figure::Number(number)) if number.is_count() => Self::Whole,
            Some(Figure::Number(_)) if marks(text).is_ambiguous() && reads_as_whole(marks(text).as_grouping()) => {
                Self::Whole
            }
            Some(Figure::Number(_)) => Self::Part,
            Some(Figure::Range(..) | Figure::Unknown) => Self::Open,
            None if is_date(text) => Self::Date,
            None => Self::Word,
        }
    }

    pub(super) fn is_figure(self) -> bool {
        !matches!(self, Self::Empty | Self::Word)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Figure {
    Number(Number),
    Range(BigUint, Option<BigUint>),
    Unknown,
}

impl Figure {
    /// With no decimal mark given, the one in `1,250` is taken to be it.
    pub(super) fn parse(text: &str, decimal: Option<Decimal>) -> Option<Self> {
        if let Some(number) = Number::parse(text, decimal) {
            return Some(Self::Number(number));
        }
        let text = plain(text);
        if !text.is_empty() && text.chars().all(|letter| letter == '?') {
            return Some(Self::Unknown);
        }
        let (low, high) = ["...", "..", "…"].into_iter().find_map(|dots| text.split_once(dots))?;
        let bound = |text: &str| match text.trim() {
            "" => Some(None),
            text => grouped_whole(text).map(Some),
        };
        match (bound(low)?, bound(high)?) {
            (None, None) => None,
            (low, high) => Some(Self::Range(low.unwrap_or_default(), high)),
        }
    }
}

/// A number as written: `digits × 10^exponent`, or `digits / denominator`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Number {
    pub negative: bool,
    pub digits: BigUint,
    pub exponent: i32,
    /// How many digits were written, from the first that is not 0.
    pub significant: i32,
    pub denominator: Option<BigUint>,
    pub percent: bool,
}

impl Number {
    pub(super) fn parse(text: &str, decimal: Option<Decimal>) -> Option<Self> {
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            return if text.len() <= WHOLE_DIGITS { Self::from_digits(text, 0) } else { None };
        }
        let text = plain(text);
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(&text).trim_start();
        let bare = unsigned.strip_suffix('%').or_else(|| unsigned.strip_prefix('%'));
        let size = bare.unwrap_or(unsigned).trim();
        if size.len() > OTHER_DIGITS {
            return None;
        }
        let number = Self::fraction(size).or_else(|| Self::decimal(size, decimal))?;
        Some(Self { negative: text.starts_with('-') && !number.digits.is_zero(), percent: bare.is_some(), ..number })
    }

    fn from_digits(digits: &str, exponent: i32) -> Option<Self> {
        let significant = i32::try_from(digits.trim_start_matches('0').len()).ok()?;
        let digits = digits.parse::<u64>().map(BigUint::from).or_else(|_| digits.parse()).ok()?;
        Some(Self { digits, exponent, significant, ..Self::default() })
    }

    fn fraction(text: &str) -> Option<Self> {
        let latex = ["\\frac{", "\\dfrac{", "\\tfrac{"].into_iter().find_map(|start| text.strip_prefix(start));
        let (above, below) = match latex {
            Some(parts) => parts.strip_suffix('}')?.split_once("}{")?,
            None => ["/", " in ", " out of "].into_iter().find_map(|bar| text.split_once(bar))?,
        };
        let denominator = grouped_whole(below.trim()).filter(|below| !below.is_zero())?;
        Some(Self { digits: grouped_whole(above.trim())?, denominator: Some(denominator), ..Self::default() })
    }

    fn decimal(text: &str, decimal: Option<Decimal>) -> Option<Self> {
        let (text, power) = match text.split_once(['e', 'E']) {
            Some((text, power)) => (text, power.parse().ok().filter(|power| (-EXPONENT..=EXPONENT).contains(power))?),
            None => (text, 0),
        };
        let mark = match decimal.or_else(|| marks(text).as_decimal()) {
            Some(Decimal::Comma) => ',',
            _ => '.',
        };
        let (whole, decimals) = text.split_once(mark).unwrap_or((text, ""));
        if !decimals.bytes().all(|byte| byte.is_ascii_digit()) || text.ends_with(',') {
            return None;
        }
        Self::from_digits(&(ungrouped(whole)? + decimals), power - decimals.len() as i32)
    }

    /// The size of the number, if it is whole.
    pub(super) fn whole(&self) -> Option<BigUint> {
        let (above, below) = self.ratio();
        (&above % &below).is_zero().then(|| above / below)
    }

    /// The size of the number as a numerator and a denominator, with no regard to a percent sign.
    pub(super) fn ratio(&self) -> (BigUint, BigUint) {
        let below = self.denominator.clone().unwrap_or_else(|| power_of_ten(-self.exponent));
        (&self.digits * power_of_ten(self.exponent), below)
    }

    /// Whether it is whole, and not written as a fraction or a percentage.
    pub(super) fn is_count(&self) -> bool {
        !self.percent && self.denominator.is_none() && (self.exponent >= 0 || self.whole().is_some())
    }

    /// Near enough to compare columns by.
    pub(super) fn roughly(&self) -> f64 {
        let float = |number: &BigUint| num_traits::ToPrimitive::to_f64(number).unwrap_or(f64::INFINITY);
        float(&self.digits) * 10f64.powi(self.exponent) / self.denominator.as_ref().map_or(1.0, float)
    }
}

/// 10 to this power, or 1 if the power is negative.
pub(super) fn power_of_ten(power: i32) -> BigUint {
    BigUint::from(10u8).pow(power.max(0).unsigned_abs())
}

/// What the points and commas in a number show about the decimal mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Marks {
    None,
    /// The decimal mark is this, as `2,5` and `1.000.000` both show of the comma.
    Show(Decimal),
    /// This mark stands before three digits, as in `1,250`.
    Ambiguous(Decimal),
}

impl Marks {
    pub(super) fn is_ambiguous(self) -> bool {
        matches!(self, Self::Ambiguous(_))
    }

    pub(super) fn as_decimal(self) -> Option<Decimal> {
        match self {
            Self::None => None,
            Self::Show(mark) | Self::Ambiguous(mark) => Some(mark),
        }
    }

    /// The decimal mark under which an ambiguous mark separates thousands.
    pub(super) fn as_grouping(self) -> Option<Decimal> {
        self.as_decimal().map(Decimal::other)
    }
}

pub(super) fn marks(text: &str) -> Marks {
    let Some(last) = text.rfind(['.', ',']).filter(|_| !text.contains("..") && !text.contains('/')) else {
        return Marks::None;
    };
    let (before, after) = (&text[..last], &text[last + 1..]);
    let (sign, mark) = if text[last..].starts_with('.') { ('.', Decimal::Point) } else { (',', Decimal::Comma) };
    if before.contains(sign) {
        return Marks::Show(mark.other());
    }
    let before = before.trim_start_matches(|letter: char| !letter.is_ascii_digit());
    let could_lead = (1..=3).contains(&before.len()) && !before.starts_with('0');
    let could_follow = after.bytes().take_while(u8::is_ascii_digit).count() == 3 && !after.contains(['e', 'E', '%']);
    if could_lead && could_follow { Marks::Ambiguous(mark) } else { Marks::Show(mark) }
}

fn grouped_whole(text: &str) -> Option<BigUint> {
    ungrouped(text).filter(|digits| digits.len() <= OTHER_DIGITS)?.parse().ok()
}

/// The digits of `1,234,567`, `1 234 567`, `1'234'567` or the Indian `12,34,567`.
fn ungrouped(text: &str) -> Option<String> {
    let Some(separator) = text.chars().find(|letter| !letter.is_ascii_digit()) else { return Some(text.to_owned()) };
    let groups: Vec<&str> = text.split(separator).collect();
    let [first, middle @ .., last] = groups.as_slice() else { return None };
    let well_grouped = ",. '_".contains(separator)
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && middle.iter().all(|group| group.len() == 3 || group.len() == 2 && separator == ',')
        && last.len() == 3;
    Some(groups.concat()).filter(|digits| well_grouped && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The text in ASCII, without the quotes, emphasis or `=` that programs put around a number.
fn plain(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('=').trim_matches(['"', '\'', '*', '`', '$', '“', '”', ' ']);
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    const FRACTIONS: [(char, &str); 9] = [
        ('½', "1/2"),
        ('⅓', "1/3"),
        ('⅔', "2/3"),
        ('¼', "1/4"),
        ('¾', "3/4"),
        ('⅙', "1/6"),
        ('⅑', "1/9"),
        ('⅛', "1/8"),
        ('⅜', "3/8"),
    ];
    match FRACTIONS.iter().find(|(sign, _)| text.strip_prefix(*sign) == Some("")) {
        Some((_, fraction)) => Cow::Borrowed(fraction),
        None => text.chars().map(in_ascii).collect(),
    }
}

fn in_ascii(letter: char) -> char {
    let from = |start: char, ascii: char| char::from(ascii as u8 + (letter as u32 - start as u32) as u8);
    match letter {
        '！'..='～' => from('！', '!'),
        '٠'..='٩' => from('٠', '0'),
        '۰'..='۹' => from('۰', '0'),
        '०'..='९' => from('०', '0'),
        '٫' => '.',
        '٪' => '%',
        '⁄' | '∕' => '/',
        '’' => '\'',
        _ if MINUS_SIGNS.contains(&letter) => '-',
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    }
}

/// Whether a word is more like a number that was mistyped, such as `1O` or `3;2`. `2d6` and `Q1` are not.
pub(super) fn is_debris(text: &str) -> bool {
    let letters = text.chars().filter(|letter| letter.is_alphabetic()).count();
    let is_name = text.contains(['d', 'D', 'W']) || text.starts_with(['Q', 'P', 'p', 'x', 'X', 'n', 'f']);
    text.contains(char::is_numeric) && (letters == 0 || letters == 1 && text.len() <= 4 && !is_name)
}

/// Whether a label has run into the first figure of its row, as in `ways 1, 2, 1`.
pub(super) fn ends_in_figure(label: &str) -> bool {
    label.rsplit_once([' ', '=']).is_some_and(|(_, last)| Kind::of(last).is_figure())
}

/// `Jan-36`, `1-Feb`, `01. Mrz`, `1/2/2026` or `1936-01-01 00:00`.
fn is_date(text: &str) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec mrz mär mai okt dez janv fév févr mars avr \
        juin juil août sept déc ene abr ago dic gen mag giu lug set ott fev out mrt mei january february march april \
        june july august september october november december";
    if text.len() > 30 {
        return false;
    }
    let text = text.to_lowercase();
    let day = text.split_once(':').and_then(|(start, _)| start.rsplit_once([' ', 't'])).map_or(&*text, |split| split.0);
    let parts: Vec<&str> = day.split(['-', '/', '.', ' ']).filter(|part| !part.is_empty()).collect();
    let numbers = parts.iter().filter(|part| part.len() <= 4 && part.bytes().all(|byte| byte.is_ascii_digit())).count();
    let has_month = parts.iter().any(|part| MONTHS.split(' ').any(|month| month == *part));
    match parts.len() {
        3 if numbers == 3 => !day.contains(' ') && !day.contains(".."),
        2 | 3 => has_month && numbers + 1 == parts.len(),
        _ => day.contains('月') && day.starts_with(|first: char| first.is_ascii_digit()),
    }
}
