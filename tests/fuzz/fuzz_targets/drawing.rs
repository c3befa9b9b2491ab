//! Drawings, both as a pattern and as a board.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    life_fuzz::check("!\n", bytes);
    // A board with no columns is drawn as blank lines, of which the first is dropped.
    if let Ok(board) = String::from_utf8_lossy(bytes).parse::<life_core::Board>()
        && board.width() > 0
    {
        assert_eq!(board.to_string().parse(), Ok(board));
    }
});
