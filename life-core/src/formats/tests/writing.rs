use std::assert_matches;

use super::*;
use crate::formats::{Encoder, WriteError};
use crate::{Board, Budget, Int, Topology};

#[test]
fn each_format_has_its_usual_look() {
    let glider = pattern(&format!("#N Glider\n#O Guy\n#C small\n{GLIDER}"));
    for (format, expected) in [
        (Format::Rle, "#N Glider\n#O Guy\n#C small\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"),
        (Format::Cells, "!Name: Glider\n!Author: Guy\n!small\n.O.\n..O\nOOO\n"),
        (Format::Json, "[[0,1,0],[0,0,1],[1,1,1]]\n"),
        (Format::Life106, "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n"),
        (
            Format::Rust,
            "// Glider\n// Author: Guy\n// small\nboard![\n    . O . ;\n    . . O ;\n    O O O ;\n]\n",
        ),
    ] {
        assert_eq!(written(&glider, format), expected);
    }
    let dot = written(&pattern("#CXRLE Pos=1,2 Gen=7\no!"), Format::Macrocell);
    assert_eq!(dot.split_once('\n').unwrap().1, "#R B3/S23\n#G 7\n$.*$\n4 1 0 0 0\n5 2 0 0 0\n6 0 0 0 3\n");
}

#[test]
fn an_empty_pattern_is_read_back_as_one() {
    assert_eq!(written(&Pattern::default(), Format::Rle), "x = 0, y = 0, rule = B3/S23\n!\n");
    assert_eq!(written(&pattern("[]"), Format::Json), "[]\n");
    assert_eq!(written(&pattern("[[],[]]"), Format::Json), "[[],[]]\n");
    for format in [Format::Rle, Format::Cells, Format::Json, Format::Life106, Format::Macrocell] {
        assert_cells(&written(&Pattern::default(), format), &[]);
    }
}

#[test]
fn rle_gives_a_position_only_where_the_pattern_would_move() {
    let first_line = |text| written(&pattern(text), Format::Rle).lines().next().unwrap().to_owned();
    assert_eq!(first_line("#N Dot\n2bo!"), "#CXRLE Pos=2,0");
    assert_eq!(first_line("#CXRLE Gen=5\no!"), "#CXRLE Pos=0,0 Gen=5");
    assert_eq!(first_line("x = 3, y = 1, rule = Life:T8,8\n3o!"), "x = 3, y = 1, rule = B3/S23:T8,8");
    assert_eq!(first_line("#CXRLE Pos=0,0\nx = 3, y = 1, rule = Life:T8,8\n3o!"), "#CXRLE Pos=0,0");
}

#[test]
fn a_picture_shows_a_whole_grid_but_only_the_live_box_of_the_plane() {
    let row = pattern("[[0,0,0,0],[0,1,1,0]]");
    assert_eq!(written(&row, Format::Json), "[[0,0,0,0],[0,1,1,0]]\n");
    assert_eq!(written(&row, Format::Cells), "!Rule: B3/S23:P4,2\n....\n.OO.\n");
    assert_eq!(written(&row.with_topology(Topology::PLANE).unwrap(), Format::Json), "[[1,1]]\n");
}

#[test]
fn a_board_with_a_side_of_0_is_never_written_as_an_infinite_one() {
    for format in [Format::Rle, Format::Cells, Format::Macrocell] {
        assert_matches!(write(&pattern("[[],[]]"), format, Vec::new()), Err(WriteError::NoCells(_)));
    }
}

#[test]
fn macrocell_is_written_within_any_budget() {
    let (mut board, soup) = (Board::new(1300, 2600), Board::soup(1300, 1300, 0.5, 1));
    [0, 1280].into_iter().for_each(|y| board.paste(&soup, 0, y));
    let (twice, mut tight) = (Pattern::from(board), Vec::new());
    Encoder::new(&twice, Format::Macrocell, Budget::new(0)).unwrap().write(&mut tight).unwrap();
    assert!(
        tight.len() > written(&twice, Format::Macrocell).len() * 3 / 2,
        "equal squares are written again"
    );
    assert_eq!(pattern(str::from_utf8(&tight).unwrap()), twice);
}

