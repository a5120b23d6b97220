//! Sources and options in, typed results out. Defaults live here.

mod check;
mod contradictions;
mod defaults;
mod dice;
mod explain;
mod faces;
mod fit;
mod generate;

mod idle_rules;
mod loaded;
mod loaded_puzzle;
mod mark;
mod nearest;
mod nets;
mod options;
mod repairs;
mod resemblance;
mod rolls;
mod so_far;
mod solve;
mod solved;
mod source;
mod table;

pub use check::Checked;
pub(crate) use explain::Explained;
pub use explain::{Basis, Explanation, ProofStyle};
pub(crate) use faces::{Chosen, Listed, Paired, Unbalanced};
pub use faces::{FacesOptions, Opposites};
pub(crate) use fit::{Answer, Considered, Ranked};
pub use fit::{Candidate, Fitted};
pub use generate::{GenerateOptions, PuzzleSet, class_list};
pub(crate) use generate::{Unused, worked};

pub(crate) use idle_rules::{Among, IdleRule, OutAlready, idle_rules};
pub use loaded::{LoadedExplanation, Loadings};
pub use loaded_puzzle::LoadedPuzzle;
pub use mark::{Key, MarkOptions, Marks};
pub use nearest::{Nearest, NearestOptions};
#[cfg(feature = "cli")]
pub(crate) use nets::check_net_count;
pub(crate) use nets::{Style, check_printable, net};
pub use options::Options;
pub(crate) use repairs::SuggestedRepair;
pub use rolls::{FitOptions, Rolls};
pub(crate) use so_far::{Attempt, Mended, Standing};
pub use solve::SolveOptions;
pub use solved::Solved;
pub(crate) use solved::{Reason, Suggestion};
pub use source::Source;
pub use table::{TableOptions, Totals};
