use life_macros::assert_evolves;

fn main() {
    assert_evolves![a | b];
    assert_evolves![A, B];
    assert_evolves![board![O;] | board![.;]];
    assert_evolves![edges = wrap; &before | before.stepped();];
}
