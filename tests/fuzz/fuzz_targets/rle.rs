//! RLE, from the middle of its header on.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| life_fuzz::check("#CXRLE Pos=-3,5\nx = 3, y = ", bytes));
