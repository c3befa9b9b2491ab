//! The words and pictures of a failure.

use super::Outcome;
use super::diagnosis::Diagnosis;
use super::solution::Failure;
use crate::assertions::picture::{Panel, draw};
use crate::assertions::{Labelled, comparison, counted, first_difference, size_in_words};
use crate::reference::live_neighbours;
use crate::{Board, MatrixError};

/// The whole message of `assert_is_life`.
pub(super) fn verdict(Failure { input, actual }: &Failure, diagnosis: Option<&Diagnosis>) -> String {
    let expected = input.stepped();
    let size = size_in_words(input);
    let mut text = format!(
        "the step function is not Conway's Life\nthe smallest board found to fail has {size}\n{}",
        describe(&[("input", input)], ("expected", &expected), actual)
    );
    if let Outcome::Board(actual) = actual
        && (actual.width(), actual.height()) == (input.width(), input.height())
        && let Some((x, y)) = first_difference(&expected, actual)
    {
        text += &format!("\n{}", fate(input, x, y, expected.get(x, y)));
    }
    if let Some(Diagnosis { mistakes, boards }) = diagnosis {
        for mistake in mistakes {
            let (name, advice) = mistake.advice();
            text += &format!("\n\nlikely mistake: {name}\n  {}", advice.join("\n  "));
        }
        let these = if mistakes.len() == 1 { "This explains" } else { "Together these explain" };
        text += &format!("\n  {these} what the function does on all {boards} boards compared.");
    }
    text
}

/// Says and draws how `actual` falls short of `expected`, with the boards of `context` drawn before them.
pub(super) fn describe(context: &[Labelled], expected: Labelled, actual: &Outcome) -> String {
    let mut panels = Vec::from_iter(context.iter().copied().chain([expected]).map(Panel::board));
    let mut focus = context.first().and_then(|(_, board)| board.live_cells().next()).unwrap_or_default();
    let summary = match actual {
        Outcome::Board(actual) => return comparison(context, expected, ("actual", actual)),
        Outcome::Malformed { rows, fault } => {
            panels.push(Panel::matrix("actual", rows));
            focus = match *fault {
                MatrixError::Ragged { row, length, width } => (length.min(width), row),
                MatrixError::NotZeroOrOne { row, column, .. } => (column, row),
            };
            format!("the result is not a board: {fault}")
        }
        Outcome::Error(error) => format!("it returned an error: {error}"),
        Outcome::Panic { message, location } => {
            let place = location.as_ref().map_or_else(String::new, |location| format!(" at {location}"));
            format!("it panicked{place}:\n  {}", message.replace('\n', "\n  "))
        }
    };
    format!("{summary}\n{}", draw(&panels, focus))
}

/// What the rule says of one cell, and why.
fn fate(input: &Board, x: usize, y: usize, will_live: bool) -> String {
    let (state, fate) = match (input.get(x, y), will_live) {
        (true, true) => ("live", "survive"),
        (true, false) => ("live", "die"),
        (false, true) => ("dead", "come to life"),
        (false, false) => ("dead", "stay dead"),
    };
    let neighbours = counted(live_neighbours(&input.to_rows(), x, y).into(), "live neighbour");
    format!("the {state} cell in row {y}, column {x} has {neighbours}, so it should {fate}")
}
