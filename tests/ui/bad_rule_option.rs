use life_macros::assert_evolves;

fn main() {
    assert_evolves![rule = "B29/S"; O | . ;];
    assert_evolves![rule = B2/S; O | . ;];
}
