//! The one place that picks an instruction set.

use fearless_simd::prelude::*;
#[cfg(wide_vectors)]
use fearless_simd::{Avx2, Avx512, u32x16, u64x4, u64x8};
use fearless_simd::{u32x8, u64x2};

/// Proof that an instruction set is present, and the shapes that the engines give their vectors on it.
pub(crate) trait Machine: Simd {
    /// Whole words of cells, a register full.
    type Words: SimdInt<Self, Element = u64>;
    /// Rows of a tile.
    type Rows: SimdInt<Self, Element = u32>;

    /// Whether any function of three bits is one instruction.
    const TERNARY: bool = false;

    /// The function of three bits whose value for the bits (a, b, c) is bit `4a + 2b + c` of `TABLE`.
    #[inline(always)]
    fn gate<const TABLE: i32, V: SimdInt<Self>>(self, a: V, b: V, c: V) -> V {
        let mut result = a & !a;
        for case in (0..8).filter(|case| TABLE >> case & 1 == 1) {
            let pick = |input: V, bit: i32| if case & bit == 0 { !input } else { input };
            result |= pick(a, 4) & pick(b, 2) & pick(c, 1);
        }
        result
    }
}

#[cfg(wide_vectors)]
impl Machine for Avx512 {
    type Words = u64x8<Self>;
    type Rows = u32x16<Self>;
    const TERNARY: bool = true;

    /// The compiler fuses plain operators only in part, so this names the instruction.
    #[inline(always)]
    fn gate<const TABLE: i32, V: SimdInt<Self>>(self, a: V, b: V, c: V) -> V {
        use std::arch::x86_64::_mm512_ternarylogic_epi64;

        use fearless_simd::u8x64;
        fearless_simd::kernel!(
            #[inline(always)]
            fn ternary<const TABLE: i32>(avx512: Avx512, inputs: [u8x64<Avx512>; 3]) -> u8x64<Avx512> {
                let [a, b, c] = inputs;
                _mm512_ternarylogic_epi64::<TABLE>(a.into(), b.into(), c.into()).simd_into(avx512)
            }
        );
        let a = u8x64::from_slice(self, a.to_bytes().as_slice());
        let b = u8x64::from_slice(self, b.to_bytes().as_slice());
        let c = u8x64::from_slice(self, c.to_bytes().as_slice());
        V::from_bytes(V::ByteVector::from_slice(self, ternary::<TABLE>(self, [a, b, c]).as_slice()))
    }
}

#[cfg(wide_vectors)]
impl Machine for Avx2 {
    type Words = u64x4<Self>;
    type Rows = u32x8<Self>;
}

/// AVX-512's shapes and circuits in software, so that the tests cover them on any x86-64.
#[cfg(all(test, wide_vectors))]
impl Machine for fearless_simd::Sse4_2 {
    type Words = u64x8<Self>;
    type Rows = u32x16<Self>;
    const TERNARY: bool = true;
}

/// The instruction set that every processor of the target has.
type Baseline = cfg_select! {
    target_arch = "x86_64" => fearless_simd::Sse2,
    target_arch = "aarch64" => fearless_simd::Neon,
    _ => fearless_simd::Fallback,
};

impl Machine for Baseline {
    type Words = u64x2<Self>;
    type Rows = u32x8<Self>;
}

#[inline(always)]
fn baseline() -> Baseline {
    cfg_select! {
        target_arch = "x86_64" => fearless_simd::Level::baseline().as_sse2().expect("every x86-64 has SSE2"),
        target_arch = "aarch64" => fearless_simd::Level::baseline().as_neon().expect("every 64-bit Arm has NEON"),
        _ => Baseline::new(),
    }
}

/// An instruction set that this machine has: found once, then passed by value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Isa {
    #[cfg(wide_vectors)]
    Avx512(Avx512),
    #[cfg(wide_vectors)]
    Avx2(Avx2),
    #[cfg(all(test, wide_vectors))]
    EmulatedAvx512(fearless_simd::Sse4_2),
    Baseline(Baseline),
}

