//! A flag for each rule.

use clap::{Arg, ArgAction, ArgMatches, Command};

use super::reading::ReadingFlags;
use crate::error::Result;
use crate::model::{Rule, RuleKind};
use crate::request::Options;

/// Each rule that was given, with its value as it was typed.
pub(super) struct RuleFlags(Vec<(&'static str, String)>);

impl RuleFlags {
    fn options(&self) -> Result<Options> {
        self.0.iter().try_fold(Options::new(), |options, (name, value)| options.with(name, value))
    }

    pub(super) fn has_clues(&self) -> bool {
        self.0.iter().any(|(name, _)| *name == Rule::Clue.name())
    }

    pub(super) fn options_with(&self, reading: &ReadingFlags) -> Result<Options> {
        reading.settings().iter().try_fold(self.options()?, |options, (name, value)| options.with(name, value))
    }
}

fn flag(rule: &Rule) -> Arg {
    let action = if rule.kind().is_repeatable() { ArgAction::Append } else { ArgAction::Set };
    let flag = Arg::new(rule.name()).long(rule.name()).help(rule.help()).action(action);
    let flag = if rule.kind() == RuleKind::Objective { flag.aliases(rule.other_name()) } else { flag };
    match rule.kind() {
        RuleKind::Count => flag.value_name("K"),
        RuleKind::Sides => flag.value_name("LIST"),
        RuleKind::Range => flag.value_name("RANGE").allow_hyphen_values(true),
        RuleKind::Known => flag.value_name("FACES").allow_hyphen_values(true),
        RuleKind::Switch => flag.value_name("no").num_args(0..=1).require_equals(true).default_missing_value("yes"),
        RuleKind::Numbers => flag.value_name("SET").allow_hyphen_values(true),
        RuleKind::Sets => flag.value_name("DICE").allow_hyphen_values(true),
        RuleKind::Combine => flag.value_name("HOW"),
        RuleKind::Drawn => flag.value_name("K"),
        RuleKind::Clues => flag.value_name("CLUE").allow_hyphen_values(true),
        RuleKind::Objective => flag.value_name("WHAT").allow_hyphen_values(true),
        RuleKind::Ask => flag.value_name("QUESTION"),
    }
}

/// Leaves out of a command's help the rules that it refuses.
pub(super) fn hidden(names: &'static [&str]) -> impl FnMut(Arg) -> Arg {
    |flag| if names.contains(&flag.get_id().as_str()) { flag.hide(true) } else { flag }
}

impl clap::Args for RuleFlags {
    fn augment_args(command: Command) -> Command {
        let cards = Arg::new("cards").long("cards").value_name("N").conflicts_with("sides");
        let cards = cards.help("The size of the pack, with --draw [default: from the sum of the ways]");
        command.next_help_heading("Rules").args(Rule::ALL.iter().map(flag)).arg(cards)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for RuleFlags {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let given =
            |name| matches.get_many::<String>(name).into_iter().flatten().map(move |value| (name, value.clone()));
        Ok(Self(Rule::ALL.iter().map(|rule| rule.name()).chain(["cards"]).flat_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> std::result::Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
