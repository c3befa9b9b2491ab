use super::*;
use crate::Topology;
use crate::formats::{Loss, read};

fn unread(text: impl AsRef<[u8]>) -> Vec<Loss> {
    read(text.as_ref(), &ReadOptions::default()).unwrap().losses
}

#[test]
fn reading_records_what_it_does_not_keep() {
    let text = |text: &str| Loss::Text(text.into());
    for (file, loss) in [
        ("x = 4, y = 1, rule = LifeHistory\nABCD!", Loss::States),
        ("x = 1, y = 1, rule = LifeSuper\nA!", Loss::States),
        (&timeline(1000), Loss::Timeline),
        ("#C \x07\no!", Loss::Characters),
        ("#P 5 5\nx = 1, y = 1\no!", text("#P 5 5")),
        ("#CXRLE Pos=1,1 Zoom=4\no!", text("Zoom=4")),
        ("x = 1, y = 1, h = -1\no!", text("h = -1")),
        ("x = 1, y = 1, rule = HighLife\n#r 23/3\no!", text("23/3")),
        ("#Life 1.05\n#R 23/36\n#N\n*", text("23/36")),
        ("!Rule: B36/S23 (mine)\nO", text("(mine)")),
        ("#CXRLE Pos=1,2 Pos=3,4\no!", text("Pos=1,2")),
        ("[M2] (golly 4.0)\n#G 7\n#G 8\n*$", text("7")),
        ("[M2] (golly 4.0) mine\n*$", text("mine")),
        ("```Dot\no!\n```", text("Dot")),
        (r#"{"tags": [], "cells": [[1]]}"#, text(r#""tags""#)),
        ("board = [[1]]", text("board =")),
        ("[[1], // top\n[0]]", text("// top")),
        (r#"{"cells": [[1]], "author": "Ada"}"#, text(r#""author": "Ada""#)),
    ] {
        assert_eq!(unread(file), [loss], "{file}");
    }
    assert_eq!(unread(b"#O Ren\xe9e\no!"), [Loss::Characters]);
    let stripped = ReadOptions { rule: Some(crate::Rule::LIFE), ..ReadOptions::default() };
    assert_eq!(parse("x = 2, y = 1, rule = /2/3\nAB!", &stripped).unwrap().losses, [Loss::States]);
}

#[test]
fn an_ordinary_file_loses_nothing() {
    for file in [
        "#N Dot\r\n#O Ada \u{fffd}\r\n#r 23/3\r\nx = 1, y = 1, rule = B3/S23\r\no! and more",
        "#Life 1.05\n#D note\n#N\n#P 0 0\n*\n",
        r#"{"name": "dot", "rule": "Life", "cells": [[1]]}"#,
        "```json\n[[1]]\n```",
    ] {
        assert_eq!(unread(file), [], "{file}");
    }
}

#[test]
fn a_format_names_exactly_what_does_not_come_back() {
    for text in [
        GLIDER,
        "[[0,1],[1,1]]",
        "#N Dot\no!",
        "#C note\no!",
        "#CXRLE Pos=3,4\no!",
        "#CXRLE Gen=3\no!",
        "#CXRLE Gen=3\nx = 1, y = 1, rule = B01/S\no!",
        "x = 1, y = 1, rule = HighLife:T4,4\no!",
        "x = 1, y = 1, rule = Life:T0,4\no!",
        "#CXRLE Pos=9,0\nx = 1, y = 1, rule = Life:T0,4\no!",
    ] {
        let start = pattern(text);
        for format in [Format::Rle, Format::Cells, Format::Json, Format::Life106, Format::Macrocell] {
            let (back, losses) = (pattern(&written(&start, format)), format.losses(&start));
            let is_whole =
                back == start && (back.name(), back.comments()) == (start.name(), start.comments());
            assert_eq!(losses.is_empty(), is_whole, "{format} loses {losses:?} of {text:?}");
        }
    }
    assert_eq!(Format::Json.losses(&pattern("#N Dot\no!")), [Loss::Grid(Topology::PLANE), Loss::Name]);
}
