use life_core::Board;
use life_macros::board;

pub const BOARD: Board = board!["
    .O.
    ..Z
    OOO
"];

fn main() {}
