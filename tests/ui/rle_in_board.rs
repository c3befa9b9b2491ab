use life_core::Board;
use life_macros::board;

pub const BOARD: Board = board!["x = 3, y = 3\nbo$2bo$3o!"];

fn main() {}
