use life_macros::assert_evolves;

fn main() {
    assert_evolves![rule = "B2/S" edges = wrap; O | . ;];
    assert_evolves![rule = "B2/S"; edges = wrap; O | . ;];
}
