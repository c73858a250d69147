//! One table of the inspectors: a line of column names, and then a line for each thing, with tabs
//! between the cells in spite of the extension `.csv`.

use std::collections::BTreeMap;

use mapwright_source::__support::Fault;
use mapwright_source::{Error, Source};

use crate::codes;

/// The units, sites or items of a game.
#[derive(Debug)]
pub(crate) struct Table<T> {
    by_number: BTreeMap<u64, Entry<T>>,
    /// By the name in lower case.
    numbers: BTreeMap<String, Vec<u64>>,
}

#[derive(Debug)]
pub(crate) struct Entry<T> {
    pub number: u64,
    pub name: String,
    pub traits: T,
}

impl<T> Table<T> {
    /// `needed` are the columns, besides `id` and `name`, without which `traits` would mislead.
    pub(super) fn read(
        source: &Source,
        needed: &[&str],
        traits: fn(&Row<'_, '_>) -> Result<T, Error>,
    ) -> Result<Self, Error> {
        let mut table = Self { by_number: BTreeMap::new(), numbers: BTreeMap::new() };
        each_row(source, needed, &mut |row| {
            let entry = Entry {
                number: row.number("id")?,
                name: row.text("name").to_owned(),
                traits: traits(row)?,
            };
            table.by_number.insert(entry.number, entry);
            Ok(())
        })?;
        for entry in table.by_number.values() {
            table.numbers.entry(entry.name.to_lowercase()).or_default().push(entry.number);
        }
        Ok(table)
    }

    pub(crate) fn get(&self, number: u64) -> Option<&Entry<T>> {
        self.by_number.get(&number)
    }

    /// Those that have `name` in any letter case, ascending.
    pub(crate) fn named(&self, name: &str) -> Vec<&Entry<T>> {
        let numbers = self.numbers.get(&name.to_lowercase()).into_iter().flatten();
        numbers.filter_map(|&number| self.get(number)).collect()
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry<T>> {
        self.by_number.values()
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.entries().map(|entry| entry.name.as_str()).collect()
    }
}

pub(super) struct Row<'r, 'a> {
    source: &'a Source,
    columns: &'r BTreeMap<&'a str, usize>,
    cells: &'r [&'a str],
}

impl<'a> Row<'_, 'a> {
    /// Empty if the table has no such column.
    pub(super) fn text(&self, column: &str) -> &'a str {
        self.columns
            .get(column)
            .and_then(|&index| self.cells.get(index))
            .map_or("", |cell| unquote(cell))
    }

    /// 0 for an empty cell.
    pub(super) fn number(&self, column: &str) -> Result<u64, Error> {
        match self.text(column) {
            "" => Ok(0),
            cell => cell.parse().map_err(|_| {
                let message =
                    format!("the column `{column}` must hold a whole number, in plain digits");
                Fault::new(cell, codes::BAD_DATA, message).locate(self.source).into()
            }),
        }
    }

    pub(super) fn flag(&self, column: &str) -> bool {
        !matches!(self.text(column), "" | "0")
    }
}

/// A spreadsheet may have put the cell in quotes.
fn unquote(cell: &str) -> &str {
    cell.trim().trim_matches('"')
}

fn lines(source: &Source) -> impl Iterator<Item = &str> {
    source.text().split(['\n', '\r']).filter(|line| !line.trim().is_empty())
}

pub(super) fn has_column(source: &Source, column: &str) -> bool {
    lines(source)
        .next()
        .is_some_and(|header| header.split('\t').any(|cell| unquote(cell) == column))
}

fn each_row(
    source: &Source,
    needed: &[&str],
    visit: &mut dyn FnMut(&Row<'_, '_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let refuse = |at, message: String| -> Error {
        let fault = Fault::new(at, codes::BAD_DATA, message);
        let help =
            "use the file as the inspector has it: column names first, and tabs between cells";
        fault.with_help(help).locate(source).into()
    };
    let mut lines = lines(source);
    let header = lines.next().unwrap_or(source.text());
    let columns: BTreeMap<_, _> = header.split('\t').map(unquote).zip(0..).collect();
    let mut width = 0;
    for column in ["id", "name"].iter().chain(needed) {
        let Some(&index) = columns.get(column) else {
            return Err(refuse(&header[..0], format!("this table has no column `{column}`")));
        };
        width = width.max(index + 1);
    }
    let mut cells = Vec::new();
    for line in lines {
        cells.clear();
        cells.extend(line.split('\t'));
        let row = Row { source, columns: &columns, cells: &cells };
        if cells.len() < width {
            return Err(refuse(line, format!("this row ends after {} cells", cells.len())));
        }
        if row.text("id").is_empty() {
            return Err(refuse(line, "this row has no `id`".to_owned()));
        }
        visit(&row)?;
    }
    Ok(())
}
