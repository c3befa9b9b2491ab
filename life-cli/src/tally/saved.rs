//! A census as JSON: what `--json` prints and `--merge` reads.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use life_core::analysis::{Batch, Census, Soup, Tally};
use serde_json::{Map, Value, json};

/// Goes up whenever the same seed and number would give another soup, or a key changes its meaning.
const VERSION: u64 = 1;

pub(crate) fn to_json(census: &Census) -> Value {
    let sample = |Tally { sample, .. }: &Tally| json!({ "seed": sample.seed, "index": sample.index, "soup_seed": sample.board_seed() });
    let by_code = |value: &dyn Fn(&Tally) -> Value| -> Map<_, _> {
        census.objects.iter().map(|(code, tally)| (code.clone(), value(tally))).collect()
    };
    let range = |Batch { seed, soups }: &Batch| json!({ "seed": seed, "first": soups.start, "soups": soups.end - soups.start });
    json!({
        "version": VERSION,
        "rule": census.rule.to_string(),
        "soups": census.soups(),
        "ranges": census.batches.iter().map(range).collect::<Value>(),
        "objects": by_code(&|tally| tally.count.into()),
        "samples": by_code(&sample),
        "unsettled": census.unsettled.map_or(0, |tally| tally.count),
        "unsettled_sample": census.unsettled.as_ref().map(sample),
    })
}

pub(crate) fn read(path: &Path) -> Result<Census> {
    const EXPECTED: &str = "it is not what `life census --soups N --json` prints";
    let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(File::open(path)?);
    let saved: Value = serde_json::from_reader(std::io::BufReader::new(text)).context(EXPECTED)?;
    let version = saved["version"].as_u64().context(EXPECTED)?;
    ensure!(version == VERSION, "it has version {version}, and this program reads version {VERSION}");
    from_json(&saved).context(EXPECTED)
}

fn from_json(saved: &Value) -> Option<Census> {
    let tally = |count: &Value, sample: &Value| {
        Some(Tally {
            count: count.as_u64()?,
            sample: Soup { seed: sample["seed"].as_u64()?, index: sample["index"].as_u64()? },
        })
    };
    let batch = |range: &Value| {
        let first = range["first"].as_u64()?;
        Some(Batch {
            seed: range["seed"].as_u64()?,
            soups: first..first.checked_add(range["soups"].as_u64()?)?,
        })
    };
    let objects = saved["objects"].as_object()?.iter();
    Some(Census {
        rule: saved["rule"].as_str()?.parse().ok()?,
        batches: saved["ranges"].as_array()?.iter().map(batch).collect::<Option<_>>()?,
        objects: objects
            .map(|(code, count)| Some((code.clone(), tally(count, &saved["samples"][code])?)))
            .collect::<Option<_>>()?,
        unsettled: if saved["unsettled"] == 0 {
            None
        } else {
            Some(tally(&saved["unsettled"], &saved["unsettled_sample"])?)
        },
    })
}
