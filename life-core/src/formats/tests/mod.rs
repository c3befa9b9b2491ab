//! Files as people bring them, what we write, and properties of both.

mod losses;
mod properties;
mod reading;
mod refusing;
mod writing;

use std::collections::BTreeSet;

use super::{Format, ReadOptions, parse, write};
use crate::Pattern;

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";
const GLIDER_CELLS: &[(i64, i64)] = &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const ROW: &[(i64, i64)] = &[(0, 0), (1, 0), (2, 0)];

#[track_caller]
fn pattern(text: &str) -> Pattern {
    text.parse().unwrap_or_else(|error| panic!("{error} in {text:?}"))
}

fn live_cells(pattern: &Pattern) -> BTreeSet<(i64, i64)> {
    pattern.live_cells().unwrap().into_iter().collect()
}

#[track_caller]
fn assert_cells(text: &str, expected: &[(i64, i64)]) {
    assert_eq!(live_cells(&pattern(text)), expected.iter().copied().collect(), "in {text:?}");
}

#[track_caller]
fn written(pattern: &Pattern, format: Format) -> String {
    let mut bytes = Vec::new();
    write(pattern, format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// A timeline of a blinker, as Golly saves it when generation `showing` is in view.
fn timeline(showing: u32) -> String {
    let frames = "$$$$$$$***$\n4 0 1 0 0\n#FRAME 0 2\n$$$$$$.*$.*$\n.*$\n4 0 3 0 4\n#FRAME 1 5\n#FRAME 2 2\n";
    format!("[M2]\n#R B3/S23\n#G {showing}\n#FRAMES 3 1,000 2^0\n{frames}")
}

/// Reads `text` as a user who gives `rule`, with or without a grid.
fn under(rule: &str, text: &str) -> Result<Pattern, super::ParseError> {
    let (rule, topology) = crate::parse_rule(rule).unwrap();
    Ok(parse(text, &ReadOptions { rule: Some(rule), topology, ..ReadOptions::default() })?.pattern)
}

/// A macrocell file of a full square whose side is `2^level`.
fn full_square(level: usize) -> String {
    let branches = (4..=level).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n{}\n{}", "********$".repeat(8), branches.collect::<String>())
}
