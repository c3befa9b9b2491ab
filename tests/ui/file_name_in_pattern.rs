fn main() {
    life_macros::pattern!("glider.rle");
}
