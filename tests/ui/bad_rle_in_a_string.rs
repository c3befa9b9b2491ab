use life_macros::pattern;

fn main() {
    pattern!("
        x = 3, y = 3
        bo$2b?$3o!
    ").population();
}
