//! A hash table from four ids to one.
//!
//! HashLife spends its time waiting for these look-ups, so each touches one cache line: a bucket holds
//! three whole keys with their values, and its address is known early enough to prefetch.

use super::{Id, Quad};
use crate::kernel::prefetch;

const SLOTS: usize = 3;
const FEWEST_BUCKETS: usize = 4;

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Bucket {
    keys: [u128; SLOTS],
    values: [Id; SLOTS],
    used: u32,
}

/// The key of four empty squares is never stored: it is what a free slot holds.
#[derive(Clone)]
pub(crate) struct QuadTable {
    buckets: Vec<Bucket>,
    len: usize,
}

impl Default for QuadTable {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl QuadTable {
    pub(crate) fn with_capacity(entries: usize) -> Self {
        Self { buckets: vec![Bucket::default(); Self::buckets_for(entries)], len: 0 }
    }

    /// Enough buckets to stay under three quarters full.
    fn buckets_for(entries: usize) -> usize {
        (entries * 4).div_ceil(SLOTS * 3).next_power_of_two().max(FEWEST_BUCKETS)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.buckets[..])
    }

    /// Makes room for `more` calls of [`QuadTable::get_or_insert`].
    #[inline]
    pub(crate) fn reserve(&mut self, more: usize) {
        if (self.len + more) * 4 > self.buckets.len() * SLOTS * 3 {
            self.rebuild(self.len + more);
        }
    }

    #[cold]
    fn rebuild(&mut self, entries: usize) {
        let old = std::mem::replace(self, Self::with_capacity(entries));
        for (key, value) in old.entries() {
            self.get_or_insert(key, value);
        }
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
        changed().for_each(|(key, value)| _ = table.get_or_insert(key, value));
        *self = table;
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (Quad, Id)> {
        self.buckets.iter().flat_map(|bucket| {
            (0..bucket.used as usize).map(|slot| (bytemuck::cast(bucket.keys[slot]), bucket.values[slot]))
        })
    }

    /// The hash's top bits pick the bucket, so a table that doubles is refilled from front to back.
    #[inline(always)]
    fn home(&self, key: Quad) -> usize {
        let [north, south]: [u64; 2] = bytemuck::cast(key);
        let product = u128::from(north ^ 0x9e37_79b9_7f4a_7c15) * u128::from(south ^ 0xd1b5_4a32_d192_ed03);
        let hash = ((product >> 64) as u64 ^ product as u64).wrapping_mul(0x2545_f491_4f6c_dd1d);
        (hash >> (64 - self.buckets.len().trailing_zeros())) as usize
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: Quad) {
        prefetch(&self.buckets[self.home(key)]);
    }

    /// The key's value, which becomes `value` if the key is new. Room must have been reserved.
    #[inline(always)]
    pub(crate) fn get_or_insert(&mut self, key: Quad, value: Id) -> &mut Id {
        let (mut index, key) = (self.home(key), bytemuck::cast::<Quad, u128>(key));
        loop {
            let bucket = &mut self.buckets[index];
            let [a, b, c] = bucket.keys;
            let hit = usize::from(a == key) + 2 * usize::from(b == key) + 3 * usize::from(c == key);
            if hit != 0 {
                return &mut self.buckets[index].values[hit - 1];
            }
            let slot = bucket.used as usize;
            if slot < SLOTS {
                (bucket.keys[slot], bucket.values[slot]) = (key, value);
                bucket.used += 1;
                self.len += 1;
                return &mut self.buckets[index].values[slot];
            }
            index = (index + 1) & (self.buckets.len() - 1);
        }
    }
}
