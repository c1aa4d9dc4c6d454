//! Random loops over arrays that overlap one another and the loop's own variables, which must print what they print
//! under g++. Most are simple enough for vectors; the rest jump about and store through pointers.
//!
//! Each kernel runs for several lengths and distances between its arrays. None has undefined behaviour.

mod expressions;
mod kernel;

use libtest_mimic::Trial;

use crate::arithmetic::compare_digests;
use crate::support::seeded_trials;

const PRELUDE: &str = r#"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
typedef unsigned long long u64;
static u64 digest, state;
static void mix(u64 value) { digest = (digest ^ value) * 1099511628211ULL + (digest >> 40); }
static u64 next() { state = state * 6364136223846793005ULL + 1442695040888963407ULL; return state ^ state >> 29; }
template <class T> const T& least(const T& a, const T& b) { return b < a ? b : a; }
template <class T> const T& most(const T& a, const T& b) { return a < b ? b : a; }
template <class T> T tame(T x) { return x > -100 && x < 100 ? x : 0; }
template <class T> void note(T x) { mix(x); }
static void note(double x) { u64 bits = 0; if (x == x) __builtin_memcpy(&bits, &x, 8); mix(bits); }
static void note(float x) { note((double)x); }
template <class T> T any() { u64 r = next(); return T(0.5) == 0.5 ? T(T(int(r % 801) - 400) / 7) : r & 256 ? T(r >> 9) : T(r % 5); }
template <> bool any<bool>() { return next() >> 20 & 1; }
template <class T> struct Pool {
    static T cells[600];
    static void fill() { for (T& cell : cells) cell = any<T>(); }
    static void show() { for (T cell : cells) note(cell); }
};
template <class T> T Pool<T>::cells[600];
template <class T> struct Holder { T* data; int size; T gain, total; };
template <class T> __attribute__((noinline)) void poke(T* cell) { *cell = any<T>(); }
template <class T> __attribute__((noinline)) T* hide(T* cell) { asm volatile("" : "+r"(cell)); return cell; }
template <class A, class B, class C>
void drive(void (*kernel)(A*, B*, C*, A*, Holder<B>&, int, int)) {
    static const int lengths[] = {0, 3, 8, 16, 17, 33, 64, 75}, gaps[] = {0, 1, -1, 2, -3, 4, 7, -8, 15, -16, 17, 100, -100};
    state = 1;
    for (int run = 0; run < 40; ++run) {
        if (run % 4 == 0) Pool<A>::fill(), Pool<B>::fill(), Pool<C>::fill();
        auto near = [] { return 300 + (next() & 64 ? gaps[next() % 13] : gaps[11 + next() % 2]); };
        int n = lengths[run % 8];
        Holder<B> holder{Pool<B>::cells + near(), n, any<B>(), any<B>()};
        B* b = Pool<B>::cells + near();
        C* c = Pool<C>::cells + near();
        A* cell = Pool<A>::cells + (run % 3 ? 0 : 300 + next() % 40);
        kernel(Pool<A>::cells + 300, b, c, cell, holder, n, next() % 7);
        note(holder.total), Pool<A>::show(), Pool<B>::show(), Pool<C>::show();
    }
}
"#;

pub fn trials() -> Vec<Trial> {
    seeded_trials("loops", 0..160, 80, |seeds, sandbox| compare_digests(PRELUDE, kernel::program, seeds, sandbox))
}
