use life_core::Board;
use life_macros::board;

pub const BOARD: Board = board![
    . O ;
    . . O ;
    O O O ;
];

fn main() {}
