use life_macros::assert_evolves;

fn main() {
    assert_evolves![step = life_core::Board::step
        . O  |  . . ;
        . O  |  . . ;
    ];
    assert_evolves![edges = wrap,
        O | . ;
    ];
    assert_evolves![edges = wrap];
}
