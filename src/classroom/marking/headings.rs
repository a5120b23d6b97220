//! What the heading of a column of responses says that it holds.

/// The words of a heading, in lower case, with each number as a word of its own.
pub(crate) struct Heading(Vec<String>);

const PEOPLE: &[&str] =
    &["student", "students", "pupil", "pupils", "learner", "candidate", "participant", "child", "who"];
const NAMES: &[&str] = &["name", "names", "fullname", "nom", "nombre", "nome", "naam", "enw"];
const ADDRESSES: &[&str] = &["email", "mail", "username", "login", "user"];
const TIMES: &[&str] = &["timestamp", "time", "date", "submitted", "completed", "started", "modified"];
const GROUPS: &[&str] = &["class", "group", "form", "section", "period", "year", "school"];
const RECORDS: &[&str] = &[
    "id",
    "score",
    "points",
    "feedback",
    "teacher",
    "mark",
    "marks",
    "grade",
    "status",
    "state",
    "duration",
    "attempt",
    "ip",
    "age",
    "phone",
    "confidence",
    "rating",
];
const SHEETS: &[&str] = &["sheet", "code", "worksheet"];
const DICE: &[&str] = &["die", "dice", "answer", "answers", "solution", "solutions", "response", "faces", "cube"];
const DICE_PADDING: &[&str] =
    &["first", "second", "third", "other", "your", "my", "the", "of", "on", "final", "red", "blue"];

impl Heading {
    pub(crate) fn new(text: &str) -> Self {
        let letters: Vec<char> = text.to_lowercase().chars().collect();
        let class = |letter: &char| (letter.is_alphabetic(), letter.is_numeric());
        let runs = letters.chunk_by(|a, b| class(a) == class(b)).filter(|run| run[0].is_alphanumeric());
        Self(runs.map(String::from_iter).collect())
    }

    fn has(&self, words: &[&str]) -> bool {
        self.0.iter().any(|word| words.contains(&word.as_str()))
    }

    /// A question may use any word, so only a short heading is known by one of them.
    fn is_short_with(&self, words: &[&str]) -> bool {
        self.0.len() <= 4 && self.has(words) && !self.has(DICE)
    }

    /// Whether it is a quiz's own column about a question: `Points - Die A`, `Die A [Score]`.
    fn is_about_a_question(&self) -> bool {
        let is_one_of =
            |word: Option<&String>, words: [&str; 2]| word.is_some_and(|word| words.contains(&word.as_str()));
        self.0.len() > 1
            && (is_one_of(self.0.first(), ["points", "feedback"]) || is_one_of(self.0.last(), ["score", "feedback"]))
    }

    pub(crate) fn is_name(&self) -> bool {
        let is_of_something_else = self.has(&["teacher", "teachers", "user", "file", "quiz"])
            || self.has(DICE)
            || self.has(SHEETS)
            || self.0.len() == 2 && self.has(GROUPS);
        let names_a_person = self.0.len() <= 12 && self.has(NAMES)
            || self.0.len() == 1 && self.has(PEOPLE)
            || self.0 == ["who", "are", "you"];
        names_a_person && !is_of_something_else && !self.is_about_a_question()
    }

    pub(crate) fn is_first_name(&self) -> bool {
        self.is_name_part(&["first", "given"], &["forename", "firstname", "prénom", "vorname"])
            && !self.has(&["last", "surname"])
    }

    pub(crate) fn is_last_name(&self) -> bool {
        self.is_name_part(&["last", "family", "second"], &["surname", "lastname", "nachname"]) && !self.has(&["first"])
    }

    fn is_name_part(&self, qualifiers: &[&str], whole_words: &[&str]) -> bool {
        self.is_name() && self.has(qualifiers) || self.is_short_with(whole_words) && !self.is_about_a_question()
    }

    /// Whether it holds an address or a number that is one person's alone.
    pub(super) fn is_identity(&self) -> bool {
        let is_numbered_person =
            self.is_short_with(PEOPLE) && self.has(&["id", "number", "no"]) || self.0 == ["id", "number"];
        (self.is_short_with(ADDRESSES) || is_numbered_person) && !self.is_about_a_question()
    }

    /// A bare `ID`, which numbers the people of a list but the submissions of a form.
    pub(super) fn is_id(&self) -> bool {
        self.0 == ["id"]
    }

    pub(super) fn is_time(&self) -> bool {
        self.is_short_with(TIMES)
    }

    pub(super) fn is_group(&self) -> bool {
        self.is_short_with(GROUPS) && !self.is_name() && !self.is_about_a_question()
    }

    pub(super) fn is_sheet(&self) -> bool {
        self.has(SHEETS) && !self.has(DICE) && !self.is_about_a_question()
    }

    /// Whether it holds something about the person or the submission, and so no answer.
    pub(super) fn is_record(&self) -> bool {
        let is_personal = self.is_name() || self.is_first_name() || self.is_last_name() || self.is_identity();
        is_personal
            || self.is_about_a_question()
            || [TIMES, GROUPS, RECORDS, SHEETS].iter().any(|words| self.is_short_with(words))
    }

    /// Whether it is no more than `Answer`, `Die A` or `Your second die`.
    pub(super) fn is_answer(&self) -> bool {
        let is_padding =
            |word: &String| word.len() <= 2 || DICE.contains(&word.as_str()) || DICE_PADDING.contains(&word.as_str());
        self.has(DICE) && self.0.iter().all(is_padding)
    }

    pub(super) fn asks_for_reasons(&self) -> bool {
        let words = [
            "explain",
            "explanation",
            "reason",
            "reasons",
            "reasoning",
            "why",
            "working",
            "workings",
            "method",
            "justify",
            "comment",
            "comments",
            "notes",
            "questions",
        ];
        self.has(&words) || self.has(&["how"]) && self.has(&["you"])
    }

    /// Whether it could head one face: `A1`, `Die 2, face 3`, or the blank beside a merged heading.
    pub(super) fn may_be_face(&self) -> bool {
        self.0.is_empty() || self.has(&["face", "side"]) || self.has(DICE) || self.numbers().next().is_some()
    }

    fn numbers(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        (0..self.0.len()).filter(|&place| self.0[place].starts_with(char::is_numeric))
    }

    /// The heading without its last number, or its first: what the faces of one die have in common.
    pub(super) fn stem(&self, without_last: bool) -> Vec<&str> {
        let dropped = if without_last { self.numbers().next_back() } else { self.numbers().next() };
        self.0.iter().enumerate().filter(|(place, _)| Some(*place) != dropped).map(|(_, word)| word.as_str()).collect()
    }
}
