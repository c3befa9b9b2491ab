//! Naming a solution's mistake, when the evidence allows it.
//!
//! On one small board many mistakes look alike, so a model must give exactly the solution's output on hundreds.
//!
//! Mixing up the number of rows and the number of columns has too many forms to model one by one: it may panic, skip
//! cells or give a matrix of another size. All of them vanish on a square. So that mistake is named when a model
//! fits every square board, but fails on every wide size or on every tall one.

use super::mistake::Mistake;
use super::model::Model;
use super::{Outcome, Solution, trials};
use crate::Board;

/// The sides of the squares. None is under 3, where a wrapped cell is its own neighbour in some solutions only.
const SQUARES: [usize; 6] = [8, 4, 5, 7, 9, 12];

/// The long and short sides of the oblongs. Each is no larger than a square, so size alone cannot explain a failure.
const OBLONGS: [(usize, usize); 4] = [(5, 3), (7, 4), (9, 8), (12, 5)];

pub(super) struct Diagnosis {
    /// At least one.
    pub(super) mistakes: Vec<Mistake>,
    /// On how many boards the solution was compared with the model.
    pub(super) boards: usize,
}

/// Boards, each with what the solution makes of it.
struct Sample(Vec<(Board, Outcome)>);

impl Sample {
    fn of(solution: &mut Solution, boards: &mut dyn Iterator<Item = Board>) -> Self {
        let observe = |board| {
            let outcome = solution.run(&board);
            (board, outcome)
        };
        Self(boards.map(observe).collect())
    }

    fn fits(&self, model: &Model) -> bool {
        self.0.iter().all(|(board, outcome)| model.outcome(board) == *outcome)
    }
}

/// The fewest mistakes that explain all that `solution` does, if any do.
pub(super) fn diagnose(solution: &mut Solution) -> Option<Diagnosis> {
    // The random boards come first, since one of them is enough to rule out nearly every model.
    let squares = SQUARES.into_iter().flat_map(|side| trials::soups(side, side));
    let squares = Sample::of(solution, &mut squares.chain(trials::neighbourhoods()));
    let wide = OBLONGS.map(|(long, short)| Sample::of(solution, &mut trials::soups(long, short)));
    let tall = OBLONGS.map(|(long, short)| Sample::of(solution, &mut trials::soups(short, long)));
    let boards = squares.0.len() + wide.iter().chain(&tall).map(|sample| sample.0.len()).sum::<usize>();

    let fitting = Model::all().into_iter().filter(|model| squares.fits(model));
    let model = fitting.min_by_key(|model| model.mistakes().len())?;
    let mut mistakes = model.mistakes();
    let misfits = [&wide, &tall].map(|sizes| sizes.iter().filter(|sample| !sample.fits(&model)).count());
    if misfits.contains(&OBLONGS.len()) {
        // Transposing already explains a failure on oblongs: the cells that it writes to are not there.
        if !mistakes.contains(&Mistake::Transposes) {
            mistakes.push(Mistake::SwapsSides);
        }
    } else if misfits != [0, 0] {
        return None;
    }
    (!mistakes.is_empty()).then_some(Diagnosis { mistakes, boards })
}
