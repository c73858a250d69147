//! Reading the Network Addon Mod's `tileOrientationCache.txt`.
//!
//! A line is an entry such as `0x51001200,(0,0)+(1,0)`. A comment starts with `;`.

use std::path::Path;

use mapwright_source::__support::{Fault, check};
use mapwright_source::{Error, Files, Source};
use nom::bytes::complete::{tag_no_case, take_while_m_n};
use nom::character::complete::{char, one_of, space0};
use nom::combinator::{cut, eof};
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded, separated_pair, terminated};
use nom::{Finish, IResult, Parser};

use super::orientations::OrientationTable;
use crate::codes;
use crate::group::{Orientation, OrientationSet};
use crate::limits::Limits;
use crate::lines::lines;

impl OrientationTable {
    /// Reads the text of an orientation cache, as the Network Addon Mod keeps it. An id that has
    /// several lines gets the orientations of them all.
    ///
    /// ```
    /// use mapwright_metarule::prelude::*;
    ///
    /// let table = OrientationTable::parse_cache("; a comment\n0x00000A00,(0,0)+(3,1)\n")?;
    /// assert_eq!(table.get(0xA00), Some([R0F0, R3F1].into()));
    /// # Ok::<(), mapwright_metarule::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A `malformed-orientations` for each line that is not an entry, or `limit`.
    pub fn parse_cache(source: impl Into<Source>) -> Result<Self, Error> {
        Self::read_cache(&source.into(), &Limits::default())
    }

    /// As [`parse_cache`](Self::parse_cache), for a file of `files`.
    ///
    /// # Errors
    ///
    /// Also `missing-file` or `unreadable-file`.
    pub fn load_cache(
        files: &dyn Files,
        path: impl AsRef<Path>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        Self::read_cache(&limits.file_size().read(files, path.as_ref())?, limits)
    }

    pub(crate) fn read_cache(source: &Source, limits: &Limits) -> Result<Self, Error> {
        limits.file_size().check(source)?;
        let mut table = Self::new();
        let mut errors = limits.findings();
        for line in lines(source.text()) {
            let code = line.split_once(';').map_or(line, |(code, _)| code).trim_ascii();
            if code.is_empty() {
                continue;
            }
            match entry(code).finish() {
                Ok((_, (id, set))) => table.widen(id, set),
                Err(stop) => errors.add(malformed(stop.input).locate(source)),
            }
            if errors.is_cut_short() {
                break;
            }
        }
        check(limits.listed(&errors)).map(|_| table)
    }
}

fn malformed(rest: &str) -> Fault<'_> {
    let wanted = "an entry such as `0x51001200,(0,0)+(1,0)`";
    let fault = Fault::expected(rest, codes::MALFORMED_ORIENTATIONS, wanted, "the end of the line");
    if rest.starts_with("orientations") || rest.starts_with("//") {
        fault.with_help("this looks like a `.meta` file, which `include` reads")
    } else {
        fault
    }
}

fn entry(line: &str) -> IResult<&str, (u32, OrientationSet)> {
    let sign = |sign| delimited(space0, char(sign), space0);
    let digits = take_while_m_n(1, 8, |digit: char| digit.is_ascii_hexdigit());
    let id = preceded(tag_no_case("0x"), digits).map_res(|digits| u32::from_str_radix(digits, 16));
    let orientation = separated_pair(one_of("0123"), sign(','), one_of("01"))
        .map_opt(|(rotation, flip)| Orientation::from_digits(rotation as u8, flip as u8));
    let set = separated_list1(sign('+'), cut(delimited(sign('('), orientation, sign(')'))));
    terminated(separated_pair(id, sign(','), set.map(OrientationSet::from_iter)), eof).parse(line)
}
