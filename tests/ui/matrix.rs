use life_core::Board;
use life_macros::board;

pub const BOARD: Board = board![[0, 1, 0], [0, 0, 1]];

fn main() {}