impl Isa {
    #[inline]
    pub(crate) fn best() -> Self {
        #[cfg(wide_vectors)]
        {
            let level = fearless_simd::Level::new();
            // This is fearless_simd's own switch. The benchmarks use it to time AVX2 on a machine that has more.
            let avx512 = level.as_avx512().filter(|_| cfg!(not(disable_dispatch_avx512)));
            if let Some(wide) = avx512.map(Self::Avx512).or(level.as_avx2().map(Self::Avx2)) {
                return wide;
            }
        }
        Self::Baseline(baseline())
    }

    /// Every instruction set that this machine has.
    #[cfg(test)]
    pub(crate) fn all() -> Vec<Self> {
        let mut all = vec![Self::Baseline(baseline())];
        #[cfg(wide_vectors)]
        {
            let level = fearless_simd::Level::new();
            all.extend(level.as_avx2().map(Self::Avx2));
            all.extend(level.as_avx512().map(Self::Avx512).or(level.as_sse4_2().map(Self::EmulatedAvx512)));
        }
        all.reverse();
        all
    }

    /// The lanes of [`Machine::Words`] and of [`Machine::Rows`].
    pub(crate) fn lanes(self) -> (usize, usize) {
        fn lanes<M: Machine>(_: M) -> (usize, usize) {
            (M::Words::LEN, M::Rows::LEN)
        }
        select!(self, machine => lanes(machine))
    }
}

/// Compiles an expression once for each [`Machine`], and runs the copy for `isa`.
macro_rules! select {
    ($isa:expr, $machine:ident => $work:expr) => {
        match $isa {
            #[cfg(wide_vectors)]
            $crate::kernel::Isa::Avx512($machine) => $work,
            #[cfg(wide_vectors)]
            $crate::kernel::Isa::Avx2($machine) => $work,
            #[cfg(all(test, wide_vectors))]
            $crate::kernel::Isa::EmulatedAvx512($machine) => $work,
            $crate::kernel::Isa::Baseline($machine) => $work,
        }
    };
}
pub(crate) use select;

/// Runs an expression with a machine's instructions switched on.
///
/// Only code that is inlined into the expression gets them. That is why the functions under it are
/// `#[inline(always)]`, and use loops where closures would be usual: a closure may be left as a call.
macro_rules! vectorized {
    ($machine:expr, $work:expr) => {
        fearless_simd::Simd::vectorize(
            $machine,
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use vectorized;

/// A large expression under [`vectorized!`]. Inlining it wherever it is used would be most of a debug build's work,
/// so there it becomes a function of its own.
macro_rules! outline_in_debug {
    ($machine:expr, $work:expr) => {{
        #[cfg(quick_build)]
        let result = $crate::kernel::vectorized!($machine, $work);
        #[cfg(not(quick_build))]
        let (_, result) = ($machine, $work);
        result
    }};
}
pub(crate) use outline_in_debug;

/// Runs plain loops with the best instructions of `isa` at the compiler's disposal.
macro_rules! dispatch {
    ($isa:expr, $machine:pat => $work:expr) => {
        $crate::kernel::select!($isa, machine => {
            let $machine = machine;
            $crate::kernel::vectorized!(machine, $work)
        })
    };
}
pub(crate) use dispatch;

/// Starts loading `target` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(target: &T) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn hint(sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        hint(baseline(), std::ptr::from_ref(target).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = target;
}

/// The most lanes of [`Machine::Words`].
pub(crate) const MOST_LANES: usize = 8;

/// Exchanges lanes and vectors, among as many vectors as there are lanes.
#[inline(always)]
pub(crate) fn transpose<M: Machine, V: SimdBase<M>, const ROOM: usize>(square: &mut [V; ROOM]) {
    let half = V::LEN / 2;
    for _ in 0..V::LEN.ilog2() {
        let before = *square;
        for index in 0..half {
            (square[2 * index], square[2 * index + 1]) = before[index].interleave(before[half + index]);
        }
    }
}
