//! Life 1.06.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| life_fuzz::check("#Life 1.06\n", bytes));
