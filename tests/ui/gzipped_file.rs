use life_macros::include_pattern;

fn main() {
    include_pattern!("packed.rle.gz").population();
}
