//! Counting and adding in every lane at once.
//!
//! Numbers here are bit-sliced: one plane for each binary digit, the lowest first.

use fearless_simd::Simd;

use super::plane::{Plane, any, majority};

/// A full adder: the low and the high bit of the sum.
#[inline(always)]
fn add<S: Simd>([a, b, c]: [Plane<S>; 3]) -> (Plane<S>, Plane<S>) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

/// How many of four are set.
#[inline(always)]
pub(super) fn count_four<S: Simd>([a, b, c, d]: [Plane<S>; 4]) -> [Plane<S>; 3] {
    let (one, two) = add([a, b, c]);
    [one ^ d, two ^ (one & d), two & one & d]
}

/// How many of nine are set: a plane that counts 1, and four planes that count 2 each.
#[inline(always)]
fn count_nine<S: Simd>(p: &[Plane<S>; 9]) -> (Plane<S>, Plane<S>, [Plane<S>; 3]) {
    let (a, b, c) = (add([p[0], p[1], p[2]]), add([p[3], p[4], p[5]]), add([p[6], p[7], p[8]]));
    let (one, two) = add([a.0, b.0, c.0]);
    (one, two, [a.1, b.1, c.1])
}

/// Where at least two of nine are set, and where at least three.
#[inline(always)]
pub(super) fn two_and_three<S: Simd>(nine: &[Plane<S>; 9]) -> (Plane<S>, Plane<S>) {
    let (one, two, twos) = count_nine(nine);
    let (several, four) = (two | any(twos), majority(twos) | (two & any(twos)));
    (several, four | (several & one))
}

/// Where at least seven of nine are set.
#[inline(always)]
pub(super) fn seven<S: Simd>(nine: &[Plane<S>; 9]) -> Plane<S> {
    let (one, two, [a, b, c]) = count_nine(nine);
    (a & b & c & (one | two)) | (majority([a, b, c]) & one & two)
}
