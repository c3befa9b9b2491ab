//! Rows of cells as words: cell `x` is bit `x % 64` of word `x / 64`.

/// A word whose lowest `count` bits are set, for a count of up to 64.
#[inline(always)]
pub(crate) const fn low_mask(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// The 64 cells of `row` from column `x` on; those outside it are dead.
#[inline]
pub(crate) fn word_at(row: &[u64], x: i64) -> u64 {
    let word =
        |index: i64| usize::try_from(index).ok().and_then(|index| row.get(index)).map_or(0, |&word| word);
    ((u128::from(word((x >> 6) + 1)) << 64 | u128::from(word(x >> 6))) >> (x & 63)) as u64
}

/// The positions of a word's set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}

/// A bit for each run of `2^zoom` cells that holds a live one. The word's first cell lies `indent` cells into its run.
#[inline]
pub(crate) fn zoomed_out(mut word: u64, indent: u64, zoom: usize) -> u64 {
    if zoom == 0 {
        return word;
    }
    let mut pixels = 0;
    while word != 0 {
        let pixel = (indent + u64::from(word.trailing_zeros())) >> zoom;
        pixels |= 1 << pixel;
        word &= !low_mask((((pixel + 1) << zoom) - indent).min(64) as usize);
    }
    pixels
}

/// Exchanges the rows and columns of a 64×64 block, by swapping ever smaller off-diagonal squares.
pub(super) fn transpose(block: &mut [u64; 64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        let left_squares = u64::MAX / ((1 << side) + 1);
        for rows in block.chunks_exact_mut(2 * side) {
            let (upper, lower) = rows.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> side ^ *lower) & left_squares;
                *upper ^= difference << side;
                *lower ^= difference;
            }
        }
    }
}
