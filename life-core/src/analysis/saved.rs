//! A census as it is saved: what `life census --json` prints and `--merge` reads.

use std::collections::BTreeMap;
use std::io::Read;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::orbit::Follower;
use super::{Batch, Census, Soup, Tally};
use crate::formats::{ReadError, read};
use crate::{Budget, Error};

/// Goes up whenever the same seed and number would give another soup, or a key changes its meaning.
const VERSION: u64 = 1;

/// A census takes at most this many times as much memory as its text while it is read.
const BYTES_A_CHARACTER: u64 = 12;

/// The keys are in alphabetical order, like all that `life` prints.
#[derive(Serialize, Deserialize)]
struct Saved {
    objects: BTreeMap<String, u64>,
    ranges: Vec<Range>,
    rule: String,
    samples: BTreeMap<String, Sample>,
    #[serde(skip_deserializing)]
    soups: u64,
    unsettled: u64,
    unsettled_sample: Option<Sample>,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Range {
    first: u64,
    seed: u64,
    soups: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Sample {
    index: u64,
    seed: u64,
    #[serde(skip_deserializing)]
    soup_seed: u64,
}

/// Why [`Census::read_json`] failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadCensusError {
    /// The input could not be read, or is too large.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// It was saved in a form that this release does not know.
    #[error("it has version {0}, and this program reads version {VERSION}")]
    Version(u64),
    /// It is not a saved census.
    #[error("it is not what `life census --soups N --json` prints")]
    Malformed(#[from] serde_json::Error),
}

impl Census {
    /// Reads a saved census: JSON in UTF-8 or, after a byte-order mark, UTF-16, gzipped or not.
    ///
    /// ```
    /// use life_core::analysis::{Batch, Census, search_soups};
    ///
    /// let census = search_soups(life_core::Rule::LIFE, Batch { seed: 1, soups: 0..3 });
    /// assert_eq!(Census::read_json(census.to_json().as_bytes(), life_core::Budget::default())?, census);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `input` fails, does not fit the budget, or is not a census.
    pub fn read_json(mut input: impl Read, budget: Budget) -> Result<Self, ReadCensusError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }

        let bytes =
            read::unpacked(&mut input, budget.left() / BYTES_A_CHARACTER).map_err(|error| match error {
                ReadError::TooLarge { .. } => {
                    Error::OutOfMemory { needed: (budget.limit() + 1).into(), limit: budget.limit() }.into()
                }
                other => other,
            })?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        match serde_json::from_str::<Versioned>(&text)?.version {
            VERSION => Ok(serde_json::from_str(&text)?),
            other => Err(ReadCensusError::Version(other)),
        }
    }

    /// The census as it is saved, on one line.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("all keys are strings")
    }
}

impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let sample = |Tally { sample, .. }: &Tally| Sample {
            index: sample.index,
            seed: sample.seed,
            soup_seed: sample.board_seed(),
        };
        let range = |Batch { seed, soups }: &Batch| Range {
            first: soups.start,
            seed: *seed,
            soups: soups.end.saturating_sub(soups.start),
        };
        let saved = Saved {
            objects: self.objects.iter().map(|(code, tally)| (code.clone(), tally.count)).collect(),
            ranges: self.batches.iter().map(range).collect(),
            rule: self.rule.to_string(),
            samples: self.objects.iter().map(|(code, tally)| (code.clone(), sample(tally))).collect(),
            soups: self.soups(),
            unsettled: self.unsettled.map_or(0, |tally| tally.count),
            unsettled_sample: self.unsettled.as_ref().map(sample),
            version: VERSION,
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Census {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { objects, ranges, rule, samples, unsettled, unsettled_sample, version, .. } =
            Saved::deserialize(deserializer)?;
        if version != VERSION {
            return Err(D::Error::custom(ReadCensusError::Version(version)));
        }
        let tally = |count, sample: Option<Sample>| {
            let Sample { seed, index, .. } =
                sample.ok_or_else(|| D::Error::custom("a count has no sample"))?;
            Ok(Tally { count, sample: Soup { seed, index } })
        };
        let batch = |Range { first, seed, soups }| {
            let end = first.checked_add(soups).ok_or_else(|| D::Error::custom("a range ends past 2^64"))?;
            Ok(Batch { seed, soups: first..end })
        };
        let mut census = Self {
            rule: rule.parse().map_err(D::Error::custom)?,
            batches: ranges.into_iter().map(batch).collect::<Result<_, _>>()?,
            objects: BTreeMap::new(),
            unsettled: (unsettled > 0).then(|| tally(unsettled, unsettled_sample)).transpose()?,
        };
        // Version 1 also allows a hexagonal object under a code that is the least of only four orientations.
        let follower = Some(Follower::for_soups(census.rule)).filter(Follower::is_hexagonal);
        for (code, count) in objects {
            let tally = tally(count, samples.get(&code).copied())?;
            let canonical = follower.as_ref().and_then(|follower| follower.canonical(&code));
            census.add_counts([(canonical.unwrap_or(code), tally)], None);
        }
        Ok(census)
    }
}
