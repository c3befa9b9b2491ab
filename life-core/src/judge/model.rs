//! Models of the ways in which people write a solution, right and wrong.
//!
//! Every solution visits each cell, counts its neighbours and stores the result. A model is one choice for each of
//! those parts, so the models cover mistakes made together as well as alone.

use super::Outcome;
use super::mistake::Mistake;
use crate::reference::{NEIGHBOURS, lives};
use crate::{Board, Symmetry};

#[derive(Clone, Copy)]
pub(super) struct Model {
    storage: Storage,
    order: Order,
    own_cell: OwnCell,
    border: Border,
    /// Whether the result comes out mirrored in its diagonal.
    transposed: bool,
}

/// Where a cell's next state goes.
#[derive(Clone, Copy, PartialEq)]
enum Storage {
    SecondMatrix,
    /// Nowhere that the caller sees.
    Lost,
    /// Over its state now.
    Overwrite,
    /// Into bit 1, while bit 0 is cleared.
    BitOneAlone,
    /// Into bit 1, from where a second pass may or may not shift it.
    TwoBits {
        reading: Reading,
        shifts: bool,
    },
}

/// How a neighbour's value, which may be marked in bit 1, adds to the count.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    LowBit,
    WholeValue,
    /// Marking with `= 2` and reading with `& 1` gives the same results as this.
    EqualsOne,
    NotZero,
}

/// Which of the two loops is the outer one.
#[derive(Clone, Copy)]
enum Order {
    ByRows,
    ByColumns,
}

/// What a cell adds to its own count.
#[derive(Clone, Copy, PartialEq)]
enum OwnCell {
    Skipped,
    Counted,
    /// Skipped, and then allowed for as though it had been counted.
    Subtracted,
}

/// What lies beyond an edge.
#[derive(Clone, Copy, PartialEq)]
enum Border {
    Dead,
    Torus,
    LeftMeetsRight,
    TopMeetsBottom,
    /// Past the end of a row is the start of the next, as with a flat index.
    RowsJoined,
}

impl Model {
    /// Every model, the right ones among them.
    pub(super) fn all() -> Vec<Self> {
        use Border::*;
        let mut storages =
            vec![Storage::SecondMatrix, Storage::Lost, Storage::Overwrite, Storage::BitOneAlone];
        for reading in [Reading::LowBit, Reading::WholeValue, Reading::EqualsOne, Reading::NotZero] {
            storages.extend([true, false].map(|shifts| Storage::TwoBits { reading, shifts }));
        }
        let mut models = Vec::new();
        for storage in storages {
            for own_cell in [OwnCell::Skipped, OwnCell::Counted, OwnCell::Subtracted] {
                for border in [Dead, Torus, LeftMeetsRight, TopMeetsBottom, RowsJoined] {
                    for order in [Order::ByRows, Order::ByColumns] {
                        let model = |transposed| Self { storage, order, own_cell, border, transposed };
                        models.extend([false, true].map(model));
                    }
                }
            }
        }
        models
    }

    pub(super) fn mistakes(&self) -> Vec<Mistake> {
        let reading =
            if let Storage::TwoBits { reading, .. } = self.storage { reading } else { Reading::LowBit };
        let checks = [
            (self.storage == Storage::Lost, Mistake::Unchanged),
            (self.storage == Storage::Overwrite, Mistake::UpdatesWhileCounting),
            (self.storage == Storage::BitOneAlone, Mistake::ErasesOldState),
            (matches!(reading, Reading::WholeValue | Reading::NotZero), Mistake::MissingMask),
            (reading == Reading::EqualsOne, Mistake::OverlooksSurvivors),
            (matches!(self.storage, Storage::TwoBits { shifts: false, .. }), Mistake::MissingShift),
            (self.own_cell == OwnCell::Counted, Mistake::CountsItself),
            (self.own_cell == OwnCell::Subtracted, Mistake::ExpectsToCountItself),
            (!matches!(self.border, Border::Dead | Border::RowsJoined), Mistake::WrapsEdges),
            (self.border == Border::RowsJoined, Mistake::JoinsRows),
            (self.transposed, Mistake::Transposes),
        ];
        checks.into_iter().filter_map(|(is_made, mistake)| is_made.then_some(mistake)).collect()
    }

    /// What a solution written this way makes of `board`.
    pub(super) fn outcome(&self, board: &Board) -> Outcome {
        // Life treats both directions alike, so transposing the input transposes the result.
        let board = if self.transposed { &board.transformed(Symmetry::Transpose) } else { board };
        let (width, height) = (board.width(), board.height());
        let mut cells = board.to_rows::<u8>();
        let mut second = cells.clone();
        for index in 0..width * height {
            let (x, y) = match self.order {
                Order::ByRows => (index % width, index / width),
                Order::ByColumns => (index / height, index % height),
            };
            let next = u8::from(lives(cells[y][x] == 1, self.count(&cells, x, y)));
            match self.storage {
                Storage::SecondMatrix | Storage::Lost => second[y][x] = next,
                Storage::Overwrite => cells[y][x] = next,
                Storage::BitOneAlone => cells[y][x] = next << 1,
                Storage::TwoBits { .. } => cells[y][x] |= next << 1,
            }
        }
        match self.storage {
            Storage::SecondMatrix => cells = second,
            Storage::BitOneAlone | Storage::TwoBits { shifts: true, .. } => crate::shift_to_next(&mut cells),
            _ => {}
        }
        cells.into()
    }

    fn count(&self, cells: &[Vec<u8>], x: usize, y: usize) -> u8 {
        let mut count = 0;
        for (dx, dy) in NEIGHBOURS {
            let value = self.border.value_at(cells, x as isize + dx, y as isize + dy);
            count += match self.storage {
                Storage::TwoBits { reading: Reading::WholeValue, .. } => value,
                Storage::TwoBits { reading: Reading::EqualsOne, .. } => u8::from(value == 1),
                Storage::TwoBits { reading: Reading::NotZero, .. } => u8::from(value != 0),
                _ => value & 1,
            };
        }
        match self.own_cell {
            OwnCell::Skipped => count,
            OwnCell::Counted => count + cells[y][x],
            OwnCell::Subtracted => count.saturating_sub(cells[y][x]),
        }
    }
}

impl Border {
    /// The value at (`x`, `y`), which may be one step off the board.
    fn value_at(self, cells: &[Vec<u8>], x: isize, y: isize) -> u8 {
        let (width, height) = (cells[0].len() as isize, cells.len() as isize);
        let (x, y) = match self {
            Self::Dead => (x, y),
            Self::Torus => (x.rem_euclid(width), y.rem_euclid(height)),
            Self::LeftMeetsRight => (x.rem_euclid(width), y),
            Self::TopMeetsBottom => (x, y.rem_euclid(height)),
            Self::RowsJoined => (x.rem_euclid(width), y + x.div_euclid(width)),
        };
        if (0..width).contains(&x) && (0..height).contains(&y) { cells[y as usize][x as usize] } else { 0 }
    }
}
