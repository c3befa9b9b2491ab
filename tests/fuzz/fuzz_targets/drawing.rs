//! Drawings, both as a pattern and as a board.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    life_fuzz::check("!\n", bytes);
    if let Ok(board) = String::from_utf8_lossy(bytes).parse::<life_core::Board>() {
        assert_eq!(board.to_string().parse(), Ok(board));
    }
});
