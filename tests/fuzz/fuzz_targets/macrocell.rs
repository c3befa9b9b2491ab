//! Macrocell, with some nodes to refer to.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| life_fuzz::check(
    "[M2]\n.*$***$\n4 1 0 0 1\n5 2 2 0 2\n6 0 3 3 0\n",
    bytes
));
