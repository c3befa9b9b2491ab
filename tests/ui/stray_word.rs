use life_macros::assert_evolves;

fn main() {
    assert_evolves![
        . O .  |  . . .  blinker ;
        . O .  |  O O O  flat ;
        . O .  |  . . . ;
    ];
}
