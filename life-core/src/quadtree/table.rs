//! A hash table from four ids to one.
//!
//! HashLife spends its time waiting for these look-ups, so each touches one cache line: a bucket holds
//! three whole keys with their values, and its address is known early enough to prefetch.

use std::hint::select_unpredictable;

use super::pages::Pages;
use super::{EMPTY, Id, Quad};
use crate::budget::{bytes_of, with_gaps};
use crate::kernel::prefetch;

const SLOTS: usize = 3;
const FEWEST_BUCKETS: usize = 4;

/// How many look-ups ahead the cache is asked for a bucket.
const LOOKAHEAD: usize = 32;

/// The value of a key that has none yet.
pub(crate) const UNKNOWN: Id = Id::MAX;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Bucket {
    keys: [u128; SLOTS],
    values: [Id; SLOTS],
    used: u32,
}

/// Where a key's value is, until the table next grows.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    bucket: u32,
    place: u32,
}

/// Four empty squares always have the value [`EMPTY`]: that is what a free slot holds.
#[derive(Clone)]
pub(crate) struct QuadTable {
    buckets: Pages<Bucket>,
    len: usize,
    /// Room for the indices of a batch's keys that need a closer look.
    doubtful: Vec<u32>,
}

impl Default for QuadTable {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl QuadTable {
    pub(crate) fn with_capacity(entries: usize) -> Self {
        Self { buckets: Pages::zeroed(Self::buckets_for(entries)), len: 0, doubtful: Vec::new() }
    }

    /// Enough buckets to stay under three quarters full.
    fn buckets_for(entries: usize) -> usize {
        (entries * 4).div_ceil(SLOTS * 3).next_power_of_two().max(FEWEST_BUCKETS)
    }

    pub(crate) fn bytes(&self) -> usize {
        with_gaps(size_of_val(&self.buckets[..])) + bytes_of(&self.doubtful)
    }

    /// Makes room for `more` calls of [`QuadTable::slot`].
    #[inline]
    pub(crate) fn reserve(&mut self, more: usize) {
        if (self.len + more) * 4 > self.buckets.len() * SLOTS * 3 {
            self.rebuild(self.len + more);
        }
    }

    #[cold]
    fn rebuild(&mut self, entries: usize) {
        let old = std::mem::replace(self, Self::with_capacity(entries));
        old.entries().for_each(|(key, value)| self.insert_new(key, value));
    }

    pub(crate) fn clear(&mut self) {
        if self.len > 0 {
            *self = Self::default();
        }
    }

