use life_core::Board;
use life_macros::board;

pub const BOARD: Board = board![bo$2bo$3o!];

fn main() {}
