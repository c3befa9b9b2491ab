use life_macros::pattern;

fn main() {
    pattern!("x = 5, y = 1, rule = B3/S23:T4,4\n5o!").population();
}
