use life_core::Board;
use life_macros::board;

pub const BOARD: Board = board![
    . o . ;
    . . 0 ;
    O - O ;
];

fn main() {}
