use life_macros::assert_evolves;

fn main() {
    assert_evolves![
        O O  |  O O . ;
        O .  |  O O . ;
    ];
}