#[test]
fn a_comment_stays_a_comment() {
    let long = "Rule: 3o!".repeat(2000);
    let glider = pattern(GLIDER)
        .with_name("a\nOOO\r3o!")
        .with_comment("Rule: B2/S\nXRLE Pos=5,5\n\x1b[2J\u{202e}\u{2028}OOO")
        .with_comment(&long);
    for format in [Format::Rle, Format::Cells, Format::Macrocell] {
        let text = written(&glider, format);
        assert!(text.lines().all(|line| line.len() < 10_000 && !line.contains(char::is_control)));
        let back = pattern(&text);
        assert_eq!((live_cells(&back), back.rule()), (live_cells(&glider), glider.rule()));
        assert_eq!(back.comments()[..3], ["Rule: B2/S", "XRLE Pos=5,5", "�[2J\u{202e}�OOO"]);
        assert_eq!(back.comments()[3..].concat(), long);
    }
    assert!(
        written(&glider, Format::Rust)
            .starts_with("// a�OOO�3o!\n// Rule: B2/S\n// XRLE Pos=5,5\n// �[2J��OOO\n")
    );
}

#[test]
fn only_macrocell_takes_a_huge_pattern_and_the_others_write_nothing() {
    for level in [20, 50, 2048] {
        let huge = pattern(&full_square(level));
        assert!(written(&huge, Format::Macrocell).ends_with(&full_square(level)[4..]));
        for format in [Format::Rle, Format::Cells, Format::Json, Format::Life106, Format::Rust] {
            let mut bytes = Vec::new();
            let message = write(&huge, format, &mut bytes).unwrap_err().to_string();
            assert!(
                bytes.is_empty() && message.contains("too large") && message.contains(" mc "),
                "{message}"
            );
        }
    }
}

#[test]
fn rle_is_refused_where_golly_would_wrap_a_number() {
    let attempt = |text: &str| write(&pattern(text), Format::Rle, Vec::new());
    assert!(attempt("o2147483645bo!").is_ok());
    assert_matches!(attempt("#CXRLE Pos=-9,0\no2147483646bo!"), Err(WriteError::TooFar(Format::Rle)));
    assert_matches!(attempt("#CXRLE Pos=0,2147483648\no!"), Err(WriteError::TooFar(Format::Rle)));
}

#[test]
fn macrocell_keeps_a_far_position_and_a_late_generation() {
    let (far, late) = (-Int::power_of_two(1990), Int::power_of_two(2000));
    let glider = pattern(&format!("#CXRLE Pos={far},3 Gen={late}\n{GLIDER}"));
    let back = pattern(&written(&glider, Format::Macrocell));
    assert_eq!((back.bounds(), back.generation()), (Some(crate::Rect::new(far, 3, 3, 3)), late));
}

#[cfg(feature = "gzip")]
#[test]
fn gzip_is_told_by_content_and_checked() {
    use crate::formats::{ReadError, read, write_gzip};

    let mut bytes = Vec::new();
    write_gzip(&pattern(GLIDER), Format::Rle, &mut bytes).unwrap();
    assert_eq!(bytes[..2], [0x1f, 0x8b]);
    let options = ReadOptions::default();
    assert_eq!(live_cells(&read(&bytes[..], &options).unwrap().pattern), live_cells(&pattern(GLIDER)));
    let padded = [&bytes[..], &[0; 500], b"\r\n"].concat();
    assert_eq!(read(&padded[..], &options).unwrap().pattern, pattern(GLIDER));
    assert_eq!(
        read(&bytes.repeat(2)[..], &options).unwrap().losses,
        [crate::formats::Loss::FurtherPatterns(1)]
    );
    assert_matches!(read(&bytes[..bytes.len() - 3], &options), Err(ReadError::Io(_)));
}
