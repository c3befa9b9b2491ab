use life_macros::assert_evolves;

fn main() {
    assert_evolves![ | ; ];
    assert_evolves![O | O | ; O | O | ;];
}
