use life_macros::assert_evolves;

fn main() {
    assert_evolves![
        blinker;
        . O .  |  . . . ;
        . O .  |  O O O  flat ;
        . O .  |  . . . ;
    ];
}
