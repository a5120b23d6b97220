//! Any text, as dice, as a range or as the value of a rule, is taken or gives an error that can be printed.
#![no_main]

use undice::{Options, Source};

/// Dice within the limits may rightly take minutes to multiply out, which would pass for a hang.
fn is_quick_to_multiply(text: &str) -> bool {
    let numbers = text.split(|letter: char| !letter.is_ascii_digit()).filter_map(|digits| digits.parse::<u32>().ok());
    !numbers.into_iter().any(|number| (200..=100_000).contains(&number))
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rules = ["dice", "sides", "faces", "known", "without", "except"];
    let mut errors: Vec<_> = rules.into_iter().filter_map(|name| Options::new().with(name, text).err()).collect();
    if is_quick_to_multiply(text) {
        errors.extend(Source::like(text).puzzles(&Options::new()).err());
        errors.extend(Source::uniform(text).puzzles(&Options::new()).err());
    }
    for error in errors {
        assert!(error.to_string().contains("fix: ") && !error.cause().starts_with("internal"));
    }
});
