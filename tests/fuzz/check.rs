//! What must hold for any input: a harmless error, or a pattern that survives being written and read.

use life_core::Pattern;
use life_core::formats::{Format, ReadError, ReadOptions, read, write};

/// Reads `bytes` after a `prefix` that steers them to one parser.
pub fn check(prefix: &str, bytes: &[u8]) {
    let options = ReadOptions { memory: 1 << 18, ..ReadOptions::default() };
    match read(&[prefix.as_bytes(), bytes].concat()[..], &options) {
        Ok(loaded) => check_round_trips(&loaded.pattern),
        Err(ReadError::Parse(error)) => {
            assert!(error.excerpt().get(error.caret()).is_some());
            assert!(!format!("{error}{}", error.excerpt()).contains(char::is_control));
        }
        Err(_) => {}
    }
}

fn check_round_trips(pattern: &Pattern) {
    assert!(pattern.clone().with_topology(pattern.topology()).is_ok(), "a cell lies off the grid");
    for format in [Format::Macrocell, Format::Rle] {
        let mut text = Vec::new();
        if format == Format::Rle && pattern.population() > 10_000
            || write(pattern, format, &mut text).is_err()
        {
            continue;
        }
        let back = read(&text[..], &ReadOptions::default()).expect("we read what we write").pattern;
        assert_eq!(&back, pattern);
    }
}
