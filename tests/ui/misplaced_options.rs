use life_macros::assert_evolves;

fn main() {
    assert_evolves![game_of_life; OO | OO; OO | OO];
    assert_evolves![step: game_of_life; OO | OO; OO | OO];
    assert_evolves![OO | ..; OO | ..; edges = wrap];
}
