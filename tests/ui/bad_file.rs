use life_macros::include_pattern;

fn main() {
    include_pattern!("bad_file.rle").population();
}
