//! A class list. It may hold anything about the pupils, so only what is surely a name is taken, or undice asks.

mod columns;
mod looks;
mod rows;
#[cfg(test)]
mod tests;

use std::str::FromStr;

use itertools::Itertools;

use self::columns::Columns;
use self::rows::{Page, Row};
use super::generate::{Level, PuzzleKind, Wish};
use crate::error::{GenerateFault, IntoError, Place, Result};

/// The pupils of a class, with any level and kind that the list chooses for each.
///
/// ```
/// let list = undice::ClassList::read(("7b.csv", b"Class 7B\nName,Level,Notes\nPupil 1,easy,private\n"), &[])?;
/// assert_eq!(list.names(), ["Pupil 1"]);
/// # Ok::<(), undice::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassList {
    /// There is at least one.
    pub(crate) pupils: Vec<Pupil>,
    pub(crate) notes: Vec<ListNote>,
    source: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pupil {
    pub name: String,
    pub line: usize,
    /// The cells as they were written, each with its column. They are read only if they are used.
    level: Option<(usize, String)>,
    kind: Option<(usize, String)>,
}

/// What was assumed in reading a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ListNote {
    /// The number of each column of names, from 1, with any heading.
    NamesFrom(Vec<(usize, String)>),
    CommaInNames,
    CodePage(&'static str),
    /// The lines that hold something but no name, each with how it starts.
    LeftOut(Vec<(usize, String)>),
    /// Names that a gap parts from the rest, as it would a title or a footer.
    SetApart(Vec<String>),
    /// A column of levels or kinds, by its number, that is not headed as one.
    UnheadedChoices(usize),
    OtherTabs(Vec<String>),
}

impl ClassList {
    /// Reads a text file or a workbook, given as its name and its bytes. `name_columns` are the parts of each
    /// name, by heading, number or letter. With none, they are found if that is obvious.
    ///
    /// # Errors
    /// If the file has no names, or it is not clear what is a name.
    pub fn read((file, bytes): (&str, &[u8]), name_columns: &[String]) -> Result<Self> {
        let mut pages = rows::pages(bytes, file, name_columns)?;
        if pages.is_empty() {
            return Err(GenerateFault::NoNames.in_source(file));
        }
        let headed = pages.iter().position(|page| columns::header(&page.rows, name_columns).is_some());
        let page = pages.remove(headed.unwrap_or(0));
        let mut list = Self::of(&page, name_columns).map_err(|error| error.in_source(&page.name))?;
        if !pages.is_empty() {
            list.notes.push(ListNote::OtherTabs(pages.into_iter().map(|page| page.name).collect()));
        }
        Ok(list)
    }

    /// The names, in order.
    pub fn names(&self) -> Vec<&str> {
        self.pupils.iter().map(|pupil| pupil.name.as_str()).collect()
    }

    /// The level that the list chooses for each pupil, in order.
    ///
    /// # Errors
    /// If a cell in the column of levels holds anything else.
    pub fn levels(&self) -> Result<Vec<Option<Level>>> {
        self.pupils.iter().map(|pupil| self.choice(pupil, &pupil.level, GenerateFault::NoSuchLevel)).collect()
    }

    /// Chooses the level of the pupil at this place, if there is one, or with `None` leaves it to be dealt.
    pub fn set_level(&mut self, place: usize, level: Option<Level>) {
        if let Some(pupil) = self.pupils.get_mut(place) {
            pupil.level = level.map(|level| (0, level.to_string()));
        }
    }

    fn of(page: &Page, named: &[String]) -> Result<Self> {
        let columns = Columns::find(&page.rows, named)?;
        let header = columns.header.map(|index| &page.rows[index]);
        let (titles, body) = page.rows.split_at(columns.header.unwrap_or(0));
        let is_header = |row: &&Row| header.is_some_and(|header| header.cells == row.cells);
        let body = body.iter().filter(|row| !is_header(row)).collect_vec();
        let name = |row: &Row| columns.name.iter().flat_map(|&column| row.cell(column).split_whitespace()).join(" ");
        let captions = rows::captions(&body, &name);
        let (left_out, kept): (Vec<&Row>, Vec<&Row>) =
            body.iter().partition(|row| name(row).is_empty() || captions.contains(&row.line));
        let names = looks::without_numbering(kept.iter().map(|row| name(row)).collect());
        let at = |row: &Row| Place { source: Some((&page.name).into()), line: Some(row.line), ..Place::default() };
        if let Some(row) =
            header.and_then(|header| kept.iter().find(|row| page.may_have_slipped(row, header, &columns.name)))
        {
            return Err(GenerateFault::RowTooLong.at(at(row)));
        } else if let Some(place) = looks::more_than_a_name(&names).filter(|_| named.is_empty()) {
            return Err(GenerateFault::MoreThanAName(names[place].clone()).at(at(kept[place])));
        } else if names.is_empty() {
            return Err(GenerateFault::NoNames.error());
        }

        let mut notes = Vec::from_iter(page.code_page.map(ListNote::CodePage));
        if page.rows.iter().any(|row| row.cells.len() > 1) {
            let heading = |column| header.map_or("", |header| header.cell(column)).to_owned();
            notes.push(ListNote::NamesFrom(columns.name.iter().map(|&it| (it + 1, heading(it))).collect()));
        } else if page.has_bare_commas {
            notes.push(ListNote::CommaInNames);
        }
        let left_out = titles.iter().chain(left_out).map(|row| (row.line, row.leading().to_owned())).collect_vec();
        notes.extend((!left_out.is_empty()).then_some(ListNote::LeftOut(left_out)));
        let apart = rows::set_apart(&kept).into_iter().map(name).collect_vec();
        notes.extend((!apart.is_empty()).then_some(ListNote::SetApart(apart)));
        notes.extend(columns.unheaded_choices(&kept).map(|column| ListNote::UnheadedChoices(column + 1)));
        let pupil = |(row, name): (&Row, String)| {
            let cell =
                |column: Option<usize>| column.map(|it| (it, row.cell(it).to_owned())).filter(|it| !it.1.is_empty());
            Pupil { name, line: row.line, level: cell(columns.level), kind: cell(columns.kind) }
        };
        Ok(Self { pupils: kept.into_iter().zip(names).map(pupil).collect(), notes, source: page.name.clone() })
    }

    pub(crate) fn chooses_for_anyone(&self) -> bool {
        self.pupils.iter().any(|pupil| pupil.level.is_some() || pupil.kind.is_some())
    }

    pub(crate) fn place(&self, pupil: &Pupil) -> Place {
        Place { source: Some((&self.source).into()), line: Some(pupil.line), ..Place::default() }
    }

    pub(crate) fn wish(&self, pupil: &Pupil) -> Result<Wish> {
        Ok(Wish {
            level: self.choice::<Level>(pupil, &pupil.level, GenerateFault::NoSuchLevel)?,
            kind: self.choice::<PuzzleKind>(pupil, &pupil.kind, GenerateFault::NoSuchKind)?,
        })
    }

    fn choice<T: FromStr>(
        &self,
        pupil: &Pupil,
        cell: &Option<(usize, String)>,
        fault: fn(String) -> GenerateFault,
    ) -> Result<Option<T>> {
        let Some((column, text)) = cell else { return Ok(None) };
        let place = Place { column: Some(column + 1), ..self.place(pupil) };
        looks::as_choice(text).map(Some).ok_or_else(|| fault(text.clone()).at(place))
    }
}
