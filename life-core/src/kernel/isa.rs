//! The one place that picks an instruction set.

use fearless_simd::Level;

/// An instruction set that this machine has: found once, then passed by value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Isa(pub(crate) Level);

impl Isa {
    #[inline]
    pub(crate) fn best() -> Self {
        Self(Level::new())
    }

    /// Every instruction set that [`dispatch!`] can reach on this machine.
    #[cfg(test)]
    pub(crate) fn all() -> Vec<Self> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let levels = [
            best.as_avx512().map(Level::Avx512),
            best.as_avx2().map(Level::Avx2),
            best.as_sse2().map(Level::Sse2),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let levels = [Some(best)];
        levels.into_iter().flatten().map(Self).collect()
    }
}

/// Compiles an expression once for each instruction set, and runs the copy for `isa`.
///
/// Only code that is inlined into the expression gets the wider instructions, which is why the functions
/// under it are `#[inline(always)]`. SSE4.2 adds nothing to bitwise logic, so it runs the SSE2 copy.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    ($isa:expr, $simd:pat => $work:expr) => {{
        let level = $isa.0;
        if let Some(token) = level.as_avx512() {
            $crate::kernel::dispatch!(@with token, $simd => $work)
        } else if let Some(token) = level.as_avx2() {
            $crate::kernel::dispatch!(@with token, $simd => $work)
        } else {
            let token = level.as_sse2().expect("every x86-64 has SSE2");
            $crate::kernel::dispatch!(@with token, $simd => $work)
        }
    }};
    (@with $token:ident, $simd:pat => $work:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $work)
    }};
}

#[cfg(not(target_arch = "x86_64"))]
macro_rules! dispatch {
    ($isa:expr, $simd:pat => $work:expr) => {
        fearless_simd::dispatch!($isa.0, $simd => $work)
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
            #[inline]
            fn hint(sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        if let Some(sse2) = Level::baseline().as_sse2() {
            hint(sse2, std::ptr::from_ref(target).cast());
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = target;
}
