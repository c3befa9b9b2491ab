use life_macros::frames;

fn main() {
    let [_, _] = frames![edges = wrap; O | . ;];
}
