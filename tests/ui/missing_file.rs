use life_macros::include_pattern;

fn main() {
    include_pattern!("no-such-file.rle").population();
}
