use life_macros::pattern;

fn main() {
    pattern!("gilder").population();
    pattern!("my favourite").population();
}
