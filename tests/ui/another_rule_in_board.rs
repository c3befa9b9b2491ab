use life_core::Board;
use life_macros::board;

pub const BOARD: Board = board!["
    !Rule: B36/S23
    OOO
"];

fn main() {}