    /// Replaces each entry by what `change` makes of it, and drops those of which it makes nothing.
    pub(crate) fn rewrite(&mut self, change: impl Fn(Quad, Id) -> Option<(Quad, Id)>) {
        let changed = || self.entries().filter_map(|(key, value)| change(key, value));
        let mut table = Self::with_capacity(changed().count());
        changed().for_each(|(key, value)| table.insert_new(key, value));
        *self = table;
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (Quad, Id)> {
        self.buckets.iter().flat_map(|bucket| {
            (0..bucket.used as usize).map(|slot| (bytemuck::cast(bucket.keys[slot]), bucket.values[slot]))
        })
    }

    #[inline(always)]
    fn home(&self, key: Quad) -> usize {
        home(key, self.buckets.len())
    }

    #[inline(always)]
    fn after(&self, bucket: usize) -> usize {
        (bucket + 1) & (self.buckets.len() - 1)
    }

    /// Adds a key that is not there. Room must have been reserved.
    #[inline(always)]
    pub(crate) fn insert_new(&mut self, key: Quad, value: Id) {
        let mut index = self.home(key);
        while self.buckets[index].used as usize >= SLOTS {
            index = self.after(index);
        }
        self.append(index, bytemuck::cast(key), value);
    }

    #[inline(always)]
    fn append(&mut self, index: usize, key: u128, value: Id) -> Slot {
        let bucket = &mut self.buckets[index];
        let place = bucket.used;
        (bucket.keys[place as usize], bucket.values[place as usize]) = (key, value);
        bucket.used += 1;
        self.len += 1;
        Slot { bucket: index as u32, place }
    }

    /// The key's slot, which holds [`UNKNOWN`] if the key is new. Room must have been reserved.
    #[inline(always)]
    pub(crate) fn slot(&mut self, key: Quad) -> Slot {
        let (mut index, key) = (self.home(key), bytemuck::cast::<Quad, u128>(key));
        loop {
            let Bucket { keys, used, .. } = &self.buckets[index];
            let place =
                (0..SLOTS).fold(SLOTS, |found, place| select_unpredictable(keys[place] == key, place, found));
            if place < SLOTS {
                return Slot { bucket: index as u32, place: place as u32 };
            }
            if (*used as usize) < SLOTS {
                return self.append(index, key, UNKNOWN);
            }
            index = self.after(index);
        }
    }

    #[inline(always)]
    pub(crate) fn value(&mut self, slot: Slot) -> &mut Id {
        &mut self.buckets[slot.bucket as usize].values[slot.place as usize]
    }

    /// The key's value, which `new` gives if it is [`UNKNOWN`]. Room must have been reserved.
    #[inline(always)]
    pub(crate) fn get_or(&mut self, key: Quad, new: impl FnOnce(Slot) -> Id) -> Id {
        let slot = self.slot(key);
        let value = self.value(slot);
        if *value == UNKNOWN {
            *value = new(slot);
        }
        *value
    }

    /// [`QuadTable::get_or`] for many keys, whose values are appended to `values`. `new` is told the index.
    ///
    /// Whether a key is there cannot be predicted, so a first pass reads each one's own bucket without a
    /// branch, many at once. Only those that it does not find are then taken one by one.
    #[inline(always)]
    pub(crate) fn get_all_or(
        &mut self,
        keys: &[Quad],
        values: &mut Vec<Id>,
        mut new: impl FnMut(usize, Slot) -> Id,
    ) {
        let (start, mut doubtful) = (values.len(), std::mem::take(&mut self.doubtful));
        values.resize(start + keys.len(), EMPTY);
        doubtful.resize(doubtful.len().max(keys.len()), 0);
        let count = self.glance(keys, &mut values[start..], &mut doubtful);
        self.reserve(count);
        for &index in &doubtful[..count] {
            let home = self.home(keys[index as usize]);
            prefetch(
                &self.buckets
                    [select_unpredictable(self.buckets[home].used as usize == SLOTS, self.after(home), home)],
            );
        }
        for index in doubtful[..count].iter().map(|&index| index as usize) {
            values[start + index] = self.get_or(keys[index], |slot| new(index, slot));
        }
        self.doubtful = doubtful;
    }

    /// Finds the keys that are in their own buckets, lists the others, and counts those.
    fn glance(&self, keys: &[Quad], values: &mut [Id], doubtful: &mut [u32]) -> usize {
        let buckets = &self.buckets[..];
        let bucket_of = |key| &buckets[home(key, buckets.len())];
        keys.iter().take(LOOKAHEAD).for_each(|&key| prefetch(bucket_of(key)));
        let mut count = 0;
        for (index, (&key, value)) in keys.iter().zip(values).enumerate() {
            if let Some(&later) = keys.get(index + LOOKAHEAD) {
                prefetch(bucket_of(later));
            }
            let (bucket, key) = (bucket_of(key), bytemuck::cast::<Quad, u128>(key));
            let absent = select_unpredictable(key == 0, EMPTY, UNKNOWN);
            *value = (0..SLOTS).fold(absent, |found, place| {
                select_unpredictable(bucket.keys[place] == key, bucket.values[place], found)
            });
            doubtful[count] = index as u32;
            count += usize::from(*value == UNKNOWN);
        }
        count
    }
}

/// The hash's top bits pick the bucket, so a table that doubles is refilled from front to back.
#[inline(always)]
fn home(key: Quad, buckets: usize) -> usize {
    let [north, south]: [u64; 2] = bytemuck::cast(key);
    let hash =
        north.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(south.wrapping_mul(0xd1b5_4a32_d192_ed03));
    (hash >> (64 - buckets.trailing_zeros())) as usize
}
