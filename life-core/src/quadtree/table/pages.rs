//! A table's memory.
//!
//! A large table is read all over, so with ordinary pages most look-ups would also miss the cache of addresses, and
//! every 4 KiB would cost a fault. On Linux it gets a mapping of its own, which the kernel can back with huge pages,
//! and can lengthen without a copy.

use std::ops::{Deref, DerefMut};

#[cfg(target_os = "linux")]
use memmap2::{Advice, MmapMut, RemapOptions};

/// The words in a huge page.
pub(super) const HUGE_PAGE: usize = (2 << 20) / size_of::<u64>();

pub(super) enum Pages {
    Heap(Vec<u64>),
    #[cfg(target_os = "linux")]
    Mapped(MmapMut),
}

impl Pages {
    pub(super) fn zeroed(words: usize) -> Self {
        let mut pages = Self::Heap(Vec::new());
        pages.resize(words);
        pages
    }

    /// The length that is given to whoever asks for that many words.
    pub(super) fn rounded(words: usize) -> usize {
        if words < HUGE_PAGE { words } else { words.next_multiple_of(HUGE_PAGE) }
    }

    /// Cuts words off the end, or adds zeros.
    pub(super) fn resize(&mut self, words: usize) {
        let words = Self::rounded(words);
        #[cfg(target_os = "linux")]
        if words >= HUGE_PAGE && self.map(words).is_ok() {
            return;
        }
        let mut list = match std::mem::replace(self, Self::Heap(Vec::new())) {
            Self::Heap(list) => list,
            #[cfg(target_os = "linux")]
            mapped => mapped[..words.min(mapped.len())].to_vec(),
        };
        list.reserve_exact(words.saturating_sub(list.len()));
        list.resize(words, 0);
        list.shrink_to_fit();
        *self = Self::Heap(list);
    }

    #[cfg(target_os = "linux")]
    #[expect(
        unsafe_code,
        reason = "copying instead makes a large run a tenth slower, and its peak a third higher"
    )]
    fn map(&mut self, words: usize) -> std::io::Result<()> {
        let bytes = words * size_of::<u64>();
        if let Self::Mapped(map) = self {
            // SAFETY: `remap` is unsafe only because a mapping could outgrow its file, and this one has no file.
            return unsafe { map.remap(bytes, RemapOptions::new().may_move(true)) };
        }
        let map = MmapMut::map_anon(bytes)?;
        // Only a hint: the table works without.
        let _ = map.advise(Advice::HugePage);
        let old = std::mem::replace(self, Self::Mapped(map));
        let kept = words.min(old.len());
        self[..kept].copy_from_slice(&old[..kept]);
        Ok(())
    }
}

impl Clone for Pages {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Pages {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        match self {
            Self::Heap(words) => words,
            #[cfg(target_os = "linux")]
            Self::Mapped(bytes) => bytemuck::cast_slice(bytes),
        }
    }
}

impl DerefMut for Pages {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        match self {
            Self::Heap(words) => words,
            #[cfg(target_os = "linux")]
            Self::Mapped(bytes) => bytemuck::cast_slice_mut(bytes),
        }
    }
}
