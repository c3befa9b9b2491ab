//! Apgcodes.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| life_fuzz::check("xp2_", bytes));
