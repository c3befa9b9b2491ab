use life_macros::assert_evolves;

fn main() {
    assert_evolves![edges = wrap, rule = "B2/S", edges = dead; O | . ;];
}
