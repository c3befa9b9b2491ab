use life_core::Board;
use life_macros::board;

pub const BOARD: Board = board![
    .OO.;
    .OZO;
];

fn main() {}
