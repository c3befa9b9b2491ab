//! Telling the format from the content.

use super::draft::refuse_xlife;
use super::error::{ParseErrorKind, Parsed};
use super::text::{first_char, split_line, strip_keyword};
use super::{Format, apgcode, drawing, json, rle};

/// How files that we do not read begin, once decoded.
const UNSUPPORTED: [(&str, &str); 3] = [("#MCell", "MCell"), ("PK\x03\x04", "zip"), ("\x1f\u{fffd}", "gzip")];

/// What is inside a Markdown fence or a forum's code tags, if they are around all of `text`; and any text on the fence's
/// opening line that is neither the start of the pattern nor just the name of a language.
pub(super) fn unfenced(text: &str) -> (&str, &str) {
    let quoted = text.trim();
    let Some(inside) = quoted.strip_prefix("```").and_then(|rest| rest.strip_suffix("```")) else {
        return (
            quoted.strip_prefix("[code]").and_then(|rest| rest.strip_suffix("[/code]")).unwrap_or(text),
            "",
        );
    };
    let inside = inside.trim_matches('`');
    let (first, below) = split_line(inside);
    let line = first.trim();
    let starts_pattern = line.starts_with(['#', '!', '['])
        || json::value_in(line).is_some()
        || apgcode::begins(line)
        || rle::begins(line)
        || drawing::is_row(line);
    let is_language = !line.contains(|c: char| c.is_whitespace() || c.is_uppercase());
    if starts_pattern { (inside, "") } else { (below, if is_language { "" } else { line }) }
}

pub(super) fn detect(text: &str) -> Parsed<'_, Format> {
    let start = text.trim_start();
    let first = split_line(start).0;
    if start.is_empty() {
        return Err(ParseErrorKind::Empty.at(&text[..0]));
    }
    if let Some((_, name)) = UNSUPPORTED.iter().find(|(magic, _)| start.starts_with(magic)) {
        return Err(ParseErrorKind::UnsupportedFormat(name).at(first_char(start)));
    }
    if first.starts_with("[M2]") {
        return Ok(Format::Macrocell);
    }

    // Without a signature among the comments, the first line that is none decides.
    let (mut rest, mut has_blocks) = (start, false);
    while rest.starts_with('#') {
        refuse_xlife(split_line(rest).0, false)?;
        match strip_keyword(rest, "#Life").map(str::trim_start) {
            Some(version) if version.starts_with("1.05") => return Ok(Format::Life105),
            Some(version) if version.starts_with("1.06") => return Ok(Format::Life106),
            _ => has_blocks |= rest.starts_with("#P "),
        }
        rest = split_line(rest).1.trim_start();
    }
    let line = split_line(rest).0;
    if json::value_in(rest).is_some() {
        Ok(Format::Json)
    } else if apgcode::begins(line) {
        Ok(Format::Apgcode)
    } else if rle::begins(line) {
        Ok(Format::Rle)
    } else if has_blocks && line.starts_with(['.', '*']) {
        Ok(Format::Life105)
    } else if drawing::begins(start) {
        Ok(Format::Cells)
    } else {
        Err(ParseErrorKind::UnknownFormat.at(if line.is_empty() { first } else { line }))
    }
}
