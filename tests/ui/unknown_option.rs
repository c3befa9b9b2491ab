use life_macros::assert_evolves;

fn main() {
    assert_evolves![edges = wrap, rules = "B2/S"; O | . ;];
}
