use life_macros::assert_evolves;

fn main() {
    assert_evolves![edges = torus; O | . ;];
}
